package app

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"catchword/core/method"
	"catchword/library"
)

func (o *office) guest() *office {
	return &office{T: o.T, Desk: o.Guest(newEngine(o))}
}

func TestAnUndoSparesWhatACommandDecidedLater(t *testing.T) {
	o := newOffice(t, "a1; b1", "a1; b1")
	o.did(o.TagAll([]library.ID{1, 2}, "a1", library.Accepted))
	o.guest().tag(1, "b1", "a1")
	o.guest().tag(2, "b1", "")
	if step := o.did(o.Undo()); step.Spared != 1 || !slices.Equal(step.IDs, []library.ID{2}) {
		t.Errorf("undid %+v", step)
	}
	o.shows("-a1;+b1", "a1;+b1")
	o.did(o.Redo())
	o.shows("-a1;+b1", "+a1;+b1")

	o.guest().tag(2, "a1", "")
	o.did(o.Undo())
	o.shows("-a1;+b1", "+a1;+b1")

	o.did(o.Block("c1"))
	o.did(o.guest().Block("d1"))
	if o.did(o.Undo()); !slices.Equal(o.Library.Policy().Blocked, []string{"d1"}) {
		t.Errorf("blocked: %q", o.Library.Policy().Blocked)
	}
}

func TestAnOpenDocumentDoesNotOverwriteACommand(t *testing.T) {
	o := newOffice(t, "a1; b1; c1")
	o.edit(func(doc *library.Document) {
		o.guest().tag(1, "b1", "a1")
		doc.Decide(doc.Offers, library.Decision{Phrase: "a1", State: library.Accepted})
	})
	o.shows("+a1;+b1;c1")
	o.did(o.Undo())
	o.shows("-a1;+b1;c1")
	check(t, o.Remove([]library.ID{1}))
	if _, err := o.Redo(); !errors.Is(err, ErrNothingToUndo) {
		t.Errorf("a removed document's step is left: %v", err)
	}
}

func (o *office) state() string {
	policy := o.Library.Policy()
	state := fmt.Sprint(policy.Aliases, policy.Blocked, policy.Rules, policy.OnlyMyTags)
	for id := range library.ID(o.files) {
		state += fmt.Sprint(VerdictOf(&get(o, o.Desk, id+1).Entry))
	}
	return state
}

func TestUndoAndRedoRetraceAnySteps(t *testing.T) {
	check(t, flag.Set("rapid.checks", "15"))
	o := newOffice(t, "bees; roofs; honey", "Bee; wasps", "honey; roof")
	rapid.Check(t, func(r *rapid.T) {
		phrase := func() string {
			return rapid.SampledFrom([]string{"bees", "Bee", "roofs", "honey", "other"}).Draw(r, "phrase")
		}
		ids := func() []library.ID { return rapid.SliceOf(rapid.SampledFrom([]library.ID{1, 2, 3})).Draw(r, "ids") }
		actions := []func() (Step, error){
			func() (Step, error) { return o.TagAll(ids(), phrase(), library.Accepted) },
			func() (Step, error) { return o.TagAll(ids(), phrase(), library.Rejected) },
			func() (Step, error) { return o.MergeTags([]string{phrase(), phrase()}, phrase()) },
			func() (Step, error) { return o.DeleteTag(phrase()) },
			func() (Step, error) { return o.Alias(phrase(), phrase()) },
			func() (Step, error) { return o.Block(phrase()) },
			func() (Step, error) { return o.SetOnlyMyTags(true) },
			func() (Step, error) { return o.MarkReviewed(ids(), true) },
			func() (Step, error) { return o.CorrectAll(ids(), library.Facts{Title: phrase(), Lang: "it"}) },
		}
		states := []string{o.state()}
		for _, action := range rapid.SliceOfN(rapid.IntRange(0, len(actions)-1), 4, 12).Draw(r, "actions") {
			if step, err := actions[action](); step.Kind != NoStep {
				states = append(states, o.state())
			} else if err != nil && !errors.Is(err, ErrNoSuchTag) {
				r.Fatal(err)
			}
		}
		retrace := func(move func() (Step, error)) {
			slices.Reverse(states)
			for _, want := range states[1:] {
				if _, err := move(); err != nil || o.state() != want {
					r.Fatalf("%v:\n got %s\nwant %s", err, o.state(), want)
				}
			}
		}
		retrace(o.Undo)
		retrace(o.Redo)
		retrace(o.Undo)
	})
}

func TestCorrectionsOutliveImportsAndExtraction(t *testing.T) {
	o := newOffice(t, "ASKED; kept")
	o.tag(1, "kept", "")
	o.edit(func(doc *library.Document) {
		doc.Reviewed = true
		doc.Correct(library.Facts{Title: " My  title", Lang: "it", Style: "index", Year: 1999})
	})
	o.refine()
	o.shows("it index;+kept")
	importWith(t, o.Desk, ImportOptions{Paths: []string{o.write("1.txt", "Second title\n\nIt changed. Offer: new; ASKED")}, Style: method.Tags})
	o.shows("new;it index;+kept")
	check(t, o.ExtractAgain([]library.ID{1}))
	o.refine()
	o.shows("new;it index;+kept")
	if doc := get(t, o.Desk, 1); doc.Title != "My title" || doc.Year != 1999 || doc.Pending != "" {
		t.Errorf("got %+v", doc.Entry)
	}
	o.did(o.Undo())
	o.refine()
	o.shows("new;en author;+kept")
	if doc := get(t, o.Desk, 1); doc.Title != "Second title" || doc.Year != 0 {
		t.Errorf("after undoing: %+v", doc.Entry)
	}
}

func TestARunThatBeganBeforeACorrectionIsVoid(t *testing.T) {
	o := newOffice(t, "ASKED", "ASKED")
	check(t, o.Library.Edit([]library.ID{1, 2}, func(doc *library.Document) { doc.Request(method.Quick, false) }))
	stale := o.Desk.refine(t.Context(), extractorFunc(scripted), 2)
	o.did(o.CorrectAll([]library.ID{2}, library.Facts{Lang: "ro"}))
	check(t, o.Library.Refine([]library.Refinement{stale.Refinement}))
	if pending, err := o.Library.Pending(); err != nil || !slices.Equal(pending, []library.ID{2, 1}) {
		t.Errorf("pending: %v, %v", pending, err)
	}
	o.did(o.SetStyle(method.Index))
	o.add("ASKED")
	o.refine()
	o.shows("en author", "ro author", "en index")
}

func TestTheUsersOrderOutlivesNewSuggestionsAndNames(t *testing.T) {
	o := newOffice(t, "a1; b1; c1; d1")
	o.tag(1, "a1;c1", "")
	o.edit(func(doc *library.Document) { MoveTag(doc, 2, 0) })
	o.shows("+c1;+a1;b1;d1")
	importPaths(t, o.Desk, o.write("1.txt", "Offer: e1; a1; c1"))
	o.did(o.RenameTag("c1", "z1"))
	o.shows("+z1;+a1;e1")
	o.edit(func(doc *library.Document) {
		replaceTag(doc, doc.Tags()[1], library.Decision{Phrase: "y1", State: library.Accepted})
	})
	o.shows("+z1;+y1;e1;-a1")
	if got := get(t, o.Desk, 1).Kept(); !slices.Equal(got, []string{"z1", "y1"}) {
		t.Errorf("kept: %q", got)
	}
}

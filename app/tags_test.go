package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"catchword/core/method"
	"catchword/core/read"
	"catchword/library"
)

// scripted suggests what a text lists after "Offer:", each phrase less likely than the last.
func scripted(_ context.Context, doc *read.Document, req method.Request) (method.Result, error) {
	result := method.Result{Lang: "en"}
	if req.Lang != "" {
		result.Lang = req.Lang
	}
	_, offer, _ := strings.Cut(doc.Text, "Offer:")
	offer = strings.ReplaceAll(offer, "ASKED", result.Lang+" "+string(req.Style))
	for i, phrase := range strings.FieldsFunc(offer, func(r rune) bool { return r == ';' }) {
		if i < req.Top {
			result.Keyphrases = append(result.Keyphrases, method.Keyphrase{Phrase: strings.TrimSpace(phrase), Score: 0.9 / float64(i+1), Selected: i < 2})
		}
	}
	return result, nil
}

// office is a desk whose documents say what is suggested for them.
type office struct {
	*testing.T
	*Desk
	dir   string
	files int
}

func newOffice(t *testing.T, offers ...string) *office {
	o := &office{T: t, Desk: newDesk(t), dir: filepath.Join(t.TempDir(), "Documents")}
	o.Engine.NewExtractor = func() Extractor { return extractorFunc(scripted) }
	for _, offer := range offers {
		o.add(offer)
	}
	return o
}

func (o *office) write(name, text string) string {
	check(o, os.MkdirAll(filepath.Dir(filepath.Join(o.dir, name)), 0o700))
	return write(o, o.dir, name, text)
}

func (o *office) add(offer string) string {
	o.files++
	path := o.write(fmt.Sprint(o.files, ".txt"), fmt.Sprintf("Paper %d\n\nIt says a little. Offer: %s", o.files, offer))
	importPaths(o, o.Desk, path)
	return path
}

// did checks a step's error.
func (o *office) did(step Step, err error) Step {
	o.Helper()
	check(o, err)
	return step
}

func (o *office) tag(id library.ID, accept, reject string) {
	o.Helper()
	split := func(list string) []string { return strings.FieldsFunc(list, func(r rune) bool { return r == ';' }) }
	_, err := o.Tag(id, split(accept), split(reject))
	check(o, err)
}

// edit changes the first document as the window does.
func (o *office) edit(change func(*library.Document)) {
	o.Helper()
	doc, err := o.Get(1)
	check(o, err)
	before := VerdictOf(&doc.Entry)
	change(&doc)
	check(o, o.Record(before, VerdictOf(&doc.Entry)))
}

func (o *office) refine() { check(o, o.Refine(o.Context(), func([]Refined, int, int) {})) }

// shows compares every document's tags, with + for the kept and - for the rejected.
func (o *office) shows(want ...string) {
	o.Helper()
	var got []string
	for doc, err := range o.Search(o.Context(), library.Query{}) {
		check(o, err)
		var tags []string
		for _, tag := range doc.Tags() {
			tags = append(tags, map[library.State]string{library.Accepted: "+", library.Added: "+", library.Rejected: "-"}[tag.State]+tag.Phrase)
		}
		got = append(got, strings.Join(tags, ";"))
	}
	if !slices.Equal(got, want) {
		o.Errorf("\n got %q\nwant %q", got, want)
	}
}

func (o *office) tagged(tag string) (ids []library.ID) {
	for doc, err := range o.Search(o.Context(), library.Query{Tags: []string{tag}}) {
		check(o, err)
		ids = append(ids, doc.ID)
	}
	slices.Sort(ids)
	return ids
}

func TestABlockHidesAWholePhraseAndNoDecision(t *testing.T) {
	o := newOffice(t, "Case Studies; case law; study", "case study")
	o.tag(2, "case study", "")
	o.did(o.Block("case study"))
	o.shows("case law;study", "+case study")
	listing := list(t, o.Shelf(), View{Order: Oldest})
	if got := listing.Preview(listing.Entry(0)); !slices.Equal(got, []string{"case law", "study"}) || !slices.Equal(o.tagged("case study"), []library.ID{2}) {
		t.Errorf("previewed as %q, and found in %v", got, o.tagged("case study"))
	}
	o.did(o.Undo())
	o.shows("Case Studies;case law;study", "+case study")
}

func TestHiddenSuggestionsLeaveAFullList(t *testing.T) {
	var phrases []string
	for i := range shownPhrases + 2 {
		phrases = append(phrases, fmt.Sprint("IL-", i))
	}
	o := newOffice(t, strings.Join(phrases, ";"))
	o.shows(strings.Join(phrases[:shownPhrases], ";"))
	o.did(o.Block(phrases[0]))
	o.shows(strings.Join(phrases[1:shownPhrases+1], ";"))
}

func TestAliasesJoinSuggestionsAndNeverCircle(t *testing.T) {
	o := newOffice(t, "ML; machine learning; neural nets", "neural net")
	o.did(o.Alias("ml", "Machine Learning"))
	o.did(o.Alias("neural net", "networks"))
	o.did(o.Alias("networks", "ANN"))
	o.shows("Machine Learning;ANN", "ANN")
	if got := o.tagged("ann"); len(got) != 2 {
		t.Errorf("found %v", got)
	}
	o.did(o.Alias("ANN", "neural net"))
	o.shows("Machine Learning;neural nets", "neural net")
}

func TestRenameAndMergeAreOneUndoableStepEach(t *testing.T) {
	o := newOffice(t, "bees; roofs", "Apis; bees; honey", "wasps; bee", "Apis")
	o.tag(1, "bees", "")
	o.tag(2, "Apis;Bees", "honey")
	o.tag(3, "honeybees", "")
	o.tag(4, "", "Apis")
	start := []string{"+bees;roofs", "+Apis;+Bees;-honey", "wasps;bee;+honeybees", "-Apis"}
	if step := o.did(o.MergeTags([]string{"apis", "bees", "honeybees"}, "honey")); len(step.IDs) != 3 {
		t.Errorf("merged %+v", step)
	}
	merged := []string{"+honey;roofs", "+honey", "wasps;+honey", "-Apis"}
	o.shows(merged...)
	o.did(o.RenameTag("honey", "Honey"))
	if tags, err := o.AllTags(); err != nil || !slices.Equal(tags, []Facet{{"honey", "Honey", 3}}) {
		t.Errorf("tags: %v, %v", tags, err)
	}
	o.did(o.Undo())
	o.did(o.Undo())
	o.shows(start...)
	o.did(o.Redo())
	o.shows(merged...)
	if _, err := o.RenameTag("bees", "x"); !errors.Is(err, ErrNoSuchTag) {
		t.Errorf("renaming a tag that has gone: %v", err)
	}
}

func TestOnlyMyTagsFollowsTheTagsInTheirSpelling(t *testing.T) {
	o := newOffice(t, "solar panel; farms", "other")
	o.did(o.SetOnlyMyTags(true))
	o.shows("", "")
	o.tag(2, "Solar Panels", "")
	o.shows("Solar Panels", "+Solar Panels")
	o.did(o.DeleteTag("solar panels"))
	o.shows("", "")
}

func TestBulkAcceptPreviewsAndSparesDecisions(t *testing.T) {
	o := newOffice(t, "a1; b1; c1", "b1; a1", "a1", "a1")
	o.tag(2, "", "a1")
	o.did(o.MarkReviewed([]library.ID{4}, true))
	for want, bulk := range map[string]Bulk{
		"1[a1 b1]2[b1]3[a1]": {}, "1[a1]3[a1]": {Phrase: "A1"}, "1[a1]2[b1]3[a1]": {MinScore: 0.5}, "4[a1]": {IDs: []library.ID{4}},
	} {
		proposed, err := o.ProposeAccept(t.Context(), bulk)
		got := ""
		for _, p := range proposed {
			got += fmt.Sprintf("%d%v", p.ID, p.Phrases)
		}
		if err != nil || got != want {
			t.Errorf("%+v: got %s, %v, want %s", bulk, got, err, want)
		}
	}
	proposed, err := o.ProposeAccept(t.Context(), Bulk{})
	check(t, err)
	o.tag(1, "", "b1")
	check(t, o.Remove([]library.ID{3}))
	o.did(o.Accept(proposed, true))
	o.shows("+a1;-b1;c1", "+b1;-a1", "a1")
	o.did(o.Undo())
	o.shows("a1;-b1;c1", "b1;-a1", "a1")
}

func TestARuleTagsLaterImportsButNeverAgainstTheUser(t *testing.T) {
	o := newOffice(t, "Invoices", "invoice", "recipe")
	o.tag(2, "", "bills")
	o.did(o.AddRule(t.Context(), library.Rule{Query: "invoice", Tag: "bills"}))
	later := o.add("INVOICES")
	o.add("invoicing")
	o.shows("Invoices;+bills", "invoice;-bills", "recipe", "INVOICES;+bills", "invoicing")
	o.did(o.TagAll([]library.ID{4}, "bills", library.Suggested))
	o.did(o.RenameTag("bills", "costs"))
	o.did(o.Undo())
	importPaths(t, o.Desk, o.write(filepath.Base(later), "Edited. Offer: invoice"), o.write("2.txt", "Also edited. Offer: invoice"))
	o.did(o.RenameTag("bills", "costs"))
	o.add("an invoice")
	o.shows("Invoices;+costs", "invoice;-bills", "recipe", "invoice", "invoicing", "an invoice;+costs")
}

func TestFolderNamesSeedTags(t *testing.T) {
	o := newOffice(t)
	o.write("Tax_returns/2020/a.txt", "The first")
	importPaths(t, o.Desk, o.dir)
	o.did(o.Block("misc"))
	o.did(o.SetFolderTags(true))
	importPaths(t, o.Desk, filepath.Dir(filepath.Dir(filepath.Dir(o.write("Recipes/Misc/New folder (2)/b.txt", "The second")))))
	o.shows("", "+Recipes")
	proposed, err := o.ProposeFolderTags(nil)
	check(t, err)
	o.did(o.Accept(proposed, false))
	o.shows("+Tax returns;+2020", "+Recipes")
}

func TestCompletion(t *testing.T) {
	o := newOffice(t, "x", "y")
	o.tag(1, "Économie;urban ecology;geology;machine learning;Ecology;المكتبة الرقمية;solar panel", "ecosystem")
	o.tag(2, "ecology;solar panels", "")
	o.did(o.Alias("ML", "machine learning"))
	for prefix, want := range map[string]string{
		"ECO": "Ecology;Économie;urban ecology", "ml": "machine learning", "رقم": "المكتبة الرقمية", "logy": "", "": "Ecology;Économie;geology",
	} {
		found, err := o.Complete(prefix, 3)
		var got []string
		for _, facet := range found {
			got = append(got, facet.Label)
		}
		if err != nil || strings.Join(got, ";") != want {
			t.Errorf("%q: got %q, %v, want %s", prefix, got, err, want)
		}
	}
	if groups, err := o.Lookalikes(); err != nil || len(groups) != 1 || groups[0][1].Label != "solar panels" {
		t.Errorf("lookalikes: %v, %v", groups, err)
	}
}

package app

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"catchword/library"
)

// Proposed are the tags that a document would get. A list of them is a preview,
// which changes nothing until it is passed to Accept.
type Proposed struct {
	ID      library.ID
	Name    string
	Phrases []string
	// Absent are those of the phrases that the model suggested though the text lacks them.
	Absent []string
	// given is set for phrases that come from a rule or from folders.
	given bool
}

// Bulk picks suggestions to accept. With neither Phrase nor MinScore, it picks the recommended.
type Bulk struct {
	// IDs are the documents. If it is nil, they are all those in the inbox.
	IDs      []library.ID
	Phrase   string
	MinScore float32
}

func (b Bulk) picks(doc *library.Document, tag library.Tag) bool {
	if b.Phrase == "" && b.MinScore == 0 {
		return Recommended(tag)
	}
	return tag.State == library.Suggested && tag.Score >= b.MinScore && (b.Phrase == "" || doc.SameTag(tag.Phrase, b.Phrase))
}

// ProposeAccept lists the undecided suggestions that a bulk action would accept.
func (d *Desk) ProposeAccept(ctx context.Context, bulk Bulk) (proposed []Proposed, err error) {
	ids, l := bulk.IDs, (*lens)(nil)
	if l, err = d.lens(); err != nil {
		return nil, err
	}
	switch bulk.Phrase = l.resolve(library.Tidy(bulk.Phrase)); {
	case ids != nil:
	case bulk.Phrase != "":
		ids, _, err = d.Library.Search(ctx, library.Query{Tags: []string{bulk.Phrase}})
		slices.Sort(ids)
	default:
		ids, err = d.idsWhere(func(e *library.Entry) bool { return !e.Reviewed })
	}
	if err != nil {
		return nil, err
	}
	return d.propose(ctx, ids, false, func(doc *library.Document) (phrases []string) {
		if doc.Reviewed && bulk.IDs == nil {
			return nil
		}
		l.apply(doc)
		for _, tag := range doc.Tags() {
			if bulk.picks(doc, tag) {
				phrases = append(phrases, tag.Phrase)
			}
		}
		return phrases
	})
}

// propose calls pick on several goroutines.
func (d *Desk) propose(ctx context.Context, ids []library.ID, given bool, pick func(*library.Document) []string) (proposed []Proposed, err error) {
	defer collector.working()()
	one := func(_ context.Context, id library.ID) (r Result[Proposed]) {
		if doc, err := d.Library.Get(id); err == nil {
			r.Value = proposal(&doc, pick(&doc), given)
		} else if !errors.Is(err, library.ErrNotFound) {
			r.Err = err
		}
		return r
	}
	for part := range inOrder(ctx, readers(), 0, slices.Chunk(ids, scanIDs), func() func(context.Context, library.ID) Result[Proposed] { return one }) {
		for _, r := range part {
			if r.Err != nil {
				return nil, r.Err
			} else if len(r.Value.Phrases) > 0 {
				proposed = append(proposed, r.Value)
			}
		}
	}
	return proposed, ctx.Err()
}

// proposal leaves out the phrases that the user has decided on.
func proposal(doc *library.Document, phrases []string, given bool) Proposed {
	if len(phrases) == 0 {
		return Proposed{}
	}
	p := Proposed{ID: doc.ID, Name: Name(&doc.Entry), Phrases: slices.DeleteFunc(phrases, doc.Decided()), given: given}
	if given {
		return p
	}
	for _, s := range doc.Offers.Suggestions {
		if len(s.Spans) == 0 && slices.Contains(p.Phrases, s.Phrase) {
			p.Absent = append(p.Absent, s.Phrase)
		}
	}
	return p
}

// ProposeFolderTags lists the tags that documents would get from the names of
// their folders. If ids is nil, it looks at every file.
func (d *Desk) ProposeFolderTags(ids []library.ID) ([]Proposed, error) {
	l, err := d.lens()
	if ids == nil && err == nil {
		ids, err = d.idsWhere(func(e *library.Entry) bool { return e.Source.Record == "" })
	}
	if err != nil {
		return nil, err
	}
	return d.propose(context.Background(), ids, true, func(doc *library.Document) []string {
		if doc.Folders == nil && doc.Source.Record == "" { // It was imported by its own name.
			return l.folderTags(doc.Lang, folderNames(filepath.Dir(doc.Source.Path), "."))
		}
		return l.folderTags(doc.Lang, doc.Folders)
	})
}

// Accept gives documents the proposed tags, but for any that was decided meanwhile.
func (d *Desk) Accept(proposed []Proposed, markReviewed bool) (Step, error) {
	ids, accept := accepting(proposed)
	return d.perform(Step{Kind: StepAccept}, ids, func(doc *library.Document) {
		accept(doc)
		doc.Reviewed = doc.Reviewed || markReviewed
	}, nil)
}

func accepting(proposed []Proposed) (ids []library.ID, accept func(*library.Document)) {
	byID := make(map[library.ID]Proposed, len(proposed))
	for _, p := range proposed {
		ids, byID[p.ID] = append(ids, p.ID), p
	}
	return ids, func(doc *library.Document) {
		p, decider := byID[doc.ID], doc.Decider(doc.Offers)
		for _, phrase := range p.Phrases {
			decision := library.Decision{Phrase: phrase, State: library.Accepted}
			if i := slices.IndexFunc(doc.Offers.Suggestions, func(s library.Suggestion) bool { return s.Phrase == phrase }); i >= 0 {
				decision.URI = doc.Offers.Suggestions[i].URI
			}
			if p.given {
				decider.Give(phrase)
			} else {
				decider.Add(decision)
			}
		}
	}
}

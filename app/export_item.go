package app

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"catchword/core/lang"
	"catchword/core/read"
	"catchword/core/vocab"
	"catchword/library"
	"catchword/library/catalogue"
)

// eachLoaded visits the documents that are still there, in order, while the next are loaded.
func (run *exportRun) eachLoaded(ctx context.Context, visit func(*library.Document, *catalogue.Item) error) error {
	type loaded struct {
		doc  *library.Document
		item *catalogue.Item
		err  error
	}
	load := func(_ context.Context, id library.ID) (l loaded) {
		defer contain(&l.err)
		l.doc, l.item, l.err = run.load(id)
		return l
	}
	together := 16
	if run.Format == catalogue.Annif { // Its items hold whole texts.
		together = 1
	}
	for chunk := range inOrder(ctx, readers(), 0, slices.Chunk(run.ids, together), func() func(context.Context, library.ID) loaded { return load }) {
		for _, l := range chunk {
			if l.err == nil {
				l.err = visit(l.doc, l.item)
			}
			if l.err != nil && !errors.Is(l.err, library.ErrNotFound) {
				return l.err
			}
		}
	}
	return ctx.Err()
}

// load describes a document by its record, or else by what was read in it.
func (run *exportRun) load(id library.ID) (*library.Document, *catalogue.Item, error) {
	record, err := run.Library.Record(id)
	if err != nil {
		return nil, nil, err
	}
	get := run.Library.Get
	if run.Format == catalogue.Annif || record == nil && run.Format != FormatJSONL && run.Format != FormatPDF {
		get = run.Library.GetWithText
	}
	doc, err := get(id)
	if run.Suggested {
		doc, err = run.shown(doc, err)
	}
	if err != nil {
		return nil, nil, err
	}
	if record == nil {
		record = describeDocument(&doc)
	}
	item := &catalogue.Item{Record: *record, Added: time.Unix(doc.Added, 0)}
	item.DropRejected = run.DropRejected || doc.Card != nil && doc.Card.Adopted
	item.Title, item.Year = cmp.Or(doc.Corrections.Title, item.Title, doc.Title), cmp.Or(doc.Year, item.Year)
	if item.Lang = cmp.Or(doc.Corrections.Lang, item.Lang, doc.Lang); item.Lang == lang.Unknown {
		item.Lang = ""
	}
	if doc.Source.Record == "" {
		item.File, item.ZoteroKey = strings.ToValidUTF8(filepath.Base(doc.Source.Path), "\uFFFD"), catalogue.ZoteroKey(doc.Source.Path)
		item.Title = cmp.Or(item.Title, strings.TrimSuffix(item.File, filepath.Ext(item.File)))
	}
	if run.Format == catalogue.Annif {
		item.Text = doc.Text.Text
	}
	if slices.ContainsFunc(doc.Decisions, func(d library.Decision) bool { return d.State == library.Rejected }) {
		decided := doc.Decider(library.Offers{})
		item.Rejects = func(s catalogue.Subject) bool {
			i := decided.On(library.Decision{Phrase: s.Name(), URI: s.URI})
			return i >= 0 && doc.Decisions[i].State == library.Rejected
		}
	}
	item.Terms, doc.Text = run.termsOf(&doc, record), nil // Many documents wait for their turn.
	return &doc, item, nil
}

// describeDocument leaves out all that is private: paths, the body of a text, and
// the abstract of a file that needed a password.
func describeDocument(doc *library.Document) *catalogue.Record {
	record := &catalogue.Record{ID: doc.Source.Record}
	if doc.Text == nil {
		return record
	}
	record.Authors, record.DOI = doc.Text.Authors, doc.Text.DOI
	var abstract []string
	for _, s := range doc.Text.Sections {
		// The text of a corpus's record is an abstract if it is short.
		if s.Kind == read.Abstract || s.Kind == read.Body && doc.Source.Record != "" {
			abstract = append(abstract, strings.TrimSpace(strings.TrimPrefix(doc.Text.Text[s.Start:s.End], s.Heading)))
		}
	}
	const longestAbstract = 6000
	if text := strings.Join(abstract, "\n"); len(text) <= longestAbstract && !doc.Protected {
		record.Abstract = strings.Clone(text)
	}
	return record
}

// tags lists what goes out, in the user's order. It is much quicker than
// Document.Tags, which stems every suggestion.
func (run *exportRun) tags(doc *library.Document) (tags []library.Tag) {
	for _, d := range doc.Decisions {
		if !d.State.Kept() {
			continue
		}
		tag := library.Tag{Phrase: d.Phrase, URI: d.URI, State: d.State}
		if i := slices.IndexFunc(doc.Offers.Suggestions, func(s library.Suggestion) bool {
			return d.URI != "" && s.URI == d.URI || (d.URI == "" || s.URI == "") && strings.EqualFold(s.Phrase, d.Phrase)
		}); i >= 0 {
			tag.Score, tag.URI = doc.Offers.Suggestions[i].Score, cmp.Or(d.URI, doc.Offers.Suggestions[i].URI)
		}
		tags = append(tags, tag)
	}
	if len(doc.Order) > 0 {
		order := places(doc.Kept(), func(phrase string) string { return phrase })
		slices.SortStableFunc(tags, func(a, b library.Tag) int { return order[a.Phrase] - order[b.Phrase] })
	}
	if run.Suggested {
		tags = append(tags, slices.DeleteFunc(doc.Tags(), func(tag library.Tag) bool { return !Recommended(tag) })...)
	}
	return tags
}

// places gives the first place of each phrase.
func places[T any](items []T, phrase func(T) string) map[string]int {
	first := make(map[string]int, len(items))
	for i, item := range slices.Backward(items) {
		first[phrase(item)] = i
	}
	return first
}

func (run *exportRun) termsOf(doc *library.Document, record *catalogue.Record) (terms []catalogue.Term) {
	kept := slices.DeleteFunc(slices.Clone(doc.Decisions), func(d library.Decision) bool { return !d.State.Kept() })
	decisions, subjects := places(kept, func(d library.Decision) string { return d.Phrase }), places(record.Subjects, catalogue.Subject.Name)
	for _, tag := range run.tags(doc) {
		term := catalogue.Term{Label: tag.Phrase, URI: tag.URI, Maker: catalogue.Machine, Confidence: tag.Score, Date: time.Now()}
		if i, decided := decisions[tag.Phrase]; decided {
			if term.Date = time.Unix(kept[i].Time, 0); kept[i].State == library.Added && !kept[i].Auto {
				term.Maker = catalogue.Typed
			} else if !kept[i].Auto {
				term.Maker = catalogue.Accepted
			}
		}
		if i, inherited := subjects[tag.Phrase]; inherited {
			term.URI, term.Maker = cmp.Or(term.URI, record.Subjects[i].URI), catalogue.Inherited
		}
		if term.Heading = run.heading(termKey{term.Label, term.URI, doc.Lang}); term.Heading != nil {
			term.URI = term.Heading.URI
		} else if vocab.IsLocal(term.URI) {
			term.URI = ""
		}
		terms = append(terms, term)
	}
	return terms
}

type termKey struct{ phrase, uri, language string }

func (run *exportRun) heading(l termKey) *vocab.Heading {
	const mostRemembered = 200_000
	run.remembering.Lock()
	found, known := run.headings[l]
	run.remembering.Unlock()
	if known {
		return found
	}
	if heading, controlled := run.terms.Heading(l.phrase, l.uri, l.language); controlled {
		found = &heading
	}
	run.remembering.Lock()
	defer run.remembering.Unlock()
	if len(run.headings) < mostRemembered {
		run.headings[l] = found
	}
	return found
}

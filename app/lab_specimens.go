package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"catchword/core/method"
	"catchword/core/packed"
	"catchword/core/read"
	"catchword/library"
)

// mostSpecimens is how many of a library's documents the lab takes, the newest first.
const mostSpecimens = 5000

// ErrNothingReviewed means that a library has no document to score against or to learn from.
var ErrNothingReviewed = errors.New("no reviewed document has a tag yet")

// specimen is a document with the keyphrases that people gave it.
type specimen struct {
	name string
	gold *read.Record
	doc  *read.Document
	// id, style and rejected are a library's.
	id       library.ID
	style    method.Style
	rejected []string
}

// specimens reads a corpus or, if it is empty, the library's reviewed documents.
// With untagged, it takes every document of the library. A bad record is passed to failed.
func (l Lab) specimens(ctx context.Context, corpus string, untagged bool, failed func(name string, err error)) (all []specimen, err error) {
	if corpus == "" {
		return l.fromLibrary(ctx, untagged)
	}
	var unreadable error
	for record, err := range read.Corpus(l.engine.Abs(corpus)) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err == nil {
			all = append(all, specimen{name: corpus + ": record " + record.ID, gold: record, doc: record.Document()})
		} else if len(all) == 0 && unreadable == nil {
			unreadable = err
		} else if failed != nil {
			failed(corpus, err)
		}
	}
	if unreadable != nil && (len(all) == 0 || failed == nil) {
		return nil, fmt.Errorf("%s: %w", corpus, unreadable)
	} else if unreadable != nil {
		failed(corpus, unreadable)
	}
	if !untagged && !slices.ContainsFunc(all, specimen.hasGold) {
		return nil, errors.New(corpus + `: no record has "keyphrases"`)
	}
	return all, nil
}

func (s specimen) hasGold() bool { return len(s.gold.Keyphrases) > 0 }

func (l Lab) fromLibrary(ctx context.Context, untagged bool) (all []specimen, err error) {
	if l.desk == nil {
		return nil, errNoLibrary
	}
	ids, err := l.desk.idsWhere(func(e *library.Entry) bool {
		return e.Content != 0 && (untagged || e.Reviewed && slices.ContainsFunc(e.Decisions, func(d library.Decision) bool { return d.State.Kept() }))
	})
	if err != nil {
		return nil, err
	} else if len(ids) == 0 && !untagged {
		return nil, ErrNothingReviewed
	}
	for _, id := range ids[max(len(ids)-mostSpecimens, 0):] {
		doc, err := l.desk.Library.GetWithText(id)
		if errors.Is(err, library.ErrNotFound) {
			continue
		} else if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		doc.Text.Lang = doc.Lang
		s := specimen{name: Name(&doc.Entry), gold: &read.Record{Lang: doc.Lang, Text: doc.Text.Text}, doc: doc.Text, id: id, style: method.Style(doc.Style)}
		for _, decision := range doc.Decisions {
			if decision.State.Kept() {
				s.gold.Keyphrases = append(s.gold.Keyphrases, decision.Phrase)
			} else {
				s.rejected = append(s.rejected, decision.Phrase)
			}
		}
		all = append(all, s)
	}
	return all, nil
}

// shuffled returns the specimens in an order that depends only on their texts.
func shuffled(specimens []specimen) []specimen {
	keys := make(map[*read.Document]uint64, len(specimens))
	for _, s := range specimens {
		keys[s.doc] = packed.Mix(packed.Hash(0, s.doc.Text), 0)
	}
	return slices.SortedStableFunc(slices.Values(specimens), func(a, b specimen) int { return cmp.Compare(keys[a.doc], keys[b.doc]) })
}

func examplesOf(specimens []specimen, info method.Info) (examples []method.Example) {
	for _, s := range specimens {
		if s.hasGold() || info.Needs.Has(method.NeedsOnlyText) {
			examples = append(examples, method.ExampleOfDocument(s.doc, s.gold))
		}
	}
	return examples
}

// around returns the lab's surroundings, with a corpus as its own collection.
func (l Lab) around(corpus string, specimens ...[]specimen) (around *method.Surroundings, err error) {
	if around = l.surroundings(); corpus != "" {
		var documents []*read.Document
		for _, s := range slices.Concat(specimens...) {
			documents = append(documents, s.doc)
		}
		around.Collection, err = newBatch(slices.Values(documents))
	}
	return around, err
}

package app

import (
	"slices"
	"sort"

	"catchword/core/phrase"
	"catchword/core/read"
	"catchword/library"
)

// Save stores a verdict.
func (d *Desk) Save(v Verdict) error {
	return d.Library.Edit([]library.ID{v.ID}, func(doc *library.Document) { v.Apply(&doc.Entry) })
}

// Recommended reports whether a tag is undecided, and either the author's own or
// one that the model would stand by.
func Recommended(tag library.Tag) bool {
	return tag.State == library.Suggested && (tag.Selected || tag.Printed)
}

// AcceptRecommended accepts the recommended tags, and marks the document as reviewed.
func AcceptRecommended(doc *library.Document) {
	for _, tag := range doc.Tags() {
		if Recommended(tag) {
			doc.Decide(doc.Offers, library.Decision{Phrase: tag.Phrase, URI: tag.URI, State: library.Accepted})
		}
	}
	doc.Reviewed = true
}

// Reword replaces a tag with a phrase of the user's. An offered tag that is
// replaced by a different one counts as rejected.
func Reword(doc *library.Document, tag library.Tag, wording string) {
	old := library.Decision{Phrase: tag.Phrase, URI: tag.URI, State: library.Rejected}
	if tag.State == library.Added {
		old.State = library.Suggested
	}
	if !doc.SameTag(wording, tag.Phrase) {
		doc.Decide(doc.Offers, old)
	}
	doc.Decide(doc.Offers, library.Decision{Phrase: wording, State: library.Accepted})
	doc.KeepPlace(tag.Phrase, library.Tidy(wording))
}

// MoveTag moves a row of the document's Tags. The rows down to the lowest that
// the user has touched keep their order from then on, whatever is suggested.
func MoveTag(doc *library.Document, from, to int) {
	var phrases []string
	for _, tag := range doc.Tags() {
		phrases = append(phrases, tag.Phrase)
	}
	if last := max(from, to); from != to && min(from, to) >= 0 && last < len(phrases) {
		doc.Order = moved(phrases, from, to)[:min(max(last+1, len(doc.Order)), len(phrases))]
	}
}

// moved moves an item within its slice, if both places are in it.
func moved[T any](items []T, from, to int) []T {
	if min(from, to) < 0 || max(from, to) >= len(items) {
		return items
	}
	item := items[from]
	return slices.Insert(slices.Delete(items, from, from+1), to, item)
}

// Locate finds phrases and their variants in a text, but for its printed keyword
// line. It reads the whole text.
func Locate(text *read.Document, language string, phrases []string) map[string][][2]int {
	found := make(map[string][][2]int, len(phrases))
	for i, spans := range phrase.Locate(text, language, phrases) {
		found[phrases[i]] = spansOf(slices.DeleteFunc(spans, func(span phrase.Span) bool {
			at := sort.Search(len(text.Sections), func(j int) bool { return text.Sections[j].End > span.Start })
			return at < len(text.Sections) && text.Sections[at].Kind == read.Keywords
		}))
	}
	return found
}

// Preview is a few phrases that sum up a document: the user's tags if it has
// any, or else the best suggestions that are not rejected.
func Preview(e *library.Entry) []string {
	var kept, rejected []string
	for _, d := range e.Decisions {
		if d.State.Kept() {
			kept = append(kept, d.Phrase)
		} else {
			rejected = append(rejected, library.Fold(d.Phrase))
		}
	}
	if len(kept) > 0 {
		return kept
	}
	return slices.DeleteFunc(slices.Clone(e.Preview), func(p string) bool { return slices.Contains(rejected, library.Fold(p)) })
}

// History is the steps that can be undone and redone. The zero value is empty.
type History struct {
	done, undone []step
}

type step struct{ before, after Verdict }

// Record notes a step, and forgets those that were undone.
func (h *History) Record(before, after Verdict) {
	h.done, h.undone = append(h.done, step{before, after}), nil
}

// Undo returns the verdict from before the last step.
func (h *History) Undo() (Verdict, bool) {
	s, ok := move(&h.done, &h.undone)
	return s.before, ok
}

// Redo returns the verdict from after the last step undone.
func (h *History) Redo() (Verdict, bool) {
	s, ok := move(&h.undone, &h.done)
	return s.after, ok
}

// Forget drops the steps of a document that is removed.
func (h *History) Forget(id library.ID) {
	of := func(s step) bool { return s.before.ID == id }
	h.done, h.undone = slices.DeleteFunc(h.done, of), slices.DeleteFunc(h.undone, of)
}

func move(from, to *[]step) (step, bool) {
	if len(*from) == 0 {
		return step{}, false
	}
	s := (*from)[len(*from)-1]
	*from, *to = (*from)[:len(*from)-1], append(*to, s)
	return s, true
}

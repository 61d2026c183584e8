package app

import (
	"slices"
	"sort"

	"catchword/core/phrase"
	"catchword/core/read"
	"catchword/library"
)

// Recommended reports whether a tag is undecided, and either the author's own or
// one that the model would stand by.
func Recommended(tag library.Tag) bool {
	return tag.State == library.Suggested && (tag.Selected || tag.Printed)
}

// AcceptRecommended accepts the recommended tags, and marks the document as reviewed.
func AcceptRecommended(doc *library.Document) {
	decider := doc.Decider(doc.Offers)
	for _, tag := range doc.Tags() {
		if Recommended(tag) {
			decider.Decide(library.Decision{Phrase: tag.Phrase, URI: tag.URI, State: library.Accepted})
		}
	}
	doc.Reviewed = true
}

// replaceTag puts a decision in the place of a tag. An offered tag that is
// replaced by a different one counts as rejected.
func replaceTag(doc *library.Document, tag library.Tag, with library.Decision) {
	old := library.Decision{Phrase: tag.Phrase, URI: tag.URI, State: library.Rejected}
	if tag.State == library.Added {
		old.State = library.Suggested
	}
	if with.URI != "" || !doc.SameTag(with.Phrase, tag.Phrase) { // Two concepts may share a label.
		doc.Decide(doc.Offers, old)
	}
	doc.Decide(doc.Offers, with)
	doc.KeepPlace(tag.Phrase, library.Tidy(with.Phrase))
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

package library

import (
	"cmp"
	"strings"

	"catchword/core/feature"
	"catchword/core/lang"
)

// State is what the user has made of a phrase.
type State string

// The states of a tag.
const (
	Suggested State = "suggested"
	Accepted  State = "accepted"
	Rejected  State = "rejected"
	// Added is a phrase of the user's own that nothing had offered.
	Added State = "added"
)

// Kept reports whether the user has given the document this tag.
func (s State) Kept() bool { return s == Accepted || s == Added }

// Decision is the user's verdict on a phrase. It outlives any suggestion.
type Decision struct {
	Phrase string `cbor:"1,keyasint"`
	State  State  `cbor:"2,keyasint"`
	URI    string `cbor:"3,keyasint,omitempty"`
	// Time is in Unix seconds.
	Time int64 `cbor:"4,keyasint,omitempty"`
	// Auto marks a tag that a rule or a folder's name gave.
	Auto bool `cbor:"5,keyasint,omitempty"`
	// Merged marks a tag that came from merging other reviewers' decisions.
	Merged bool `cbor:"9,keyasint,omitempty"`
}

// Suggestion is a phrase that a method proposed.
type Suggestion struct {
	Phrase   string  `cbor:"1,keyasint"`
	Score    float32 `cbor:"2,keyasint"`
	Selected bool    `cbor:"3,keyasint,omitempty"`
	// Spans are the byte offsets of its occurrences in the text.
	Spans [][2]int        `cbor:"4,keyasint,omitempty"`
	URI   string          `cbor:"5,keyasint,omitempty"`
	Why   feature.Reasons `cbor:"6,keyasint,omitempty"`
}

// Offers are the phrases put to the user for one document.
type Offers struct {
	// Printed is the author's own keyword list.
	Printed     []string     `cbor:"1,keyasint,omitempty"`
	Suggestions []Suggestion `cbor:"2,keyasint,omitempty"`
}

// Tag is a phrase with all that is known of it. Its score is 0 unless a method
// suggested it.
type Tag struct {
	Suggestion
	State State
	// Printed marks one of the author's own keywords.
	Printed bool
}

// Tags merges offers and decisions, so that variants of a phrase are one tag:
// first those that the user has put in order, then the author's keywords, the
// suggestions, and the user's other phrases.
func (e *Entry) Tags(offers Offers) []Tag {
	tags := make([]Tag, 0, len(offers.Printed)+len(offers.Suggestions)+len(e.Decisions))
	index := tagIndex{keys: make([]tagKey, 0, cap(tags))}
	tagFor := func(phrase, uri string) *Tag {
		k := e.tagKey(phrase)
		i := index.find(k, func(i int) bool { return sameConcept(tags[i].URI, uri) })
		if i < 0 {
			i, tags = len(tags), append(tags, Tag{Phrase: phrase, URI: uri, State: Suggested})
			index.set(i, k)
		}
		return &tags[i]
	}
	for _, phrase := range offers.Printed {
		tagFor(phrase, "").Printed = true
	}
	for _, s := range offers.Suggestions {
		if tag := tagFor(s.Phrase, s.URI); tag.Score == 0 {
			s.Phrase = tag.Phrase
			tag.Suggestion = s
		}
	}
	for _, d := range e.Decisions {
		tag := tagFor(d.Phrase, d.URI)
		tag.Phrase, tag.State = d.Phrase, d.State
		if d.URI != "" {
			tag.URI = d.URI
		}
	}
	return inOrder(e, tags, func(tag Tag) string { return tag.Phrase })
}

// Tidy makes typed text valid UTF-8 on one line.
func Tidy(phrase string) string {
	return strings.Join(strings.Fields(strings.ToValidUTF8(phrase, "\uFFFD")), " ")
}

// VariantKey is equal for phrases of a language that differ only in case,
// accents or inflection.
func VariantKey(code, phrase string) string { return Fold(cmp.Or(lang.Key(code, phrase), phrase)) }

// sameConcept keeps apart two concepts that share a label.
func sameConcept(a, b string) bool { return a == "" || b == "" || a == b }

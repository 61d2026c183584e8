package library

import (
	"cmp"
	"slices"
	"strings"
	"time"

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
	keys := make([]tagKey, 0, cap(tags))
	tagFor := func(phrase, uri string) *Tag {
		k := e.tagKey(phrase)
		for i := range tags {
			if keys[i].matches(k) && sameConcept(tags[i].URI, uri) {
				return &tags[i]
			}
		}
		tags, keys = append(tags, Tag{Suggestion: Suggestion{Phrase: phrase, URI: uri}, State: Suggested}), append(keys, k)
		return &tags[len(tags)-1]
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

// Give adds a tag on behalf of a rule or a folder's name, unless the user has decided on it.
func (e *Entry) Give(offers Offers, phrase string) {
	if d := (Decision{Phrase: phrase, State: Accepted, Auto: true}); e.DecisionOn(d) < 0 {
		e.Decide(offers, d)
	}
	if folded := Fold(phrase); !slices.Contains(e.Given, folded) {
		e.Given = append(slices.Clip(e.Given), folded)
	}
}

// Decide records a verdict in place of any on a variant of the phrase. The
// state Suggested withdraws the verdict. Accepted and Added mean the same
// here: which is stored depends on whether the phrase was offered.
func (e *Entry) Decide(offers Offers, d Decision) {
	d.Phrase, d.Time = Tidy(d.Phrase), time.Now().Unix()
	if d.Phrase == "" {
		return
	}
	if d.State.Kept() {
		d.State = Added
		if e.offered(offers, d.Phrase) {
			d.State = Accepted
		}
	}
	e.Decisions = slices.Clone(e.Decisions) // Entries are passed by value.
	switch i := e.DecisionOn(d); {
	case i < 0 && d.State != Suggested:
		e.Decisions = append(e.Decisions, d)
	case i >= 0 && d.State == Suggested:
		e.Decisions = slices.Delete(e.Decisions, i, i+1)
	case i >= 0:
		if d.URI == "" {
			d.URI = e.Decisions[i].URI
		}
		// A repeated decision must differ from the first, or undoing the first would take it too.
		d.Time = max(d.Time, e.Decisions[i].Time+1)
		e.Decisions[i] = d
	}
}

// SameTag reports whether two phrases are one tag in this document.
func (e *Entry) SameTag(a, b string) bool { return e.tagKey(a).matches(e.tagKey(b)) }

// Decided returns a test for the phrases that the user has decided on.
func (e *Entry) Decided() func(phrase string) bool {
	var keys []tagKey
	for _, d := range e.Decisions {
		keys = append(keys, e.tagKey(d.Phrase))
	}
	return func(phrase string) bool { return len(keys) > 0 && slices.ContainsFunc(keys, e.tagKey(phrase).matches) }
}

// tagKey keeps the phrase, because the key of a word in capitals is an acronym's.
type tagKey struct{ phrase, variants string }

func (e *Entry) tagKey(phrase string) tagKey { return tagKey{phrase, lang.Key(e.Lang, phrase)} }

func (k tagKey) matches(other tagKey) bool {
	return k.variants != "" && k.variants == other.variants || strings.EqualFold(k.phrase, other.phrase)
}

func (e *Entry) offered(offers Offers, phrase string) bool {
	k := e.tagKey(phrase)
	return slices.ContainsFunc(offers.Suggestions, func(s Suggestion) bool { return k.matches(e.tagKey(s.Phrase)) }) ||
		slices.ContainsFunc(offers.Printed, func(printed string) bool { return k.matches(e.tagKey(printed)) })
}

// DecisionOn is the index of the decision on the same tag, or -1.
func (e *Entry) DecisionOn(d Decision) int {
	k := e.tagKey(d.Phrase)
	return slices.IndexFunc(e.Decisions, func(old Decision) bool {
		return d.URI != "" && old.URI == d.URI || sameConcept(old.URI, d.URI) && k.matches(e.tagKey(old.Phrase))
	})
}

// sameConcept keeps apart two concepts that share a label.
func sameConcept(a, b string) bool { return a == "" || b == "" || a == b }

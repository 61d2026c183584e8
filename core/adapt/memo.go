// Package adapt fits any method's suggestions to one user's decisions, and
// suggests the concepts of their vocabularies.
//
// A Model remembers the documents that the user has decided on. For a new
// document it weighs the method's phrases and the user's own tags by what that
// memory says of them. The weighing is a bundled network, the Prior, which
// learned from simulated users, plus a correction that is fitted to this one.
//
// An Indexer weighs concepts by their labels, their vectors and their links, and
// by the same memory if there is one. That weighing is a second bundled network,
// the Judge, which retraining tunes further.
package adapt

import (
	"cmp"
	"slices"
)

// Tag is a phrase that the user decided on, or a vocabulary's concept.
type Tag struct {
	Phrase string `cbor:"1,keyasint"`
	URI    string `cbor:"2,keyasint,omitempty"`
}

// Decisions are the user's on one document.
type Decisions struct {
	Document uint64 `cbor:"1,keyasint"`
	Lang     string `cbor:"2,keyasint,omitempty"`
	Kept     []Tag  `cbor:"3,keyasint,omitempty"`
	Rejected []Tag  `cbor:"4,keyasint,omitempty"`
	// Reviewed says that the user has seen the other phrases, and passed them over.
	Reviewed bool `cbor:"5,keyasint,omitempty"`
}

// Memo is what a model remembers of a document. It holds none of the text.
// Libraries store it: add field numbers, and never reuse one.
type Memo struct {
	Decisions Decisions `cbor:"1,keyasint"`
	// Stems are the hashes of its commonest stems, in order, and Counts their frequencies.
	Stems  []uint32 `cbor:"2,keyasint,omitempty"`
	Counts []uint8  `cbor:"3,keyasint,omitempty"`
	// Seen are the form keys, in order, of the suggestions and tags that its text has.
	Seen   []uint32 `cbor:"4,keyasint,omitempty"`
	Vector Vector   `cbor:"5,keyasint,omitempty"`
	// Matched are the keys, in order, of the concepts whose labels its text has.
	Matched []uint32 `cbor:"6,keyasint,omitempty"`
}

// memoStems bounds a memo's size.
const memoStems = 300

func newMemo(decisions Decisions, s *sight) Memo {
	m := Memo{Decisions: decisions, Vector: s.vector}
	m.Stems, m.Counts = s.commonestStems()
	for _, o := range s.offers {
		m.Seen = append(m.Seen, o.form)
	}
	for form := range s.mentions {
		m.Seen = append(m.Seen, form)
	}
	slices.Sort(m.Seen)
	m.Seen = slices.Compact(m.Seen)
	return m
}

func (s *sight) commonestStems() (stems []uint32, counts []uint8) {
	for stem, use := range s.stems {
		if use.topical {
			stems = append(stems, stem)
		}
	}
	slices.SortFunc(stems, func(a, b uint32) int {
		return cmp.Or(s.stems[b].count-s.stems[a].count, s.stems[a].first-s.stems[b].first, cmp.Compare(a, b))
	})
	stems = slices.Clone(stems[:min(len(stems), memoStems)])
	slices.Sort(stems)
	for _, stem := range stems {
		counts = append(counts, uint8(min(s.stems[stem].count, 255)))
	}
	return stems, counts
}

func holds[T cmp.Ordered](sorted []T, value T) bool {
	_, found := slices.BinarySearch(sorted, value)
	return found
}

package app

import (
	"cmp"
	"iter"
	"slices"

	"catchword/library"
)

// Status is a part of the library.
type Status int

// The parts of the library. A document that needs attention is also in one of the others.
const (
	Everything Status = iota
	Inbox
	Reviewed
	NeedsAttention
	statuses
)

// View picks documents and their order. Its zero value is the whole library.
type View struct {
	Status Status
	Lang   string
	// Tag is the Key of a Facet, and Topic that of a Topic.
	Tag, Topic string
	Year       int
	Query      string
	Order      Order
	Reverse    bool
}

func (v View) searching() bool { return library.Fold(v.Query) != "" }

// Listing is the documents of a view, and counts for the whole library.
type Listing struct {
	View View
	// IDs are the documents, in the view's order.
	IDs []library.ID

	Counts          [statuses]int
	Languages, Tags []Facet
	Policy          library.Policy
	// PolicyVersion differs between listings whose documents may show other suggestions.
	PolicyVersion uint64
	lens          *lens
}

// Entry reads the entry of the document at a place in the list, as it is now. It is
// quick enough to draw a row with. One that has gone or cannot be read has only its id.
func (l Listing) Entry(i int) *library.Entry {
	e, err := l.lens.library.Entry(l.IDs[i])
	if err != nil {
		return &library.Entry{ID: l.IDs[i]}
	}
	return &e
}

// Preview is a few phrases that sum up a document: the user's tags if it has
// any, or else the best suggestions that are not rejected.
func (l Listing) Preview(e *library.Entry) []string {
	if kept := e.Kept(); len(kept) > 0 {
		return kept
	}
	return l.lens.undecided(e)
}

// undecided returns those of an entry's best suggestions that are shown and await a decision.
func (l *lens) undecided(e *library.Entry) []string {
	return slices.DeleteFunc(slices.Clone(l.preview(e)), e.Decided())
}

// Facet is a language or a tag, and the number of its documents.
type Facet struct {
	Key, Label string
	Count      int
}

func byCount(a, b Facet) int {
	if a.Count != b.Count {
		return b.Count - a.Count
	}
	return cmp.Compare(a.Key, b.Key)
}

// best keeps a short sorted list, which beats sorting every tag of a large library.
func best[T any](items iter.Seq[T], limit int, order func(a, b T) int) (list []T) {
	for item := range items {
		if len(list) < limit || limit > 0 && order(item, list[limit-1]) < 0 {
			at, _ := slices.BinarySearchFunc(list, item, order)
			list = slices.Insert(list, at, item)[:min(len(list)+1, limit)]
		}
	}
	return list
}

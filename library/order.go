package library

import "slices"

// Kept lists the user's tags. Those that the user has put in order come first.
func (e *Entry) Kept() (phrases []string) {
	for _, d := range e.Decisions {
		if d.State.Kept() {
			phrases = append(phrases, d.Phrase)
		}
	}
	return inOrder(e, phrases, func(phrase string) string { return phrase })
}

// KeepPlace gives a phrase the place that another has in the user's order, if it has one.
func (e *Entry) KeepPlace(old, phrase string) {
	if i := slices.IndexFunc(e.Order, func(placed string) bool { return e.SameTag(placed, old) }); i >= 0 {
		e.Order = slices.Clone(e.Order) // Entries are passed by value.
		e.Order[i] = phrase
	}
}

// inOrder moves the items whose phrases the user has put in order to the front.
func inOrder[T any](e *Entry, items []T, phrase func(T) string) []T {
	if len(e.Order) == 0 {
		return items
	}
	index, placed, ordered := indexOf(e, items, phrase), make([]bool, len(items)), make([]T, 0, len(items))
	for _, wanted := range e.Order {
		if i := index.find(e.tagKey(wanted), func(i int) bool { return !placed[i] }); i >= 0 {
			ordered, placed[i] = append(ordered, items[i]), true
		}
	}
	for i, item := range items {
		if !placed[i] {
			ordered = append(ordered, item)
		}
	}
	return ordered
}

package app

import (
	"cmp"
	"slices"

	"catchword/core/lang"
	"catchword/library"
)

// Order is a way to sort documents.
type Order int

// The orders. Search results in the order Newest are best first.
const (
	Newest Order = iota
	Oldest
	ByTitle
	// ByYear has the latest first, and the undated last even in reverse.
	ByYear
	ByLanguage
	// ByTags has those with the most tags first.
	ByTags
	LeastSure
)

func (s *Shelf) sort(entries []*shelved, view View) {
	if view.searching() && view.Order == Newest {
		if view.Reverse {
			slices.Reverse(entries)
		}
		return
	}
	if view.Order == Newest && newestFirst(entries) {
		if view.Reverse {
			slices.Reverse(entries)
		}
		return
	}
	if view.Order == ByTitle {
		s.sorting.Lock()
		defer s.sorting.Unlock()
		for _, e := range entries {
			if e.sortTitle == "" {
				e.sortTitle = library.Fold(Name(e.Entry))
			}
		}
	}
	compare, direction := view.Order.comparison(), 1
	if view.Reverse {
		direction = -1
	}
	slices.SortFunc(entries, func(a, b *shelved) int {
		if view.Order == ByYear && (a.Year == 0) != (b.Year == 0) {
			return cmp.Compare(b.Year, a.Year)
		}
		return direction * cmp.Or(compare(a, b), cmp.Compare(a.ID, b.ID))
	})
}

// newestFirst spares the usual list a sort. It reports false, and does nothing, unless the entries are oldest first.
func newestFirst(entries []*shelved) bool {
	var imports []int // where each begins
	for i, e := range entries {
		if i > 0 && (e.Added < entries[i-1].Added || e.ID < entries[i-1].ID) {
			return false
		} else if i == 0 || e.Added != entries[i-1].Added {
			imports = append(imports, i)
		}
	}
	end := len(entries)
	for _, start := range slices.Backward(imports) {
		slices.Reverse(entries[start:end])
		end = start
	}
	slices.Reverse(entries)
	return true
}

func (o Order) comparison() func(a, b *shelved) int {
	switch o {
	case Newest: // One import's documents share a time, and so keep their order.
		return func(a, b *shelved) int { return cmp.Compare(b.Added, a.Added) }
	case ByTitle:
		return func(a, b *shelved) int { return cmp.Compare(a.sortTitle, b.sortTitle) }
	case ByYear:
		return func(a, b *shelved) int { return cmp.Compare(b.Year, a.Year) }
	case ByLanguage:
		names := map[string]string{}
		name := func(code string) string {
			if names[code] == "" {
				names[code] = lang.Name(code)
			}
			return names[code]
		}
		return func(a, b *shelved) int { return cmp.Compare(name(a.Lang), name(b.Lang)) }
	case ByTags:
		return func(a, b *shelved) int { return cmp.Compare(b.tagCount, a.tagCount) }
	case LeastSure:
		return func(a, b *shelved) int { return cmp.Compare(b.Doubt, a.Doubt) }
	}
	return func(*shelved, *shelved) int { return 0 }
}

func tagCount(e *library.Entry) (n int) {
	for _, d := range e.Decisions {
		if d.State.Kept() {
			n++
		}
	}
	return n
}

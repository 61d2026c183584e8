package app

import (
	"cmp"
	"context"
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

func (s *Shelf) sort(rows []*row, view View) error {
	if view.Order == Newest && (view.searching() || newestFirst(rows)) {
		if view.Reverse {
			slices.Reverse(rows)
		}
		return nil
	}
	if view.Order == ByTitle {
		s.sorting.Lock()
		defer s.sorting.Unlock()
		if err := s.readTitles(rows); err != nil {
			return err
		}
	}
	compare, direction := view.Order.comparison(), 1
	if view.Reverse {
		direction = -1
	}
	slices.SortFunc(rows, func(a, b *row) int {
		if view.Order == ByYear && (a.year == 0) != (b.year == 0) {
			return cmp.Compare(b.year, a.year)
		}
		return direction * cmp.Or(compare(a, b), cmp.Compare(a.id, b.id))
	})
	return nil
}

func (s *Shelf) readTitles(rows []*row) error {
	lacking := slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return r.sortTitle != "" })
	return s.withEntries(context.Background(), lacking, func(r *row, e *library.Entry) { r.sortTitle = library.Fold(Name(e)) })
}

// newestFirst spares the usual list a sort. It reports false, and does nothing, unless the rows are oldest first.
func newestFirst(rows []*row) bool {
	var imports []int // where each begins
	for i, r := range rows {
		if i > 0 && (r.added < rows[i-1].added || r.id < rows[i-1].id) {
			return false
		} else if i == 0 || r.added != rows[i-1].added {
			imports = append(imports, i)
		}
	}
	end := len(rows)
	for _, start := range slices.Backward(imports) {
		slices.Reverse(rows[start:end])
		end = start
	}
	slices.Reverse(rows)
	return true
}

func (o Order) comparison() func(a, b *row) int {
	switch o {
	case Newest: // One import's documents share a time, and so keep their order.
		return func(a, b *row) int { return cmp.Compare(b.added, a.added) }
	case ByTitle:
		return func(a, b *row) int { return cmp.Compare(a.sortTitle, b.sortTitle) }
	case ByYear:
		return func(a, b *row) int { return cmp.Compare(b.year, a.year) }
	case ByLanguage:
		names := map[string]string{}
		name := func(code string) string {
			if names[code] == "" {
				names[code] = lang.Name(code)
			}
			return names[code]
		}
		return func(a, b *row) int { return cmp.Compare(name(a.lang), name(b.lang)) }
	case ByTags:
		return func(a, b *row) int { return cmp.Compare(len(b.tags), len(a.tags)) }
	case LeastSure:
		return func(a, b *row) int { return cmp.Compare(b.doubt, a.doubt) }
	}
	return func(*row, *row) int { return 0 }
}

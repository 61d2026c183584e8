package app

import (
	"cmp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"catchword/library"
)

func TestTheNewestComeFirstAndAnImportKeepsItsOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		times, reverse := rapid.SliceOf(rapid.Int64Range(0, 4)).Draw(t, "times"), rapid.Bool().Draw(t, "reverse")
		if rapid.Bool().Draw(t, "in order") {
			slices.Sort(times)
		}
		var got []*row
		for i, added := range times {
			got = append(got, &row{id: library.ID(i + 1), added: added})
		}
		want := slices.SortedStableFunc(slices.Values(got), func(a, b *row) int { return cmp.Compare(b.added, a.added) })
		if reverse {
			slices.Reverse(want)
		}
		if err := new(Shelf).sort(got, View{Reverse: reverse}); err != nil || !slices.Equal(got, want) {
			t.Error("the order differs")
		}
	})
}

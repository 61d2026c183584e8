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
		var got []*shelved
		for i, added := range times {
			got = append(got, &shelved{Entry: &library.Entry{ID: library.ID(i + 1), Added: added}})
		}
		want := slices.SortedStableFunc(slices.Values(got), func(a, b *shelved) int { return cmp.Compare(b.Added, a.Added) })
		if reverse {
			slices.Reverse(want)
		}
		if new(Shelf).sort(got, View{Reverse: reverse}); !slices.Equal(got, want) {
			t.Error("the order differs")
		}
	})
}

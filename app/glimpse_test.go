package app

import (
	"slices"
	"testing"

	"catchword/library"
)

func TestAGlimpseIsTheStartOfTheListing(t *testing.T) {
	desk := newDesk(t)
	samples, err := desk.WriteSamples()
	check(t, err)
	importPaths(t, desk, samples...)
	ids := []library.ID{1, 2, 3, 4, 5}
	check(t, desk.Library.Edit(ids, func(d *library.Document) { d.Added, d.Reviewed = int64(d.ID)/2, d.ID == 4 }))
	check(t, desk.Remove([]library.ID{2}))
	for _, view := range []View{{}, {Status: Inbox}} {
		glimpse, err := desk.glimpse(5, view, 3)
		check(t, err)
		if got, want := glimpse.IDs, list(t, desk.Shelf(), view).IDs[:3]; !slices.Equal(got, want) {
			t.Errorf("%+v starts with %v, and its glimpse with %v", view, want, got)
		}
	}
}

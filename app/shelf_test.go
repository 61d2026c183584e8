package app

import (
	"fmt"
	"slices"
	"testing"

	"catchword/library"
)

func TestShelfFiltersSortsAndCounts(t *testing.T) {
	desk := newDesk(t)
	samples, err := desk.WriteSamples()
	check(t, err)
	importPaths(t, desk, samples...)
	shelf := desk.Shelf()
	for i, e := range list(t, shelf, View{}).Entries {
		doc := get(t, desk, e.ID)
		if want := []string{"en", "it", "pt", "ro", "ar"}[i]; e.Lang != want || e.Title == "" || len(doc.Offers.Printed) != 4 || len(doc.Offers.Suggestions) < 10 {
			t.Errorf("sample %s: %+v", want, doc)
		}
	}
	for id, tag := range map[library.ID]string{1: "Città", 2: "citta", 3: "città", 4: "forests"} {
		_, err := desk.Tag(id, []string{tag}, []string{"unwanted"})
		check(t, err)
	}
	list(t, shelf, View{})
	check(t, desk.Library.Edit([]library.ID{2}, func(d *library.Document) { d.Reviewed = true }))
	check(t, desk.Library.Edit([]library.ID{5}, func(d *library.Document) { d.Missing, d.Added = true, d.Added+1 }))
	check(t, desk.Library.Remove([]library.ID{3}))
	for view, want := range map[View][]library.ID{
		{}:                            {5, 1, 2, 4},
		{Order: Oldest}:               {1, 2, 4, 5},
		{Order: ByTitle}:              {1, 2, 4, 5},
		{Status: Inbox}:               {5, 1, 4},
		{Status: Reviewed}:            {2},
		{Status: NeedsAttention}:      {5},
		{Lang: "ro"}:                  {4},
		{Tag: "citta"}:                {1, 2},
		{Query: "PADUR"}:              {4},
		{Query: "padur", Lang: "en"}:  nil,
		{Tag: "citta", Status: Inbox}: {1},
	} {
		var got []library.ID
		for _, e := range list(t, shelf, view).Entries {
			got = append(got, e.ID)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%+v: got %v, want %v", view, got, want)
		}
	}
	listing := list(t, shelf, View{})
	got := fmt.Sprint(listing.Counts, len(listing.Languages))
	for _, tag := range listing.Tags {
		got += fmt.Sprint(" ", tag.Key, ":", tag.Count)
	}
	if want := "[4 3 1 1] 4 citta:2 forests:1"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func second[T any](_ T, err error) error { return err }

package app

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"catchword/library"
)

func TestShelfFiltersSortsAndCounts(t *testing.T) {
	desk := newDesk(t)
	samples, err := desk.WriteSamples()
	check(t, err)
	importPaths(t, desk, samples...)
	shelf := desk.Shelf()
	for i, e := range entriesOf(list(t, shelf, View{})) {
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
		if got := list(t, shelf, view).IDs; !slices.Equal(got, want) {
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

func entriesOf(listing Listing) (entries []*library.Entry) {
	for i := range listing.IDs {
		entries = append(entries, listing.Entry(i))
	}
	return entries
}

func TestAShelfThatIsFilledAtOnceEqualsOneThatKeptUp(t *testing.T) {
	o := newOffice(t)
	var corpus strings.Builder
	for i := range 2*scanIDs + 1 {
		fmt.Fprintf(&corpus, `{"id": "r%d", "title": "Paper %[1]d", "keyphrases": ["topic %d"]}`+"\n", i, i%3)
	}
	o.add("bees")
	list(t, o.Shelf(), View{})
	importWith(t, o.Desk, ImportOptions{Paths: []string{o.write("a.jsonl", corpus.String())}, Reviewed: true})
	before := list(t, o.Shelf(), View{Order: Oldest})
	check(t, o.Remove([]library.ID{1, scanIDs + 1}))
	o.tag(scanIDs, "wasps", "topic 2")
	kept, filled := list(t, o.Shelf(), View{Order: ByTitle}), list(t, newShelf(o.Library), View{Order: ByTitle})
	if len(filled.IDs) != 2*scanIDs || !slices.Equal(kept.IDs, filled.IDs) || !slices.Equal(kept.Tags, filled.Tags) || kept.Counts != filled.Counts {
		t.Errorf("%d documents, %v, %v; want %d, %v, %v", len(filled.IDs), filled.Tags, filled.Counts, len(kept.IDs), kept.Tags, kept.Counts)
	}
	if gone := before.Entry(0); gone.ID != 1 || Name(gone) != "" {
		t.Errorf("a removed document is listed as %+v", gone)
	}
}

package library

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"catchword/core/read"
)

var writeFormat = flag.Bool("write-format", false, "write testdata's library for a new FormatVersion")

// released is the document in testdata's libraries, with every stored field set.
func released() Document {
	return Document{
		Entry: Entry{
			ID: 1, Revision: 2, Content: 1, Added: 1700000000,
			Source: Source{Path: "/no/caf\xe9.jsonl", Record: "r1", Digest: Digest{1, 2, 3}, Size: 4, Modified: 5},
			Copies: []string{"/no/copy"}, Title: "Bees", Lang: "en", Style: "index", Method: "quick", Pending: "deep",
			Preview: []string{"bees"}, Warnings: []string{"page 2"}, Protected: true, Missing: true, Reviewed: true,
			Decisions: []Decision{
				{Phrase: "bees", State: Accepted, URI: "urn:bees", Time: 1700000001}, {Phrase: "نحل", State: Added, Time: 1700000002, Auto: true},
			},
			Year: 2021, Doubt: 0.85, Corrections: Facts{"Bees", "en", "index", 2021}, AsRead: Facts{"Bee", "nl", "author", 2020},
			Order: []string{"نحل"}, Folders: []string{"no"}, Given: []string{"نحل"}, Requests: 2, Urgent: true,
		},
		Offers: Offers{Printed: []string{"Apis"}, Suggestions: []Suggestion{{"bees", 0.75, true, [][2]int{{0, 4}}, "urn:bees", 5}}},
		Text: &read.Document{
			ID: "r1", Title: "Bees", Lang: "en", Keywords: []string{"Apis"}, Text: "Bees\nThey hum.",
			Sections: []read.Section{{Kind: "title", Heading: "Bees", End: 4}, {Kind: "body", Start: 5, End: 14}},
			Authors:  []string{"A. Keeper"}, Year: 2020, DOI: "10.1/x", Format: "pdf", Pages: 2, Scanned: []int{1},
			PageStarts: []int{0, 5}, Locked: true, Warnings: []string{"page 2"},
		},
	}
}

func releasedPolicy() Policy {
	return Policy{
		Version: 1, Aliases: []Alias{{"Apis", "bees"}}, Blocked: []string{"hum"}, OnlyMyTags: true, FolderTags: true,
		Rules: []Rule{{"bee", "نحل"}}, Watched: []string{"/no"}, Style: "index",
	}
}

// TestReleasedFormatsOpenWhole must never be mended by rewriting an old library in testdata.
func TestReleasedFormatsOpenWhole(t *testing.T) {
	want := released()
	if *writeFormat {
		l := open(t, filepath.Join("testdata", fmt.Sprint("format", FormatVersion)))
		putOne(t, l, Item{Source: want.Source, Document: want.Text, Suggestions: want.Offers.Suggestions})
		check(t, l.Edit([]ID{1}, func(d *Document) { want.Revision, d.Entry = d.Revision, want.Entry }))
		check(t, l.Revise(nil, nil, func(p *Policy) { *p = releasedPolicy(); p.Version-- }))
		check(t, l.Remove([]ID{putOne(t, l, item("/no/removed", "removed")).ID}))
		putModel(t, l, 1)
		check(t, errors.Join(l.records.close(), l.content.close()))
		want = released()
	}
	for version := 1; version < FormatVersion; version++ {
		dir := t.TempDir()
		check(t, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", fmt.Sprint("format", version)))))
		l := open(t, dir)
		got, err := l.GetWithText(1)
		if err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("format %d: %v\n got %+v %+v\nwant %+v %+v", version, err, got, got.Text, want, want.Text)
		}
		if pending, err := l.Pending(); err != nil || !slices.Equal(pending, []ID{1}) || !reflect.DeepEqual(l.Policy(), releasedPolicy()) {
			t.Errorf("format %d: pending %v, %v, with %+v", version, pending, err, l.Policy())
		}
		if dismissed, err := l.Dismissed(item("/no/moved", "removed").Source); err != nil || !dismissed {
			t.Errorf("format %d: a removal is forgotten: %v", version, err)
		}
		if found := search(t, l, Query{Text: "hum", Tags: []string{"نحل"}}); !slices.Equal(found, []ID{1}) {
			t.Errorf("format %d: found %v", version, found)
		}
		checkModelInUse(t, l, 1)
		check(t, errors.Join(l.Check(), l.Close()))
	}
}

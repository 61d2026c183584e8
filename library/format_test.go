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
		ID: 1, Revision: 2, Content: 1, Added: 1700000000,
		Source: Source{Path: "/no/caf\xe9.jsonl", Record: "r1", Digest: Digest{1, 2, 3}, Size: 4, Modified: 5},
		Copies: []string{"/no/copy"}, Title: "Bees", Lang: "en", Style: "index", Method: "quick", Pending: "deep",
		Preview: []string{"bees"}, Warnings: []string{"page 2"}, Protected: true, Missing: true, Reviewed: true,
		Decisions: []Decision{
			{Phrase: "bees", State: Accepted, URI: "urn:bees", Time: 1700000001}, {Phrase: "نحل", State: Added, Time: 1700000002, Auto: true},
		},
		Year: 2021, Doubt: 0.85, Corrections: Facts{"Bees", "en", "index", 2021}, AsRead: Facts{"Bee", "nl", "author", 2020},
		Order: []string{"نحل"}, Folders: []string{"no"}, Given: []string{"نحل"}, Requests: 2, Urgent: true,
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

// releasedIn is all that a format has of the document and the policy.
func releasedIn(version int) (Document, Policy) {
	d, policy := released(), releasedPolicy()
	if version >= 2 {
		addFormat2(&d.Entry, &policy)
	}
	return d, policy
}

func writePresentFormat(t *testing.T) {
	want, policy := releasedIn(FormatVersion)
	l := open(t, filepath.Join("testdata", fmt.Sprint("format", FormatVersion)))
	putOne(t, l, Item{Source: want.Source, Document: want.Text, Suggestions: want.Offers.Suggestions})
	check(t, l.Edit([]ID{1}, func(d *Document) { d.Entry = want.Entry }))
	check(t, l.Revise(nil, nil, func(p *Policy) { *p = policy; p.Version-- }))
	check(t, l.Remove([]ID{putOne(t, l, item("/no/removed", "removed")).ID}))
	putModel(t, l, 1)
	putFormat2(t, l)
	crash(t, l)
	check(t, os.RemoveAll(filepath.Join(l.dir, socketFolder)))
}

// TestReleasedFormatsOpenWhole must never be mended by rewriting an old library in testdata.
func TestReleasedFormatsOpenWhole(t *testing.T) {
	if *writeFormat {
		writePresentFormat(t)
	}
	for version := 1; version <= FormatVersion; version++ {
		t.Run(fmt.Sprint("format ", version), func(t *testing.T) {
			dir := copyOf(t, filepath.Join("testdata", fmt.Sprint("format", version)))
			checkReleased(t, dir, version)
			// A restore, too, must carry over every kind of data.
			dir = copyOf(t, filepath.Join("testdata", fmt.Sprint("format", version)))
			_, err := Restore(dir)
			check(t, err)
			checkReleased(t, dir, version)
		})
	}
}

func checkReleased(t *testing.T, dir string, version int) {
	want, policy := releasedIn(version)
	l := open(t, dir)
	got, err := l.GetWithText(1)
	if len(findBackups(dir, BeforeRestore)) > 0 { // A restore works these out anew.
		want.Revision, want.Doubt = got.Revision, got.Doubt
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%v\n got %+v %+v\nwant %+v %+v", err, got, got.Text, want, want.Text)
	}
	if pending, err := l.Pending(); err != nil || !slices.Equal(pending, []ID{1}) || !reflect.DeepEqual(l.Policy(), policy) {
		t.Errorf("pending %v, %v, with %+v", pending, err, l.Policy())
	}
	if dismissed, err := l.Dismissed(item("/no/moved", "removed").Source); err != nil || !dismissed {
		t.Errorf("a removal is forgotten: %v", err)
	}
	if found := search(t, l, Query{Text: "hum", Tags: []string{"نحل"}}); !slices.Equal(found, []ID{1}) {
		t.Errorf("found %v", found)
	}
	if checkModelInUse(t, l, 1); version >= 2 {
		checkFormat2(t, l)
	}
	check(t, errors.Join(l.Check(), l.Close()))
}

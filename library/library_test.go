package library

import (
	"crypto/sha256"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"catchword/core/read"
)

// failer is what testing.T and rapid.T share.
type failer interface {
	Helper()
	Fatal(args ...any)
}

func check(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t failer, dir string) *Library {
	t.Helper()
	l, err := Open(dir)
	check(t, err)
	return l
}

// fresh returns an empty library that must be sound when the test ends.
func fresh(t *testing.T) *Library {
	l := open(t, t.TempDir())
	t.Cleanup(func() { check(t, errors.Join(l.Check(), l.Close())) })
	return l
}

func item(path, text string, phrases ...string) Item {
	title, _, _ := strings.Cut(text, "\n")
	it := Item{
		Source:   Source{Path: path, Digest: sha256.Sum256([]byte(text))},
		Document: &read.Document{Title: title, Text: text},
		Lang:     "en", Style: "author", Method: "quick",
	}
	for _, phrase := range phrases {
		it.Suggestions = append(it.Suggestions, Suggestion{Phrase: phrase, Score: 0.5})
	}
	return it
}

func putOne(t failer, l *Library, it Item) Stored {
	t.Helper()
	stored, err := l.Put([]Item{it})
	check(t, err)
	return stored[0]
}

func decide(t failer, l *Library, id ID, state State, phrase string) {
	t.Helper()
	check(t, l.Edit([]ID{id}, func(d *Document) { d.Decide(d.Offers, Decision{Phrase: phrase, State: state}) }))
}

func tagsOf(t failer, l *Library, id ID) string {
	t.Helper()
	d, err := l.Get(id)
	check(t, err)
	var tags []string
	for _, tag := range d.Tags() {
		tags = append(tags, tag.Phrase+":"+string(tag.State))
	}
	return strings.Join(tags, "|")
}

func TestVariantsOfAPhraseAreOneTag(t *testing.T) {
	for _, c := range []struct {
		state        State
		phrase, want string
	}{
		{Accepted, "Ecology", "Ecology:accepted|solar panel:suggested"},
		{Added, "ECOLOGY", "ECOLOGY:accepted|solar panel:suggested"},
		{Rejected, " solar\n panels", "ecology:suggested|solar panels:rejected"},
		{Accepted, "Anemia, Sickle Cell", "ecology:suggested|solar panel:suggested|Anemia, Sickle Cell:added"},
		{Accepted, "solar", "ecology:suggested|solar panel:suggested|solar:added"},
	} {
		l := fresh(t)
		id := putOne(t, l, item("/a", "text", "ecology", "solar panel")).ID
		decide(t, l, id, c.state, c.phrase)
		decide(t, l, id, c.state, c.phrase)
		if got := tagsOf(t, l, id); got != c.want {
			t.Errorf("%s %q: got %s, want %s", c.state, c.phrase, got, c.want)
		}
		decide(t, l, id, Suggested, c.phrase)
		if got := tagsOf(t, l, id); got != "ecology:suggested|solar panel:suggested" {
			t.Errorf("after withdrawing %q: %s", c.phrase, got)
		}
	}
}

func TestDifferentPhrasesStayDifferentTags(t *testing.T) {
	phrases := []string{"C", "C++", "C#", "universe", "university", "IL-6", "IL-8", "!!", "??", "organ", "organisation"}
	e := Entry{Lang: "en"}
	for _, phrase := range phrases {
		e.Decide(Offers{}, Decision{Phrase: phrase, State: Added})
	}
	if len(e.Decisions) != len(phrases) {
		t.Errorf("got %v", e.Decisions)
	}
}

func TestPrintedKeywordsComeFirstAndAreMarked(t *testing.T) {
	e := Entry{Lang: "en"}
	tags := e.Tags(Offers{Printed: []string{"Wild Bees"}, Suggestions: []Suggestion{{Phrase: "roofs", Score: 0.9}, {Phrase: "wild bee", Score: 0.4}}})
	want := []Tag{{Suggestion{Phrase: "Wild Bees", Score: 0.4}, Suggested, true}, {Suggestion{Phrase: "roofs", Score: 0.9}, Suggested, false}}
	if !reflect.DeepEqual(tags, want) {
		t.Errorf("got %+v", tags)
	}
}

func TestARecordIsKnownByItsIdentifier(t *testing.T) {
	l := fresh(t)
	for i, c := range []struct {
		corpus, record, text string
		want                 Stored
	}{
		{"/a", "1", "Annual report\nfirst", Stored{ID: 1, Outcome: New}},
		{"/a", "2", "Annual report\nfirst", Stored{ID: 2, Outcome: New}},
		{"/b", "1", "Another corpus\nthat also starts at 1", Stored{ID: 3, Outcome: New}},
		{"/a", "1", "Annual report\nfirst", Stored{ID: 1}},
		{"/a", "1", "Yearly report\ncorrected", Stored{ID: 1, Outcome: Updated}},
		{"/a-next-year", "2", "Annual report\nwith an abstract", Stored{ID: 2, Outcome: Updated}},
	} {
		it := item(c.corpus, c.text)
		it.Source.Record = c.record
		if got := putOne(t, l, it); got.ID != c.want.ID || got.Outcome != c.want.Outcome {
			t.Errorf("step %d: got %+v, want %+v", i, got, c.want)
		}
	}
}

func TestRefineSparesDecisionsAndReviewedDocuments(t *testing.T) {
	l := fresh(t)
	var refinements []Refinement
	for _, path := range []string{"/decided", "/reviewed", "/changed"} {
		it := item(path, path, "old", "bad")
		it.Pending = "deep"
		d, err := l.Get(putOne(t, l, it).ID)
		check(t, err)
		refinements = append(refinements, Refinement{ID: d.ID, Content: d.Content, Suggestions: []Suggestion{{Phrase: "new"}, {Phrase: "bad"}}})
	}
	decide(t, l, 1, Accepted, "old")
	decide(t, l, 1, Rejected, "bad")
	check(t, l.Edit([]ID{2}, func(d *Document) { d.Reviewed = true }))
	changed := item("/changed", "other text", "other")
	changed.Pending = "deep"
	putOne(t, l, changed)
	check(t, l.Refine(refinements))
	for id, want := range map[ID]string{1: "new:suggested|bad:rejected|old:accepted", 2: "old:suggested|bad:suggested", 3: "other:suggested"} {
		if got := tagsOf(t, l, id); got != want {
			t.Errorf("document %d: got %s, want %s", id, got, want)
		}
	}
	if pending, err := l.Pending(); err != nil || !slices.Equal(pending, []ID{3}) {
		t.Errorf("pending: %v, %v", pending, err)
	}
}

func TestACrashBetweenTheTwoWritesLeavesNoTrace(t *testing.T) {
	dir := t.TempDir()
	l := open(t, dir)
	putOne(t, l, item("/a", "first", "one"))
	crash := errors.New("crash")
	err := l.records.update(func(records *bolt.Tx) error {
		return errors.Join(l.content.update(func(content *bolt.Tx) error {
			_, err := putItem(records, content, new(item("/a", "changed", "two")))
			_, other := putItem(records, content, new(item("/b", "second")))
			return errors.Join(err, other)
		}), crash)
	})
	if !errors.Is(err, crash) || storedTexts(t, l) != 3 {
		t.Fatalf("the crash was not staged: %v", err)
	}
	check(t, l.Close())
	l = open(t, dir)
	defer l.Close()
	if d, err := l.GetWithText(1); err != nil || d.Text.Text != "first" || storedTexts(t, l) != 1 {
		t.Errorf("got %+v, %v, and %d texts", d.Text, err, storedTexts(t, l))
	}
}

func storedTexts(t failer, l *Library) (n int) {
	check(t, l.content.view(func(tx *bolt.Tx) error {
		n = len(keysFrom(tx.Bucket(textsBucket), nil))
		return nil
	}))
	return n
}

func TestASecondOpenIsRefused(t *testing.T) {
	t.Parallel()
	l := fresh(t)
	if _, err := Open(l.Dir()); !errors.Is(err, ErrBusy) {
		t.Errorf("Open: %v", err)
	}
	if _, err := Restore(l.Dir()); !errors.Is(err, ErrBusy) {
		t.Errorf("Restore: %v", err)
	}
}

func TestANewerFormatIsRefused(t *testing.T) {
	dir := t.TempDir()
	l := open(t, dir)
	check(t, l.records.update(func(tx *bolt.Tx) error { return put(tx.Bucket(metaBucket), versionKey, FormatVersion+1) }))
	crash(t, l)
	if _, err := Open(dir); !errors.Is(err, ErrNewerFormat) {
		t.Errorf("Open: %v", err)
	}
	if _, err := Restore(dir); !errors.Is(err, ErrNewerFormat) {
		t.Errorf("Restore: %v", err)
	}
}

func TestOnlyTheOwnerCanReadALibrary(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	made := t.TempDir()
	check(t, os.Chmod(made, 0o755))
	for _, dir := range []string{made, filepath.Join(t.TempDir(), "new", "library")} {
		check(t, open(t, dir).Close())
		for _, name := range []string{"", recordsFile, contentFile} {
			if info, err := os.Stat(filepath.Join(dir, name)); err != nil || info.Mode().Perm()&0o077 != 0 {
				t.Errorf("%s/%s: %v, %v", dir, name, info.Mode(), err)
			}
		}
	}
}

func TestAnOutlineIsReadFromItsEntry(t *testing.T) {
	l := fresh(t)
	putOne(t, l, item("/no/a", "one", "bees"))
	decide(t, l, 1, Rejected, "bees")
	check(t, l.Edit([]ID{1}, func(d *Document) {
		d.Added, d.Warnings, d.Missing, d.Reviewed, d.Year = 7, []string{"a page is unread"}, true, true, 1999
	}))
	e, err := l.Entry(1)
	outlines, failure := l.Outlines(1, 1)
	if want := []*Outline{e.Outline()}; errors.Join(err, failure) != nil || !reflect.DeepEqual(outlines, want) {
		t.Errorf("got %+v, want %+v: %v, %v", outlines, *want[0], err, failure)
	}
}

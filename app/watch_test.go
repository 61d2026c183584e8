package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"catchword/library"
)

// watching runs a watcher's rounds by hand.
type watching struct {
	*office
	watcher *watcher
	failed  []string
}

func watch(o *office) *watching {
	check(o, errors.Join(os.MkdirAll(o.dir, 0o700), o.WatchFolder(o.dir)))
	w := &watching{office: o}
	w.restart()
	o.Cleanup(func() { check(o, w.watcher.events.close()) })
	return w
}

func (w *watching) restart() {
	if w.watcher != nil {
		check(w, w.watcher.events.close())
	}
	w.watcher = w.newWatcher(func(batch []Imported, _ ImportProgress) {
		for _, doc := range batch {
			if doc.Err != nil {
				w.failed = append(w.failed, filepath.Base(doc.Path))
			}
		}
	})
}

// reaches waits for the library to be as described, and to stay so. After the
// first scan, only events can bring that about.
func (w *watching) reaches(want ...string) {
	w.Helper()
	var got []string
	for deadline, steady := time.Now().Add(30*time.Second), 0; steady < 5; time.Sleep(5 * time.Millisecond) {
		check(w, w.watcher.round(w.Context()))
		if w.watcher.rounds%scanRounds == 0 {
			w.watcher.rounds++
		}
		got = nil
		for _, e := range entriesOf(list(w, w.Shelf(), View{Order: Oldest})) {
			name := filepath.ToSlash(strings.TrimPrefix(e.Source.Path, w.dir))
			got = append(got, fmt.Sprintf("%d%s%s%s", e.ID, name, e.Preview, map[bool]string{true: " missing"}[e.Missing]))
		}
		if steady++; !slices.Equal(got, want) {
			if steady = 0; time.Now().After(deadline) {
				w.Fatalf("\n got %q\nwant %q", got, want)
			}
		}
	}
}

func (w *watching) move(from, to string) {
	check(w, os.Rename(filepath.Join(w.dir, from), filepath.Join(w.dir, to)))
}

func TestAWatchedFileKeepsItsDocument(t *testing.T) {
	o := newOffice(t)
	o.write("old/deep/a.txt", "A title\n\nSome text. Offer: one")
	w := watch(o)
	w.reaches("1/old/deep/a.txt[one]")
	w.move("old", "new")
	w.reaches("1/new/deep/a.txt[one]")
	w.move("new", "old")
	w.reaches("1/old/deep/a.txt[one]")
	w.move("old", "new")
	w.reaches("1/new/deep/a.txt[one]")
	o.write("new/deep/a.txt.tmp", "A title\n\nSome text. Offer: two")
	o.write(".hidden/b.txt", "Offer: hidden")
	o.write("records.jsonl", `{"title": "A corpus"}`)
	w.move("new/deep/a.txt.tmp", "new/deep/a.txt")
	w.reaches("1/new/deep/a.txt[two]")
	o.write("new/deep/a.txt", "A title\n\nSome text. Offer: three")
	w.move("new/deep/a.txt", "a.txt")
	w.restart()
	w.reaches("1/a.txt[three]")
	w.move("a.txt", "../away.txt")
	w.reaches("1/a.txt[three] missing")
	o.write("new/a.txt", "A title\n\nQuite other words. Offer: four")
	w.reaches("1/a.txt[three] missing", "2/new/a.txt[four]")
	w.move("../away.txt", "a.txt")
	w.reaches("1/a.txt[three]", "2/new/a.txt[four]")
	check(t, o.UnwatchFolder(o.dir))
	o.write("late.txt", "Offer: late")
	w.reaches("1/a.txt[three]", "2/new/a.txt[four]")
}

func TestAHalfWrittenFileIsReadWhenItIsWhole(t *testing.T) {
	o := newOffice(t)
	w := watch(o)
	w.watcher.grace = 1 << 20
	pdf, err := os.ReadFile("testdata/solar.pdf")
	check(t, err)
	o.write("a.pdf", string(pdf[:len(pdf)/3]))
	o.write("b.txt", "Offer: one")
	w.reaches("1/b.txt[one]")
	o.write("a.pdf", string(pdf))
	o.write("b.txt", "Offer: one; two")
	o.write("broken.pdf", string(pdf[:100]))
	w.reaches("1/b.txt[one two]", "2/a.pdf[]")
	o.write("copy.txt", "Offer: one; t")
	w.reaches("1/b.txt[one two]", "2/a.pdf[]", "3/copy.txt[one t]")
	o.write("copy.txt", "Offer: one; two")
	w.watcher.grace = 0
	if w.reaches("1/b.txt[one two]", "2/a.pdf[]"); !slices.Equal(w.failed, []string{"broken.pdf"}) {
		t.Errorf("reported as broken: %q", w.failed)
	}
}

func TestARemovedDocumentComesBackOnlyWhenAskedFor(t *testing.T) {
	o := newOffice(t)
	o.write("a.txt", "Offer: one")
	w := watch(o)
	w.reaches("1/a.txt[one]")
	check(t, o.Remove([]library.ID{1}))
	w.restart()
	w.reaches()
	o.write("a.txt", "Offer: edited")
	o.write("mark.txt", "Offer: mark")
	w.reaches("2/mark.txt[mark]")
	w.move("a.txt", "b.txt")
	o.write("mark.txt", "Offer: moved")
	w.reaches("2/mark.txt[moved]")
	o.write("a.txt", "Offer: another")
	w.reaches("2/mark.txt[moved]", "3/a.txt[another]")
	importPaths(t, o.Desk, filepath.Join(o.dir, "b.txt"))
	o.write("b.txt", "Offer: again")
	w.reaches("2/mark.txt[moved]", "3/a.txt[another]", "4/b.txt[again]")
}

func TestPathsAreTheCallers(t *testing.T) {
	o := newOffice(t)
	file := o.write("in/deep/a.txt", solar)
	o.write("in/c.jsonl", `{"title": "No id"}`)
	o.Engine.Caller.Dir = filepath.Join(o.dir, "in")
	var got []string
	for _, doc := range importPaths(t, o.Desk, "./deep", "../in/deep/a.txt", "./deep/a.txt", "c.jsonl", "absent", "") {
		got = append(got, fmt.Sprint(filepath.ToSlash(doc.Name), ":", doc.ID))
	}
	want := []string{"deep/a.txt:1", "../in/deep/a.txt:1", "./deep/a.txt:1", "c.jsonl: record c.jsonl:1:2", "absent:0", ":0"}
	if id, err := o.Resolve("deep/a.txt"); !slices.Equal(got, want) || err != nil || get(t, o.Desk, id).Source.Path != file {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestARemovedSampleLeavesNoFile(t *testing.T) {
	desk := newDesk(t)
	samples, err := desk.WriteSamples()
	check(t, err)
	check(t, os.WriteFile(samples[1], []byte("Edited"), 0o600))
	importPaths(t, desk, samples[:3]...)
	check(t, desk.Remove([]library.ID{1, 2}))
	for i, gone := range []bool{true, false, false} {
		if _, err := os.Stat(samples[i]); (err != nil) != gone {
			t.Errorf("%s: %v", samples[i], err)
		}
	}
}

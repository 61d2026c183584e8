package app

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"catchword/core/method"
	"catchword/core/read"
	"catchword/core/worker"
	"catchword/library"
)

const (
	solar = "Solar panels on farms\n\nSolar panels shade crops. Farmers sell power from solar panels, and crop yields hold.\n"
	bread = "Sourdough bread\n\nSourdough bread needs wild yeast. Bakers feed the wild yeast with rye flour.\n"
)

func TestMain(m *testing.M) {
	worker.Main()
	_ = flag.Set("rapid.seed", "1") // The command line, which is parsed later, can ask for another.
	m.Run()
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newEngine(t testing.TB) *Engine {
	engine := NewEngine()
	engine.DefaultMethod = method.Quick
	t.Cleanup(func() { check(t, engine.Close()) })
	return engine
}

// newDesk returns an empty library that must be sound when the test ends.
func newDesk(t testing.TB) *Desk {
	opened, err := library.Open(t.TempDir())
	check(t, err)
	desk := &Desk{Library: opened, Engine: newEngine(t)}
	t.Cleanup(func() { check(t, errors.Join(desk.Library.Check(), desk.Library.Close())) })
	return desk
}

// reopen starts a desk afresh on its closed library.
func reopen(t testing.TB, desk *Desk) {
	opened, err := library.Open(desk.Library.Dir())
	check(t, err)
	*desk = Desk{Library: opened, Engine: desk.Engine}
}

func write(t testing.TB, dir, name, text string) string {
	path := filepath.Join(dir, name)
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func importWith(t testing.TB, desk *Desk, options ImportOptions) (results []Imported) {
	t.Helper()
	options.Report = func(batch []Imported, _ ImportProgress) { results = append(results, batch...) }
	_, err := desk.Import(t.Context(), options)
	check(t, err)
	return results
}

func importPaths(t testing.TB, desk *Desk, paths ...string) []Imported {
	t.Helper()
	return importWith(t, desk, ImportOptions{Paths: paths})
}

func get(t testing.TB, desk *Desk, id library.ID) *library.Document {
	t.Helper()
	doc, err := desk.Library.Get(id)
	check(t, err)
	return &doc
}

func list(t testing.TB, shelf *Shelf, view View) Listing {
	t.Helper()
	listing, _, err := shelf.List(t.Context(), view, 0)
	check(t, err)
	return listing
}

func revisit(t *testing.T, desk *Desk) []library.Source {
	shelf := desk.Shelf()
	list(t, shelf, View{})
	changed, err := desk.Revisit(t.Context(), shelf.Files())
	check(t, err)
	return changed
}

func TestTheOrderOfImportsDoesNotChangeSuggestions(t *testing.T) {
	dir := t.TempDir()
	a, b := write(t, dir, "a.txt", solar), write(t, dir, "b.txt", bread)
	forward, backward := newDesk(t), newDesk(t)
	forward.Engine.Jobs, backward.Engine.Jobs = 1, 1
	importPaths(t, forward, a, b)
	importPaths(t, backward, b, a)
	for id := library.ID(1); id <= 2; id++ {
		if one, other := get(t, forward, id).Offers, get(t, backward, 3-id).Offers; len(one.Suggestions) == 0 || !reflect.DeepEqual(one, other) {
			t.Errorf("%v differs from %v", one, other)
		}
	}
}

func TestBrokenFilesDoNotStopABatch(t *testing.T) {
	dir, desk := t.TempDir(), newDesk(t)
	good, err := os.ReadFile("testdata/solar.pdf")
	check(t, err)
	other, err := os.ReadFile("testdata/bread.pdf")
	check(t, err)
	write(t, dir, "1.pdf", string(good))
	write(t, dir, "2.pdf", string(good[:len(good)/3]))
	write(t, dir, "3.txt", "")
	write(t, dir, "4.txt", "\x00\x01\x02\xff\x00\x00\x07\x00\x90\x00\x00\x00\x03")
	write(t, dir, "5.pdf", string(other))
	write(t, dir, ".hidden.txt", bread)
	results := importPaths(t, desk, dir, filepath.Join(dir, "gone.txt"))
	for i, want := range []error{nil, read.ErrDamaged, read.ErrEmpty, read.ErrNotText, nil, os.ErrNotExist} {
		if !errors.Is(results[i].Err, want) {
			t.Errorf("%s: got %v, want %v", results[i].Name, results[i].Err, want)
		}
	}
	if ids, _ := desk.Library.IDs(); len(ids) != 2 || len(results) != 6 {
		t.Errorf("%d results, and documents %v", len(results), ids)
	}
}

func TestDecisionsOutliveChangesToTheFile(t *testing.T) {
	drive, desk := filepath.Join(t.TempDir(), "drive"), newDesk(t)
	check(t, os.Mkdir(drive, 0o700))
	path := write(t, drive, "a.txt", solar)
	id := importPaths(t, desk, path)[0].ID
	tagged, err := desk.Tag(id, []string{"agrivoltaics"}, []string{"solar panels"})
	check(t, err)
	expect := func(when string, missing bool) {
		t.Helper()
		ids, _ := desk.Library.IDs()
		if doc := get(t, desk, id); len(ids) != 1 || doc.Missing != missing || len(doc.Decisions) != 2 || !slices.Equal(doc.Decisions, tagged.Decisions) {
			t.Fatalf("%s: documents %v, and %+v", when, ids, doc.Entry)
		}
	}

	write(t, drive, "a.txt", solar+"\nA note on battery storage, since battery storage matters.\n")
	if changed := revisit(t, desk); len(changed) != 1 || importPaths(t, desk, changed[0].Path)[0].Outcome != library.Updated {
		t.Fatalf("changed: %v", changed)
	}
	expect("edited", false)
	if found, _, err := desk.Library.Search(t.Context(), library.Query{Text: "battery"}); err != nil || len(found) != 1 {
		t.Errorf("the new text is not found: %v", err)
	}

	check(t, os.Rename(drive, drive+"-unplugged"))
	revisit(t, desk)
	expect("unplugged", true)
	check(t, os.Rename(drive+"-unplugged", drive))
	revisit(t, desk)
	expect("plugged in", false)

	moved := filepath.Join(drive, "moved.txt")
	check(t, os.Rename(path, moved))
	revisit(t, desk)
	importPaths(t, desk, drive)
	expect("moved", false)
	if found, err := desk.Resolve(moved); err != nil || found != id {
		t.Errorf("at the new path: %d, %v", found, err)
	}
}

func TestCopiesAreOneDocumentUntilTheyDiffer(t *testing.T) {
	for _, edited := range []string{"b.txt", "a.txt"} {
		dir, desk := t.TempDir(), newDesk(t)
		importPaths(t, desk, write(t, dir, "b.txt", solar), write(t, dir, "a.txt", solar))
		if ids, _ := desk.Library.IDs(); len(ids) != 1 {
			t.Fatalf("copies are documents %v", ids)
		}
		_, err := desk.Tag(1, []string{"mine"}, nil)
		check(t, err)
		path := write(t, dir, edited, bread)
		importPaths(t, desk, dir)
		id, err := desk.Resolve(path)
		check(t, err)
		if doc, other := get(t, desk, id), get(t, desk, 3-id); len(doc.Decisions) != 1 || doc.Title != "Sourdough bread" || other.Title != "Solar panels on farms" {
			t.Errorf("%s edited: %+v and %+v", edited, doc.Entry, other.Entry)
		}
	}
}

func TestRecordsWithOneTitleAreTwoDocuments(t *testing.T) {
	desk := newDesk(t)
	corpus := write(t, t.TempDir(), "c.jsonl", `{"id":"a","title":"Annual report"}`+"\n"+`{"id":"b","title":"Annual report"}`+"\n")
	results := append(importPaths(t, desk, corpus), importPaths(t, desk, corpus)...)
	for i, want := range []library.Stored{{ID: 1, Outcome: library.New}, {ID: 2, Outcome: library.New}, {ID: 1}, {ID: 2}} {
		if !reflect.DeepEqual(results[i].Stored, want) {
			t.Errorf("result %d: %+v", i, results[i])
		}
	}
}

func TestARecordWithoutAnIDIsNotKnownByItsLine(t *testing.T) {
	desk, dir := newDesk(t), t.TempDir()
	importPaths(t, desk, write(t, dir, "c.jsonl", `{"title":"Bees"}`))
	results := importPaths(t, desk, write(t, dir, "c.jsonl", `{"title":"Ants"}`+"\n"+`{"title":"Bees"}`))
	if results[0].ID != 2 || results[1].ID != 1 || results[1].Outcome != library.Unchanged {
		t.Errorf("got %+v", results)
	}
}

func TestReviewedRecordsBringTheirDecisions(t *testing.T) {
	desk := newDesk(t)
	options := ImportOptions{Reviewed: true, Paths: []string{write(t, t.TempDir(), "c.jsonl",
		`{"id":"1","lang":"en","text":"Solar panels shade crops. Solar panels age.","keyphrases":["solar panels","Anemia, Sickle Cell"]}
{"id":"2","title":"Bees","keyphrases":["Bees"],"subjects":["urn:bees"]}
{"id":"3","title":"Wasps","subjects":["urn:a","urn:b"]}
{"id":"4","title":"Untagged"}`)}}
	importWith(t, desk, options)
	_, err := desk.Tag(2, nil, []string{"bees"})
	check(t, err)
	importWith(t, desk, options)
	for id, want := range map[library.ID]string{
		1: "true solar panels/accepted/ Anemia, Sickle Cell/added/",
		2: "true bees/rejected/urn:bees",
		3: "true urn:a/added/urn:a urn:b/added/urn:b",
		4: "false",
	} {
		doc := get(t, desk, id)
		got := fmt.Sprint(doc.Reviewed)
		for _, d := range doc.Decisions {
			got += fmt.Sprintf(" %s/%s/%s", d.Phrase, d.State, d.URI)
		}
		if got != want {
			t.Errorf("record %d: got %s, want %s", id, got, want)
		}
	}
}

func TestAStyleStaysUntilAnotherIsAskedFor(t *testing.T) {
	desk, path := newDesk(t), write(t, t.TempDir(), "a.txt", solar)
	for _, c := range []struct {
		ask, want method.Style
		outcome   library.Outcome
	}{{method.Index, method.Index, library.New}, {"", method.Index, library.Unchanged}, {method.Tags, method.Tags, library.Updated}} {
		result := importWith(t, desk, ImportOptions{Paths: []string{path}, Style: c.ask})[0]
		if style := get(t, desk, 1).Style; result.Outcome != c.outcome || style != string(c.want) {
			t.Errorf("asked for %q: outcome %d, style %s", c.ask, result.Outcome, style)
		}
	}
}

// extractorFunc stands in for the methods.
type extractorFunc func(context.Context, *read.Document, method.Request) (method.Result, error)

func (f extractorFunc) Extract(ctx context.Context, doc *read.Document, req method.Request) (method.Result, error) {
	return f(ctx, doc, req)
}

// namingItself makes each method suggest its own name, after a call of before.
func namingItself(before func(context.Context, *read.Document, method.Request)) func() Extractor {
	return func() Extractor {
		return extractorFunc(func(ctx context.Context, doc *read.Document, req method.Request) (method.Result, error) {
			before(ctx, doc, req)
			return method.Result{Lang: "en", Keyphrases: []method.Keyphrase{{Phrase: req.Method}}}, ctx.Err()
		})
	}
}

func TestABetterMethodReplacesUnreviewedPhrasesAndResumes(t *testing.T) {
	dir, desk := t.TempDir(), newDesk(t)
	for i := range 4 {
		write(t, dir, fmt.Sprint(i, ".txt"), fmt.Sprint("Document ", i+1))
	}
	phrases := func() (all []string) {
		for id := library.ID(1); id <= 4; id++ {
			all = append(all, get(t, desk, id).Offers.Suggestions[0].Phrase)
		}
		return all
	}
	desk.Engine.Jobs, desk.Engine.DefaultMethod = 1, "slow"
	desk.Engine.NewExtractor = namingItself(func(ctx context.Context, doc *read.Document, req method.Request) {
		if req.Method == "slow" && doc.Text != "Document 1" {
			<-ctx.Done()
		}
	})
	importPaths(t, desk, dir)
	if got := strings.Join(phrases(), " "); got != "quick quick quick quick" {
		t.Fatalf("after the import: %s", got)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	err := desk.Refine(ctx, func(_ []Refined, done, _ int) {
		if done > 0 {
			interrupt()
		}
	})
	if got := strings.Join(phrases(), " "); !errors.Is(err, context.Canceled) || got != "slow quick quick quick" {
		t.Fatalf("interrupted: %s, %v", got, err)
	}

	check(t, errors.Join(second(desk.MarkReviewed([]library.ID{2}, true)), desk.Library.Close()))
	reopen(t, desk)
	desk.Engine.NewExtractor = namingItself(func(_ context.Context, doc *read.Document, _ method.Request) {
		if doc.Text == "Document 3" {
			panic("a fault")
		}
	})
	failures := 0
	check(t, desk.Refine(t.Context(), func(batch []Refined, _, _ int) {
		failures += len(slices.DeleteFunc(batch, func(r Refined) bool { return r.Err == nil }))
	}))
	pending, _ := desk.Library.Pending()
	if got := strings.Join(phrases(), " "); got != "slow quick quick slow" || failures != 1 || len(pending) > 0 {
		t.Errorf("resumed: %s, %d failures, pending %v", got, failures, pending)
	}
}

func TestAHugeTextCanBeCancelled(t *testing.T) {
	desk := newDesk(t)
	path := write(t, t.TempDir(), "big.txt", strings.Repeat(solar+"\n", 11<<20/len(solar)))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var stopped error
	desk.Engine.NewExtractor = func() Extractor {
		return extractorFunc(func(ctx context.Context, doc *read.Document, req method.Request) (result method.Result, _ error) {
			cancel()
			result, stopped = method.NewExtractor().Extract(ctx, doc, req)
			return result, stopped
		})
	}
	done, err := desk.Import(ctx, ImportOptions{Paths: []string{path}})
	if ids, _ := desk.Library.IDs(); !errors.Is(err, context.Canceled) || !errors.Is(stopped, context.Canceled) || done.Done() > 0 || len(ids) > 0 {
		t.Errorf("import: %v; extraction: %v; %+v; documents %v", err, stopped, done, ids)
	}
}

func TestASlowFileGivesUpItsTurn(t *testing.T) {
	dir, desk, overtaken := t.TempDir(), newDesk(t), make(chan struct{})
	desk.Engine.Jobs = 2
	desk.Engine.NewExtractor = namingItself(func(_ context.Context, doc *read.Document, _ method.Request) {
		if doc.Text == "slow" {
			<-overtaken
		}
	})
	var order []string
	_, err := desk.Import(t.Context(), ImportOptions{
		Paths: []string{write(t, dir, "a.txt", "slow"), write(t, dir, "b.txt", "fast")}, Patience: time.Millisecond,
		Report: func(batch []Imported, _ ImportProgress) {
			for _, doc := range batch {
				if order = append(order, filepath.Base(doc.Path)); len(order) == 1 {
					close(overtaken)
				}
			}
		},
	})
	if err != nil || !slices.Equal(order, []string{"b.txt", "a.txt"}) {
		t.Errorf("got %v, %v", order, err)
	}
}

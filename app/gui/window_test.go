//go:build !headless

package gui

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/core/method"
	"catchword/core/read"
	"catchword/core/worker"
	"catchword/library"
	"catchword/widgets"
)

const (
	solar = "Solar panels on farms\n\nSolar panels shade crops. Farmers sell power from solar panels.\n\nKeywords: agrivoltaics\n"
	bread = "Sourdough bread\n\nSourdough bread needs wild yeast. Bakers feed the wild yeast with rye flour.\n"
)

func TestMain(m *testing.M) {
	worker.Main()
	m.Run()
}

// user works a window on Fyne's test driver. The test's goroutine is the UI thread.
type user struct {
	*testing.T
	*Window
	events chan func()
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, name, text string) string {
	path := filepath.Join(t.TempDir(), name)
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func quickEngine() *app.Engine {
	engine := app.NewEngine()
	engine.DefaultMethod = method.Quick
	return engine
}

func launch(t *testing.T, engine *app.Engine, dir string, paths ...string) *user {
	application := test.NewTempApp(t)
	u := &user{T: t, events: make(chan func(), 10000)}
	u.Window = newWindow(application, application.NewWindow(""), engine, dir, func(fn func()) { u.events <- fn })
	u.reopen(paths, func() error { return nil })
	t.Cleanup(func() { _ = u.shutDown() })
	return u
}

func (u *user) until(what string, done func() bool) {
	u.Helper()
	for timeout := time.After(30 * time.Second); !done(); {
		select {
		case event := <-u.events:
			event()
		case <-timeout:
			u.Fatalf("still waiting for %s, and the screen says %q", what, u.texts())
		}
	}
}

func (u *user) visible() (objects []fyne.CanvasObject) {
	var walk func(fyne.CanvasObject)
	walk = func(o fyne.CanvasObject) {
		if !o.Visible() {
			return
		}
		objects = append(objects, o)
		var children []fyne.CanvasObject
		if c, ok := o.(*fyne.Container); ok {
			children = c.Objects
		} else if w, ok := o.(fyne.Widget); ok {
			children = test.WidgetRenderer(w).Objects()
		}
		for _, child := range children {
			walk(child)
		}
	}
	for _, root := range append(u.native.Canvas().Overlays().List(), u.screen) {
		walk(root)
	}
	return objects
}

func (u *user) texts() (texts []string) {
	for _, o := range u.visible() {
		switch o := o.(type) {
		case *widgets.Label:
			texts = append(texts, o.Text())
		case *widget.RichText:
			texts = append(texts, o.String())
		}
	}
	return texts
}

func (u *user) sees(parts ...string) {
	u.Helper()
	for _, part := range parts {
		u.until(part, func() bool {
			return slices.ContainsFunc(u.texts(), func(text string) bool { return strings.Contains(text, part) })
		})
	}
}

func (u *user) clicks(label string) {
	u.Helper()
	u.sees(label)
	for _, o := range u.visible() {
		if b, ok := o.(*widget.Button); ok && b.Text == label {
			b.OnTapped()
			return
		}
	}
	u.Fatalf("no button says %q", label)
}

// types sends letters, and Enter for a line break, to the focused field or else to the window.
func (u *user) types(text string) {
	for _, r := range text {
		onRune, onKey := u.typedRune, u.typedKey
		if field := u.native.Canvas().Focused(); field != nil {
			onRune, onKey = field.TypedRune, field.TypedKey
		}
		if r == '\n' {
			onKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
		} else {
			onRune(r)
		}
	}
}

// leaves closes the window, and describes a document as it is stored.
func (u *user) leaves(ids ...library.ID) (verdicts []string) {
	check(u.T, u.shutDown())
	opened, err := library.Open(u.dir)
	check(u.T, err)
	defer opened.Close()
	for _, id := range ids {
		doc, err := opened.Get(id)
		check(u.T, err)
		verdict := map[bool]string{true: "reviewed", false: "inbox"}[doc.Reviewed]
		for _, d := range doc.Decisions {
			verdict += "|" + d.Phrase + ":" + string(d.State)
		}
		verdicts = append(verdicts, verdict)
	}
	return verdicts
}

func TestFirstStartOffersSamples(t *testing.T) {
	u := launch(t, quickEngine(), t.TempDir())
	u.clicks("Try the samples")
	u.sees("5 documents", "Romanian", "author’s own", "wild bees")
	u.types("/PADURI")
	u.sees("1 document", "4-paduri.md")
	u.types("xx")
	u.sees("Nothing found")
}

func TestDroppedFilesAndFoldersAreImported(t *testing.T) {
	u := launch(t, quickEngine(), t.TempDir())
	u.sees("Drop files or folders here")
	u.importURIs(storage.NewFileURI(write(t, "50% #1 é.txt", solar)), storage.NewFileURI(filepath.Dir(write(t, "b.txt", bread))))
	u.sees("50% #1 é.txt", "2 added")
}

func TestReviewByKeyboard(t *testing.T) {
	u := launch(t, quickEngine(), t.TempDir(), write(t, "a.txt", solar), write(t, "b.txt", bread))
	u.sees("2 documents", "agrivoltaics")
	u.types("ra" + "tFarm energy\n" + "e law\n")
	u.types("tSolar Panels\n" + "d")
	u.types("r") // The second document is still on its way.
	u.sees("b.txt")
	rejected := u.review.phrases.tags[0].Phrase
	u.types("a")
	u.review.revert(u.review.history.Undo())
	want := []string{"reviewed|agrivoltaics:rejected|Solar Panels:accepted|Farm energy law:added", "inbox|" + rejected + ":rejected"}
	if got := u.leaves(1, 2); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEnterAcceptsTheRecommendedAndUndoGoesBack(t *testing.T) {
	u := launch(t, quickEngine(), t.TempDir(), write(t, "a.txt", solar), write(t, "b.txt", bread))
	u.sees("2 documents", "agrivoltaics")
	u.documents.goTo(app.View{Status: app.Inbox})
	u.types("\n\n")
	u.sees("All reviewed", "2 of 2 reviewed")
	u.review.revert(u.review.history.Undo())
	u.review.revert(u.review.history.Undo())
	u.sees("a.txt", "0 of 2 reviewed")
	u.review.revert(u.review.history.Redo())
	if got := u.leaves(1, 2); !strings.HasPrefix(got[0], "reviewed|agrivoltaics:accepted|solar panels:accepted") || got[1] != "inbox" {
		t.Errorf("got %q", got)
	}
}

func TestAProtectedFileIsStoredOnlyAfterANotice(t *testing.T) {
	u := launch(t, quickEngine(), t.TempDir(), "../testdata/locked-sesame.pdf", write(t, "empty.txt", ""))
	u.sees("its text will be stored in your library, unencrypted")
	u.types("wrong\n")
	u.sees("That password does not fit")
	if ids, err := u.desk.Library.IDs(); err != nil || len(ids) > 0 {
		t.Fatalf("stored %v, %v", ids, err)
	}
	u.types("sesame\n")
	u.sees("password-protected", "solar panels")
	u.clicks("1 could not be read")
	u.sees("empty.txt", "The file has no text.")
}

func TestMissingFilesAndWarningsNeedAttention(t *testing.T) {
	path := write(t, "a.txt", solar)
	u := launch(t, quickEngine(), t.TempDir(), path, write(t, "b.txt", bread))
	u.sees("2 documents", "agrivoltaics")
	u.types("a")
	check(t, errors.Join(os.Remove(path), u.desk.Library.Edit([]library.ID{2}, func(d *library.Document) { d.Warnings = []string{"page 3 is unread"} })))
	u.until("the first look at the files", func() bool { return !u.imports.revisiting })
	u.imports.revisit()
	u.sees("The file is missing. Its tags are kept", "1 tag")
	u.documents.goTo(app.View{Status: app.NeedsAttention})
	u.until("the list", func() bool { return u.documents.listing.View.Status == app.NeedsAttention })
	u.sees("2 documents")
	u.review.askToRemove()
	u.clicks("Remove")
	u.sees("Page 3 is unread.", "1 document")
}

// gated holds each method but quick until its gate opens, and suggests the method's name.
type gated chan struct{}

func (g gated) Extract(ctx context.Context, doc *read.Document, req method.Request) (method.Result, error) {
	if req.Method != method.Quick || doc.Text == "slow" {
		select {
		case <-g:
		case <-ctx.Done():
		}
	}
	return method.Result{Lang: "en", Keyphrases: []method.Keyphrase{{Phrase: "kept"}, {Phrase: "by " + req.Method}}}, ctx.Err()
}

func (g gated) engine() *app.Engine {
	engine := app.NewEngine()
	engine.DefaultMethod, engine.NewExtractor = "better", func() app.Extractor { return g }
	return engine
}

func TestQuickPhrasesShowAtOnceAndBetterOnesFollowAfterARestart(t *testing.T) {
	gate, dir := make(gated), t.TempDir()
	u := launch(t, gate.engine(), dir, write(t, "a.txt", bread))
	u.sees("by quick", "improving…", "Improving phrases: 0 of 1")
	u.types("a")
	u.imports.add([]string{write(t, "b.txt", "Another text")}, "")
	u.sees("b.txt", "Improving phrases: 0 of 2")
	u.leaves()

	u = launch(t, gate.engine(), dir)
	u.sees("2 documents")
	u.review.open(1)
	u.sees("a.txt", "by quick")
	close(gate)
	u.until("the better phrases", func() bool { return u.review.phrases.tags[1].Phrase == "by better" })
	if got := u.leaves(1); got[0] != "inbox|kept:accepted" {
		t.Errorf("got %q", got)
	}
}

func TestStopEndsAnImportAndKeepsWhatIsDone(t *testing.T) {
	u := launch(t, make(gated).engine(), t.TempDir(), write(t, "a.txt", bread), write(t, "b.txt", "slow"))
	u.sees("Importing: 1 of 2", "by quick")
	u.clicks("Stop")
	u.sees("Import stopped · 1 added", "1 document")
}

func TestTheDeepMethodFollowsQuickAndSettingsNameItsDevice(t *testing.T) {
	engine := app.NewEngine()
	engine.DefaultMethod = method.Deep
	u := launch(t, engine, t.TempDir(), write(t, "a.txt", solar))
	u.until("the deep method", func() bool { return u.desk != nil && u.review.doc != nil && u.review.doc.Method == method.Deep })
	u.showSettings()
	u.sees("In use: CPU")
}

func TestABusyOrDamagedLibraryOffersAWayOn(t *testing.T) {
	dir := t.TempDir()
	u := launch(t, quickEngine(), dir, write(t, "a.txt", solar))
	u.sees("agrivoltaics")
	u.types("a")
	first := u
	u = launch(t, quickEngine(), dir)
	u.sees("The library is in use")
	first.leaves()
	check(t, os.Truncate(filepath.Join(dir, "records.db"), 9000))
	u.clicks("Try again")
	u.sees("The library is damaged")
	u.clicks("Restore")
	u.sees("1 document is back", "1 tag")
}

//go:build !headless

package gui

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2/storage"

	"catchword/app"
	"catchword/core/method"
	"catchword/core/read"
	"catchword/library"
)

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
	u.dropped(storage.NewFileURI(write(t, "50% #1 é.txt", solar)), storage.NewFileURI(filepath.Dir(write(t, "b.txt", bread))))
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
	u.presses("ctrl+z")
	u.sees("Undone: a decision")
	u.expects(u.leaves(1, 2), "reviewed|agrivoltaics:rejected|Solar Panels:accepted|Farm energy law:added", "inbox|"+rejected+":rejected")
}

func TestEnterAcceptsTheRecommendedAndUndoGoesBack(t *testing.T) {
	u := launch(t, quickEngine(), t.TempDir(), write(t, "a.txt", solar), write(t, "b.txt", bread))
	u.sees("2 documents", "agrivoltaics")
	u.documents.goTo(app.View{Status: app.Inbox})
	u.types("\n\n")
	u.sees("All reviewed")
	u.hasReviewed(2, 2)
	u.presses("ctrl+z")
	u.presses("ctrl+z")
	u.hasReviewed(0, 2)
	u.sees("a.txt")
	u.presses("ctrl+y")
	u.hasReviewed(1, 2)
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
	u.clicks("Skip")
	u.clicks("2 could not be read")
	u.clicks("Enter the password…")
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
	u.askToRemove(u.chosen())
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

func TestADroppedFileOvertakesALongImportButNeverTakesTheUserAway(t *testing.T) {
	gate := make(gated)
	u := launch(t, gate.engine(), t.TempDir(), write(t, "slow.txt", "slow"))
	u.sees("Reading your documents…")
	u.dropped(storage.NewFileURI(write(t, "a.txt", bread)))
	u.sees("a.txt", "by quick", "Importing: 0 of 1")
	u.types("a")
	close(gate)
	u.sees("2 documents")
	if u.settles(); u.review.doc.Title != "Sourdough bread" {
		t.Errorf("the window went to %s", u.review.doc.Source.Path)
	}
}

func TestTheDeepMethodFollowsQuickAndSettingsNameItsDevice(t *testing.T) {
	engine := app.NewEngine()
	engine.DefaultMethod = method.Deep
	u := launch(t, engine, t.TempDir(), write(t, "a.txt", solar))
	u.until("the deep method", func() bool { return u.desk != nil && u.review.doc != nil && u.review.doc.Method == method.Deep })
	u.showSettings()
	u.sees("In use: CPU")
}

func TestALibraryOfANewerVersionSaysSo(t *testing.T) {
	u := launch(t, quickEngine(), t.TempDir())
	u.settles()
	u.leaveLibrary()
	u.showFailure(fmt.Errorf("format 9: %w", library.ErrNewerFormat), nil)
	u.sees("Update Catchword to open it.")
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
	u.clicks("Choose a backup…")
	u.sees("automatic")
	u.presses("Escape")
	u.clicks("Restore")
	u.sees("1 document is back", "1 tag")
}

func TestALockedFileDoesNotTakeTheKeysOfSomeoneAtWork(t *testing.T) {
	gate := make(gated)
	u := launch(t, gate.engine(), t.TempDir(), write(t, "a.txt", bread), write(t, "b.txt", "slow"), "../testdata/locked-sesame.pdf")
	u.sees("by quick")
	u.types("a")
	u.sees("1 tag")
	close(gate)
	if u.sees("2 added", "1 file needs a password"); len(u.dialogs) > 0 {
		t.Fatal("a dialog has opened")
	}
	u.clicks("1 file needs a password")
	u.sees("Enter the password…")
}

func TestTheStyleIsChosenFirstAndCopiedFilesArePasted(t *testing.T) {
	u := launch(t, quickEngine(), t.TempDir())
	u.clicks(styleName(method.Author))
	u.clicks(styleName(method.Index))
	u.sees("Undo")
	address := url.URL{Scheme: "file", Path: write(t, "50% é.txt", solar)}
	u.app.Clipboard().SetContent(address.String() + "\r\n\"" + write(t, "b.txt", bread) + "\"\n")
	u.presses("ctrl+v")
	u.sees("2 added", "50% é.txt")
	if u.settles(); u.review.doc.Style != string(method.Index) {
		t.Errorf("the style is %q", u.review.doc.Style)
	}
	u.app.Clipboard().SetContent("/dev/null is no file here\n\n" + bread)
	u.presses("ctrl+v")
	u.sees("Pasted text")
	u.presses("ctrl+o")
	u.sees("Choose a file")
	if slices.Contains(u.texts(), "Add") {
		t.Error("an author's file would be added to the library")
	}
}

func TestTheSidebarsToolsFoldAway(t *testing.T) {
	u := launch(t, quickEngine(), t.TempDir())
	u.sees("Backups")
	if u.clicks("TOOLS"); u.showing("Backups") {
		t.Error("the tools are still listed")
	}
	u.clicks("TOOLS")
	u.sees("Backups")
}

//go:build !headless

package gui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/core/method"
	"catchword/library"
)

func launchWithReports(t *testing.T, count int) *user {
	folder := t.TempDir()
	writeReports(t, folder, 0, count, false)
	u := launch(t, quickEngine(), t.TempDir(), folder)
	u.sees(documentCount(count))
	u.settles()
	return u
}

func TestKeysTypedAheadReachTheFieldThatAnEarlierOneOpens(t *testing.T) {
	u := launchWithReports(t, 2)
	u.types("d" + "e again\n" + "tRed deer\n") // No event is handled between these.
	u.sees("Red deer")
	u.expects(u.leaves(1, 2), "reviewed", "inbox|river floods:rejected|river floods again:added|Red deer:added")
}

func TestSeveralDocumentsAreTaggedReviewedAndRemovedTogether(t *testing.T) {
	u := launchWithReports(t, 5)
	u.presses("Right shift+Right shift+Right shift+Right shift+Left")
	u.sees("3 documents selected")
	u.documents.toggle(2)
	u.types("tboth\n" + "d")
	u.sees("Marked as reviewed · 2 documents")
	u.clicks("Undo")
	u.hasReviewed(0, 5)
	u.documents.toggle(4)
	u.documents.toggle(1)
	u.presses("Delete Return") // Enter does not confirm what cannot be undone.
	u.sees("Remove 2 documents from the library?")
	u.clicks("Remove")
	u.sees("Removed 2 documents.", "3 documents", "report-001.md")
	u.expects(u.leaves(1, 2, 3), "inbox", "inbox|both:added", "inbox")
}

func TestAPreviewAcceptsOnlyWhatIsLeftTicked(t *testing.T) {
	u := launchWithReports(t, 3)
	u.tagActions(app.Facet{Label: "field survey"})[3].run()
	u.clicks("A survey of river floods in Udine")
	u.sees("2 documents · 2 tags")
	u.types("\n")
	u.sees("Accepted · 2 documents")
	u.expects(u.leaves(1, 2, 3), "inbox|field survey:accepted", "inbox", "inbox|field survey:accepted")
}

func TestBlockingAliasesAndOnlyMyTagsChangeTheOpenDocument(t *testing.T) {
	u := launchWithReports(t, 1)
	offers := func(what string, holds func([]string) bool) { u.until(what, func() bool { return holds(u.phrases()) }) }
	blocked, aliased := u.phrases()[2], u.phrases()[3]
	u.presses("Down Down")
	u.types("b")
	offers("the block", func(phrases []string) bool { return !slices.Contains(phrases, blocked) })
	u.askAlias("my term")
	u.types(aliased + "\n")
	offers("the alias", func(phrases []string) bool { return slices.Contains(phrases, "my term") })
	u.clicks("Manage tags")
	u.clicks("Blocked")
	u.clicks("Unblock")
	u.sees("Nothing is blocked")
	offers("the phrase", func(phrases []string) bool { return slices.Contains(phrases, blocked) })
	u.clicks("Suggest only my tags")
	offers("fewer phrases", func(phrases []string) bool { return !slices.Contains(phrases, blocked) })
	u.presses("ctrl+z")
	offers("all phrases", func(phrases []string) bool { return slices.Contains(phrases, blocked) })
}

func TestATagIsRenamedAndDeletedEverywhere(t *testing.T) {
	u := launchWithReports(t, 2)
	u.types("tdraft\n" + "d" + "tdraft\n" + "tkept\n")
	u.sees("2 tags")
	u.clicks("Manage tags")
	u.clicks("Rename…")
	u.sees("This changes 2 documents.")
	u.types("final\n")
	u.sees("2 documents · also for draft")
	u.clicks("Delete…")
	u.clicks("Delete")
	u.sees("Took off “final” · 2 documents")
	u.expects(u.leaves(1, 2), "reviewed", "inbox|kept:added")
}

func TestCorrectingTheStyleSuggestsAgainAndKeepsDecisions(t *testing.T) {
	u := launchWithReports(t, 1)
	u.types("r")
	u.review.act(func() { u.review.correct(1, library.Facts{Lang: "it", Style: string(method.Tags)}) })
	u.sees("Italian")
	u.until("new suggestions", func() bool { return u.review.doc.Style == string(method.Tags) && u.review.doc.Pending == "" })
	u.expects(u.leaves(1), "inbox|wild bees:rejected")
}

func TestAPDFIsSeenAsPagesAndALockedOneAsksAgain(t *testing.T) {
	u := launch(t, quickEngine(), t.TempDir())
	u.settles()
	u.imports.add([]string{write(t, "book.pdf", pdfOf("A long book", 30)), "../testdata/locked-sesame.pdf"}, "sesame")
	u.sees("2 documents")
	u.clicks("A long book")
	u.sees("30 pages")
	u.clicks("Pages")
	u.sees("page 1 of 30")
	u.review.views.pager.GoTo(20)
	u.until("a picture", func() bool { return u.review.views.pager.Drawn() > 0 })
	u.sees("page 21 of 30")
	u.documents.reveal(u.documents.listing.IDs[1-u.documents.position])
	u.clicks("Enter the password…")
	u.types("sesame\n")
	u.sees("page 1 of 1")
}

func TestADroppedManuscriptStaysOutOfTheLibraryAndKeepsItsPins(t *testing.T) {
	u, path := launch(t, quickEngine(), t.TempDir()), write(t, "draft.md", sample("bees"))
	u.clicks("Manuscript")
	u.dropped(storage.NewFileURI(write(t, "empty.txt", "")))
	u.sees("The file has no text.")
	u.presses("Escape")
	u.dropped(storage.NewFileURI(path))
	u.sees("6 keywords", "repeats the title")
	u.types("-tpollen\n")
	check(t, os.WriteFile(path, []byte(bread), 0o600))
	u.dropped(storage.NewFileURI(path))
	u.sees("15 words", "5 keywords", "; pollen")
	if ids, err := u.desk.Library.IDs(); err != nil || len(ids) > 0 {
		t.Errorf("stored %v, %v", ids, err)
	}
}

func TestRetrainingOnTooLittleExplains(t *testing.T) {
	u := launchWithReports(t, 1)
	u.types("\n")
	u.clicks("Retrain")
	u.clicks("Retrain now")
	u.sees("There is too little to learn from yet.", "The built-in model")
}

func TestCancellingRetrainingKeepsTheModel(t *testing.T) {
	u := launchWithReports(t, 12)
	u.types(strings.Repeat("\n", 12))
	u.hasReviewed(12, 12)
	u.clicks("Retrain")
	gate := make(chan struct{})
	u.store.add(func() { <-gate }) // Retraining waits for the saves.
	u.clicks("Retrain now")
	u.sees("Retraining…")
	u.clicks("Cancel")
	close(gate)
	u.sees("Cancelled. The model in use stays.", "Retrain now")
	if models, err := u.desk.Library.Models(); err != nil || len(models) > 0 {
		t.Errorf("kept %v, %v", models, err)
	}
}

func TestLayoutOrderAndLanguageAreRemembered(t *testing.T) {
	application, dir := newTestApp(t, "en"), t.TempDir()
	defer speak("en")
	u := launchOn(t, application, quickEngine(), dir, write(t, "a.txt", solar), filepath.Dir(write(t, "b.txt", bread)))
	u.sees("2 documents")
	u.clicks("Inbox")
	u.clicks("Newest first")
	u.clicks("By title")
	u.native.Resize(fyne.NewSize(1200, 700))
	u.docks["phrases"].Width = 333
	application.Preferences().SetString(languageKey, "it")
	u.rememberLayout()
	u.leaves()

	u = launchOn(t, application, quickEngine(), dir)
	u.sees("2 documenti", "Per titolo", "Da rivedere")
	if size, view := u.native.Canvas().Size(), u.documents.view; size.Width != 1200 || u.docks["phrases"].Width != 333 || view.Status != app.Inbox {
		t.Errorf("the window is %v, and shows %v", size, view)
	}
}

// focusSpy knows whether it has the keyboard, which is when a field's cursor blinks.
type focusSpy struct {
	widget.Button
	focused bool
}

func (s *focusSpy) FocusGained() { s.focused = true }
func (s *focusSpy) FocusLost()   { s.focused = false }

func TestAClosedDialogLetsGoOfTheKeyboard(t *testing.T) {
	u, spy := launchWithReports(t, 1), &focusSpy{}
	spy.ExtendBaseWidget(spy)
	box := u.ask(question{content: spy})
	u.native.Canvas().Focus(spy)
	open := spy.focused
	if box.hide(); !open || spy.focused {
		t.Errorf("it has the keyboard: %t while the dialog is open, %t after", open, spy.focused)
	}
}

//go:build !headless

package gui

import (
	"context"
	"maps"
	"net/url"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/core/read"
	"catchword/library"
	"catchword/widgets"
)

// reviewPane is the right pane: a document and its phrases.
type reviewPane struct {
	w            *Window
	content      *fyne.Container
	filled, none fyne.CanvasObject
	name, about  *widgets.Label
	original     *widgets.Button
	notice       *widget.Label
	noticeBar    fyne.CanvasObject
	page         *fyne.Container
	reader       *widgets.Reader
	views        *views
	phrases      *phraseList

	// id is the document that is open, or on its way.
	id library.ID
	// doc is the document on screen. Its verdict is ahead of the library's.
	doc *library.Document
	// terms are the vocabularies as they were when it was loaded.
	terms *app.Terms
	// outdated is set until a document that must be seen before the next key has arrived.
	outdated bool
	// holds counts the changes in progress that may touch the document, and edits those made here.
	holds, edits int
	// waiting is what the user asked for in the meantime.
	waiting []func()
	// located has the occurrences of phrases that no method suggested.
	located map[string][][2]int
	// ahead is the document after this one in the list, so that going on takes no time.
	ahead                 *loaded
	loading, lookingAhead latest
	locating              queue
	// textCtx ends when another text is shown.
	text    latest
	textCtx context.Context
}

func newReviewPane(w *Window) *reviewPane {
	r := &reviewPane{w: w, name: widgets.NewLabel("", leftward(strong)), notice: paragraph("")}
	r.about = widgets.NewLabel("", widgets.Look{Size: faint.Size, Color: faint.Color, Align: widgets.Right})
	r.reader = w.newReader(tr("Add as a tag"), func(words string) { r.act(func() { r.add(words) }) })
	r.locating.running = &w.work
	r.phrases, r.views = newPhraseList(r), newViews(r)
	r.reader.OnMarkTapped = func(i int) { r.phrases.moveTo(i, false) }
	r.original = quietButton(tr("Open"), theme.FileIcon(), w.onDocument((*reviewPane).openOriginal))
	header := stacked(0,
		padded(8, 0, 16, 8, beside(r.name, r.original,
			w.iconButton(tr("Correct title, language or style…"), theme.DocumentCreateIcon(), w.onDocument((*reviewPane).askCorrection)),
			w.iconButton(tr("Remove from the library…"), theme.DeleteIcon(), func() { w.askToRemove(w.chosen()) }))),
		padded(0, 0, 10, 14, container.NewBorder(nil, nil, r.views.tabs, nil, r.about)))
	warning := container.NewVBox(inset(7, 0, widget.NewIcon(theme.NewWarningThemedResource(theme.WarningIcon()))))
	r.noticeBar = on(colorNotice, inset(2, 14, container.NewBorder(nil, nil, warning, nil, r.notice)))
	r.page = between(stacked(0, on(colorPaper, header), hairline(), r.noticeBar), r.views.content, nothing())
	r.filled = w.dock("phrases", 300, true, r.phrases.content, r.page)
	r.none = on(colorPaper, message(glyph(theme.DocumentIcon()), tr("No document is open"), tr("Pick one from the list, or drop files on this window.")))
	r.content = container.NewStack(on(colorPaper, nothing()))
	return r
}

func (w *Window) newReader(label string, onAction func(words string)) *widgets.Reader {
	reader := widgets.NewReader(label, onAction)
	reader.Paper = colorPaper
	reader.SetZoom(w.app.Preferences().Int(zoomKey))
	return reader
}

// roles says how each paragraph is set, for paragraphs given in order.
func roles(text *read.Document) func(widgets.Range) widgets.Role {
	sections := text.Sections
	return func(p widgets.Range) widgets.Role {
		for len(sections) > 0 && sections[0].End <= p.Start {
			sections = sections[1:]
		}
		switch {
		case len(sections) == 0 || p.End <= sections[0].Start:
			return widgets.Aside
		case sections[0].Kind == read.Title:
			return widgets.Title
		case !sections[0].Kind.Content():
			return widgets.Aside
		case sections[0].Heading == text.Text[p.Start:p.End]:
			return widgets.Heading
		}
		return widgets.Body
	}
}

func (r *reviewPane) show(doc *loaded) {
	before := r.doc
	same := before != nil && before.ID == doc.ID
	r.doc, r.terms, r.outdated = &doc.Document, doc.terms, false
	if !same || before.Text.Text != doc.Text.Text || before.Source != doc.Source || before.Missing != doc.Missing || before.RecordSource() != doc.RecordSource() {
		r.located, r.textCtx = map[string][][2]int{}, r.text.next(r.w.ctx)
		r.reader.SetPage(doc.page)
		r.views.start()
	}
	replace(r.content, r.filled)
	r.describe()
	r.phrases.show(same)
	r.w.present()
	if i := r.w.documents.find(doc.ID); i >= 0 { // It may have changed on its way.
		r.follow(r.w.documents.listing.Entry(i))
	}
	r.lookAhead()
	waiting := r.waiting
	r.waiting = nil
	for _, action := range waiting {
		r.inTurn(action)
	}
}

func windowTitle(e *library.Entry) string {
	return shortened(strings.ReplaceAll(app.Name(e), "\x00", ""), 100) + " – " + appName
}

func (r *reviewPane) describe() {
	doc, name := r.doc, filepath.Base(r.doc.Source.Path)
	if doc.Source.Record != "" {
		name = dotted(name, tr("record {{.ID}}", values{"ID": doc.Source.Record}))
	}
	facts := []string{languageName(doc.Lang), yearText(doc.Year), r.views.place()}
	if scanned := len(doc.Text.Scanned); scanned > 0 {
		facts = append(facts, counted(scanned, "1 read from a scan", "{{.N}} read from scans"))
	}
	if doc.Protected {
		facts = append(facts, tr("password-protected"))
	}
	if doc.Reviewed {
		facts = append(facts, tr("reviewed"))
	}
	r.name.SetText(name)
	r.about.SetText(dotted(facts...))
	widgets.Show(r.original, hasFile(&doc.Entry))
	if text := strings.Join(noticesOf(&doc.Entry), "\n"); text != r.notice.Text || r.noticeBar.Visible() != (text != "") {
		r.notice.SetText(text)
		widgets.Show(r.noticeBar, text != "")
		relayout(r.page)
	}
}

func hasFile(e *library.Entry) bool { return e.Source.Record == "" && !e.Missing }

func noticesOf(e *library.Entry) (notices []string) {
	if e.Missing {
		notices = append(notices, tr("The file is missing. Its tags are kept; if it has moved, add it again from its new place."))
	}
	if e.Content == 0 {
		notices = append(notices, tr("The stored text was lost. Add the document again to bring it back."))
	}
	return append(notices, warningTexts(e.Warnings)...)
}

// locate finds, in the background, the occurrences of tags that came without any.
func (r *reviewPane) locate(tags []library.Tag) {
	var phrases []string
	for _, tag := range tags {
		if _, known := r.located[tag.Phrase]; !known && len(tag.Spans) == 0 {
			r.located[tag.Phrase] = nil
			phrases = append(phrases, tag.Phrase)
		}
	}
	if len(phrases) == 0 {
		return
	}
	ctx, text, language, located := r.textCtx, r.doc.Text, r.doc.Lang, r.located
	r.locating.add(func() {
		if ctx.Err() != nil {
			return
		}
		found := app.Locate(text, language, phrases)
		r.w.do(ctx, func() {
			maps.Copy(located, found)
			r.phrases.show(true)
		})
	})
}

func (r *reviewPane) openOriginal() {
	if !hasFile(&r.doc.Entry) {
		r.w.status.say(tr("This document has no file to open."))
		return
	}
	// A Windows path needs a slash before its drive.
	address := &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(r.doc.Source.Path), "/")}
	r.w.report(r.w.ctx, r.w.app.OpenURL(address))
}

func (r *reviewPane) readAgain() {
	if hasFile(&r.doc.Entry) {
		r.w.imports.enqueue(&importJob{paths: []string{r.doc.Source.Path}, asked: true})
	}
}

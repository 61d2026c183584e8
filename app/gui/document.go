//go:build !headless

package gui

import (
	"context"
	"errors"
	"maps"
	"net/url"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	corelang "catchword/core/lang"
	"catchword/core/read"
	"catchword/library"
	"catchword/widgets"
)

// reviewPane is the right pane: a document's text and its phrases.
type reviewPane struct {
	w            *Window
	content      *fyne.Container
	filled, none fyne.CanvasObject
	name, about  *widgets.Label
	original     *widget.Button
	notice       *widget.Label
	noticeBar    fyne.CanvasObject
	page         *fyne.Container
	reader       *widgets.Reader
	phrases      *phraseList

	// id is the document that is open, or on its way.
	id library.ID
	// doc is the document on screen. Its verdict is ahead of the library's.
	doc *library.Document
	// located has the occurrences of phrases that no method suggested.
	located  map[string][][2]int
	history  app.History
	loading  latest
	locating queue
	// textCtx ends when another text is shown.
	text    latest
	textCtx context.Context
	// waiting is what the user asked for while the document was on its way.
	waiting []func()
}

func newReviewPane(w *Window) *reviewPane {
	r := &reviewPane{w: w, name: widgets.NewLabel("", strong), about: widgets.NewLabel("", faint), notice: paragraph("")}
	r.reader = widgets.NewReader(lang.L("Add as a tag"), r.add)
	r.locating.running = &w.work
	r.phrases = newPhraseList(r)
	r.reader.OnMarkTapped = func(i int) { r.phrases.moveTo(i, false) }
	r.original = button(lang.L("Open"), theme.NewColoredResource(theme.FileIcon(), colorMuted), widget.LowImportance, r.openOriginal)
	tools := container.NewHBox(r.original, button("", theme.NewColoredResource(theme.DeleteIcon(), colorMuted), widget.LowImportance, r.askToRemove))
	header := inset(7, 12, container.NewBorder(nil, nil, nil, container.NewCenter(tools), inset(0, 4, stacked(0, r.name, r.about))))
	warning := container.NewVBox(inset(7, 0, widget.NewIcon(theme.NewWarningThemedResource(theme.WarningIcon()))))
	r.noticeBar = on(colorNotice, inset(2, 14, container.NewBorder(nil, nil, warning, nil, r.notice)))
	r.page = between(stacked(0, header, hairline(), r.noticeBar), r.reader, nothing())
	r.filled = w.dock("phrases", 300, true, r.phrases.content, on(colorPaper, r.page))
	r.none = on(colorPaper, message(glyph(theme.DocumentIcon()), lang.L("No document is open"), lang.L("Pick one from the list, or drop files on this window.")))
	r.content = container.NewStack(r.none)
	return r
}

// open shows a document, or none for 0.
func (r *reviewPane) open(id library.ID) {
	if id == r.id {
		return
	}
	r.id, r.waiting = id, nil
	if id != 0 {
		r.load()
		return
	}
	r.loading.stop()
	r.doc = nil
	r.w.native.SetTitle("Catchword")
	replace(r.content, r.none)
}

// follow catches up with a change to the open document that was not the user's.
func (r *reviewPane) follow(e *library.Entry) {
	if r.ready() && e.Revision > r.doc.Revision &&
		(e.Content != r.doc.Content || e.Pending != r.doc.Pending || e.Missing != r.doc.Missing || e.Source != r.doc.Source) {
		r.load()
	}
}

func (r *reviewPane) ready() bool { return r.doc != nil && r.doc.ID == r.id }

// act runs an action on the open document, once that has arrived, so that no
// key of a fast typist is lost or lands on the document before.
func (r *reviewPane) act(action func()) {
	if r.ready() {
		action()
	} else if r.id != 0 {
		r.waiting = append(r.waiting, action)
	}
}

func (r *reviewPane) load() {
	ctx, id, desk := r.loading.next(r.w.ctx), r.id, r.w.desk
	r.w.store.add(func() {
		if ctx.Err() != nil {
			return
		}
		doc, err := desk.Library.GetWithText(id)
		if errors.Is(err, library.ErrNotFound) {
			r.w.do(ctx, func() { r.open(0) })
			return
		}
		if r.w.report(ctx, err); err == nil {
			page := widgets.NewPage(doc.Text.Text, roles(doc.Text))
			doc.Tags() // Loads the language's stemmer, off the UI thread.
			r.w.do(ctx, func() { r.show(&doc, page) })
		}
	})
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

func (r *reviewPane) show(doc *library.Document, page *widgets.Page) {
	same := r.doc != nil && r.doc.ID == doc.ID
	if same {
		app.VerdictOf(&r.doc.Entry).Apply(&doc.Entry)
	}
	if !same || r.doc.Content != doc.Content {
		r.located, r.textCtx = map[string][][2]int{}, r.text.next(r.w.ctx)
		r.reader.SetPage(page)
	}
	r.doc = doc
	r.w.native.SetTitle(windowTitle(&doc.Entry))
	replace(r.content, r.filled)
	r.describe()
	r.phrases.show(same)
	if i := r.w.documents.find(doc.ID); i >= 0 { // It may have changed on its way.
		r.follow(r.w.documents.listing.Entries[i])
	}
	waiting := r.waiting
	r.waiting = nil
	for _, action := range waiting {
		r.act(action)
	}
}

func windowTitle(e *library.Entry) string {
	name := []rune(strings.ReplaceAll(app.Name(e), "\x00", ""))
	return string(name[:min(len(name), 100)]) + " – Catchword"
}

func (r *reviewPane) describe() {
	doc := r.doc
	facts := []string{corelang.Name(doc.Lang)}
	if doc.Source.Record != "" {
		facts = append(facts, lang.L("record {{.ID}}", values{"ID": doc.Source.Record}))
	}
	if doc.Text.Pages > 0 {
		facts = append(facts, counted(doc.Text.Pages, "1 page", "{{.N}} pages"))
	}
	if scanned := len(doc.Text.Scanned); scanned > 0 {
		facts = append(facts, counted(scanned, "1 read from a scan", "{{.N}} read from scans"))
	}
	if doc.Protected {
		facts = append(facts, lang.L("password-protected"))
	}
	if doc.Reviewed {
		facts = append(facts, lang.L("reviewed"))
	}
	r.name.SetText(filepath.Base(doc.Source.Path))
	r.about.SetText(strings.Join(facts, " · "))
	widgets.Show(r.original, doc.Source.Record == "" && !doc.Missing)
	if text := strings.Join(noticesOf(&doc.Entry), "\n"); text != r.notice.Text || r.noticeBar.Visible() != (text != "") {
		r.notice.SetText(text)
		widgets.Show(r.noticeBar, text != "")
		for range 2 { // Wrapped text knows its height only once it has a width.
			r.page.Refresh()
		}
	}
}

func noticesOf(e *library.Entry) (notices []string) {
	if e.Missing {
		notices = append(notices, lang.L("The file is missing. Its tags are kept; if it has moved, add it again from its new place."))
	}
	if e.Content == 0 {
		notices = append(notices, lang.L("The stored text was lost. Add the document again to bring it back."))
	}
	for _, warning := range e.Warnings {
		notices = append(notices, capitalised(warning))
	}
	return notices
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
			if maps.Copy(located, found); r.doc != nil {
				r.phrases.show(true)
			}
		})
	})
}

func (r *reviewPane) openOriginal() {
	// A Windows path needs a slash before its drive.
	address := &url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(r.doc.Source.Path), "/")}
	if err := r.w.app.OpenURL(address); err != nil {
		r.w.report(r.w.ctx, err)
	}
}

func (r *reviewPane) askToRemove() {
	id := r.doc.ID
	text := paragraph(lang.L("Its tags are removed with it, and that cannot be undone. The file itself stays where it is."))
	ask := dialog.NewCustomConfirm(lang.L("Remove from the library?"), lang.L("Remove"), lang.L("Keep"),
		stacked(0, inset(0, 6, widgets.NewLabel(app.Name(&r.doc.Entry), strong)), text), func(remove bool) {
			if remove && r.w.desk != nil {
				r.remove(id)
			}
		}, r.w.native)
	ask.SetConfirmImportance(widget.DangerImportance)
	ask.Resize(fyne.NewSize(460, 0))
	r.w.showDialog(ask)
}

func (r *reviewPane) remove(id library.ID) {
	r.history.Forget(id)
	if !r.w.documents.step(+1) && !r.w.documents.step(-1) {
		r.open(0)
	}
	r.write(func(desk *app.Desk) error { return desk.Library.Remove([]library.ID{id}) })
}

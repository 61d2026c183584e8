//go:build !headless

package gui

import (
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/core/read"
	"catchword/library"
	"catchword/widgets"
)

// manuscriptScreen picks keywords for one text, which never enters the library.
type manuscriptScreen struct {
	w             *Window
	whole         *fyne.Container
	empty, filled fyne.CanvasObject
	name, about   *widgets.Label
	again         *widgets.Button
	reader        *widgets.Reader
	keywords      *keywordList

	draft   app.Draft
	own     *library.Control
	reading latest
}

// manuscript shows the author's screen, and returns it.
func (w *Window) manuscript() *manuscriptScreen {
	w.showTool(manuscriptTool)
	return w.tools[manuscriptTool].(*manuscriptScreen)
}

func newManuscriptScreen(w *Window) tool {
	s := &manuscriptScreen{w: w, name: widgets.NewLabel("", leftward(strong)), about: widgets.NewLabel("", faint)}
	s.reader = w.newReader(tr("Add as a keyword"), func(words string) { s.keywords.add(words) })
	s.keywords = newKeywordList(w, s.reader, newControlButton(w, quietButton, s.control, s.steer))
	s.empty = on(colorPaper, message(glyph(theme.DocumentCreateIcon()), tr("Keywords for your manuscript"),
		tr("Drop its file here, or paste its title and abstract, or all of it. It is not added to your library, and nothing of it is stored."),
		mainButton(tr("Paste"), theme.ContentPasteIcon(), w.paste), button(tr("Open a file…"), theme.FileIcon(), s.pickFile)))
	s.again = w.iconButton(tr("Read it again, and keep your choices"), theme.ViewRefreshIcon(), func() { s.read(s.draft) })
	header := inset(7, 12, beside(inset(0, 4, stacked(0, s.name, s.about)),
		s.keywords.control.Button,
		quietButton(tr("Paste"), theme.ContentPasteIcon(), w.paste),
		quietButton(tr("Open a file…"), theme.FileIcon(), s.pickFile),
		s.again,
		w.iconButton(tr("Close the manuscript"), theme.CancelIcon(), s.close)))
	s.filled = w.dock("keywords", 380, true, s.keywords.content, between(stacked(0, on(colorPaper, header), hairline()), s.reader, nothing()))
	s.whole = container.NewStack(s.empty)
	return s
}

func (s *manuscriptScreen) content() fyne.CanvasObject { return s.whole }
func (s *manuscriptScreen) dropped(paths []string)     { s.openFile(paths[0]) }

func (s *manuscriptScreen) refresh() {
	before := s.keywords.control.Text
	if s.keywords.control.show(); s.keywords.control.Text != before {
		s.filled.Refresh()
	}
}

func (s *manuscriptScreen) control() library.Control {
	if s.own != nil {
		return *s.own
	}
	return s.w.desk.Library.Policy().Control
}

// steer suggests anew under the author's own choice of vocabulary, which leaves the library's as it is.
func (s *manuscriptScreen) steer(control library.Control) {
	s.own = &control
	s.refresh()
	s.read(s.draft)
}

func (s *manuscriptScreen) bindings() []binding {
	open := bind(tr("Open a file…"), "o", s.pickFile)
	if s.keywords.manuscript == nil {
		return []binding{open}
	}
	return append(s.keywords.bindings(), open)
}

func (s *manuscriptScreen) pickFile() { s.w.pickFile(tr("Open"), read.Extensions(), s.openFile) }

func (s *manuscriptScreen) openFile(path string) { s.read(app.Draft{Path: path}) }

func (s *manuscriptScreen) close() {
	s.reading.stop()
	s.draft, s.own, s.keywords.manuscript = app.Draft{}, nil, nil
	s.reader.SetPage(&widgets.Page{})
	s.w.status.say("")
	replace(s.whole, s.empty)
}

// read keeps the manuscript on screen until the new one is there.
func (s *manuscriptScreen) read(draft app.Draft) {
	w, desk, ctx := s.w, s.w.desk, s.reading.next(s.w.ctx)
	draft.Control = s.own
	if w.status.say(tr("Reading the manuscript…")); s.keywords.manuscript == nil {
		replace(s.whole, on(colorPaper, message(glyph(theme.HistoryIcon()), tr("Reading the manuscript…"), "", button(tr("Cancel"), nil, s.close))))
	}
	w.work.Go(func() {
		manuscript, err := desk.ReadManuscript(ctx, draft)
		if err != nil {
			w.do(ctx, func() { s.failed(draft, err) })
			return
		}
		page := widgets.NewPage(manuscript.Text.Text, roles(manuscript.Text))
		words := len(strings.Fields(manuscript.Text.Text))
		w.do(ctx, func() { s.show(draft, manuscript, page, words) })
	})
}

func (s *manuscriptScreen) failed(draft app.Draft, err error) {
	if s.w.status.say(""); s.keywords.manuscript == nil {
		replace(s.whole, s.empty)
	}
	if !isLocked(err) {
		s.w.tell(tr("The manuscript cannot be read"), explain(err))
		return
	}
	s.w.askPassword([]string{draft.Path}, err, tr("Neither the password nor the text is stored."), tr("Unlock"), func(password string) {
		draft.Password = password
		s.read(draft)
	})
}

func (s *manuscriptScreen) show(draft app.Draft, manuscript *app.Manuscript, page *widgets.Page, words int) {
	// A new version keeps the choices made for the last. Another work keeps only their number.
	if before := s.keywords.manuscript; before != nil && (draft.Path != "" && draft.Path == s.draft.Path || manuscript.Text.Title == before.Text.Title) {
		manuscript.Inherit(before)
	} else if before != nil {
		manuscript.SetCount(before.Count())
	}
	s.draft = draft
	widgets.Show(s.again, draft.Path != "")
	if s.name.SetText(tr("Pasted text")); draft.Path != "" {
		s.name.SetText(filepath.Base(draft.Path))
	}
	s.about.SetText(dotted(languageName(manuscript.Lang), counted(words, "1 word", "{{.N}} words"), tr("not in your library")))
	s.w.status.say(strings.Join(warningTexts(manuscript.Text.Warnings), " "))
	s.reader.SetPage(page)
	s.keywords.start(manuscript)
	s.keywords.control.show()
	replace(s.whole, s.filled)
}

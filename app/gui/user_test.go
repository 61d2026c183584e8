//go:build !headless

package gui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"catchword/app"
	"catchword/core/method"
	"catchword/library"
	"catchword/widgets"
)

// longWait is long enough for anything on a loaded machine. Only a failing test waits so long.
const longWait = 90 * time.Second

// user works a window, and knows only what it shows. Labels are given in English, and looked for in the interface's language.
type user struct {
	testing.TB
	*Window
	hands
}

// hands work a window, which is real or on Fyne's test driver.
type hands interface {
	// look runs a function on the UI thread.
	look(func())
	// pause lets the window get on.
	pause()
	// types sends letters, and Enter for a line break.
	types(text string)
	// presses sends keys as xdotool names them, such as "shift+Up ctrl+z".
	presses(keys string)
	clickAt(at fyne.Position)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t testing.TB, name, text string) string { return writeIn(t, t.TempDir(), name, text) }

func writeIn(t testing.TB, dir, name, text string) string {
	path := filepath.Join(dir, name)
	check(t, os.MkdirAll(filepath.Dir(path), 0o700))
	check(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func quickEngine() *app.Engine {
	engine := app.NewEngine()
	engine.DefaultMethod = method.Quick
	return engine
}

// fakeHands work Fyne's test driver. The test's goroutine is the UI thread.
type fakeHands struct {
	w      *Window
	events chan func()
}

func launch(t *testing.T, engine *app.Engine, dir string, paths ...string) *user {
	return launchOn(t, newTestApp(t, "en"), engine, dir, paths...)
}

func newTestApp(t *testing.T, language string) fyne.App {
	application := test.NewTempApp(t)
	application.Preferences().SetString(languageKey, language)
	return application
}

func launchOn(t *testing.T, application fyne.App, engine *app.Engine, dir string, paths ...string) *user {
	fake := &fakeHands{events: make(chan func(), 10000)}
	fake.w = newWindow(application, application.NewWindow(""), engine, dir, func(fn func()) { fake.events <- fn })
	fake.w.reopen(paths, func() {})
	t.Cleanup(func() { _ = fake.w.shutDown() })
	return &user{t, fake.w, fake}
}

func (h *fakeHands) look(fn func())           { fn() }
func (h *fakeHands) clickAt(at fyne.Position) { test.TapCanvas(h.w.native.Canvas(), at) }

func (h *fakeHands) pause() {
	select {
	case event := <-h.events:
		event()
	case <-time.After(20 * time.Millisecond):
	}
}

func (h *fakeHands) types(text string) {
	for _, r := range text {
		if field := h.w.native.Canvas().Focused(); r == '\n' {
			h.presses("Return")
		} else if field != nil {
			field.TypedRune(r)
		} else {
			h.w.typedRune(r)
		}
	}
}

func (h *fakeHands) presses(keys string) {
	for key := range strings.FieldsSeq(keys) {
		event := &fyne.KeyEvent{Name: fyne.KeyName(key)}
		if letter, ok := strings.CutPrefix(key, "ctrl+"); ok {
			h.shortcut(fyne.KeyName(strings.ToUpper(letter)))
		} else if name, ok := strings.CutPrefix(key, "shift+"); ok {
			h.w.review.inTurn(func() { h.w.pressed(fyne.KeyName(name), true) })
		} else if field := h.w.native.Canvas().Focused(); field != nil {
			field.TypedKey(event)
		} else {
			h.w.typedKey(event)
		}
	}
}

func (h *fakeHands) shortcut(key fyne.KeyName) {
	for _, menu := range h.w.native.MainMenu().Items {
		for _, item := range menu.Items {
			if s, ok := item.Shortcut.(fyne.KeyboardShortcut); ok && s.Key() == key && s.Mod() == fyne.KeyModifierShortcutDefault {
				item.Action()
				return
			}
		}
	}
	panic("no menu has the shortcut " + key)
}

// until waits for something that is checked on the UI thread.
func (u *user) until(what string, holds func() bool) {
	u.Helper()
	for deadline, done := time.Now().Add(longWait), false; ; u.pause() {
		if u.look(func() { done = holds() }); done {
			return
		}
		if time.Now().After(deadline) {
			var texts []string
			u.look(func() { texts = u.texts() })
			u.Fatalf("still waiting for %s, and the screen says %q", what, texts)
		}
	}
}

// shown is a text on screen.
type shown struct {
	text   string
	object fyne.CanvasObject
}

// words finds the texts under an object. One on a button that is disabled does not count.
func words(o fyne.CanvasObject) (found []shown) {
	if off, ok := o.(fyne.Disableable); !o.Visible() || ok && off.Disabled() {
		return nil
	}
	var children []fyne.CanvasObject
	switch o := o.(type) {
	case *widgets.Label:
		return []shown{{o.Text(), o}}
	case *widget.RichText:
		return []shown{{o.String(), o}}
	case *canvas.Text:
		return []shown{{o.Text, o}}
	case *fyne.Container:
		children = o.Objects
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	}
	for _, child := range children {
		found = append(found, words(child)...)
	}
	return found
}

func (u *user) texts() (texts []string) {
	for _, root := range append(u.native.Canvas().Overlays().List(), u.screen) {
		for _, found := range words(root) {
			texts = append(texts, found.text)
		}
	}
	return texts
}

func (u *user) showing(part string) bool {
	return slices.ContainsFunc(u.texts(), func(text string) bool { return strings.Contains(text, part) })
}

func (u *user) sees(parts ...string) {
	u.Helper()
	for _, part := range parts {
		u.until(part, func() bool { return u.showing(tr(part)) })
	}
}

// clicks clicks a label in the topmost dialog, or else in the window. Of several, it takes the last, which is nearest the action.
func (u *user) clicks(label string) {
	u.Helper()
	var at fyne.Position
	u.until("something to click that says "+label, func() bool {
		root := fyne.CanvasObject(u.screen)
		if top := u.native.Canvas().Overlays().Top(); top != nil {
			root = top
		}
		for _, found := range slices.Backward(words(root)) {
			if size, before := found.object.Size(), at; found.text == tr(label) {
				at = u.app.Driver().AbsolutePositionForObject(found.object).AddXY(min(size.Width/2, 30), size.Height/2)
				return at == before // It has stopped moving.
			}
		}
		return false
	})
	u.clickAt(at)
}

// settles waits until the library is listed, the background is idle, and any open document is on screen as it is stored.
func (u *user) settles() {
	u.Helper()
	u.until("the window to settle", func() bool {
		return u.desk != nil && u.documents.listed && !u.documents.loading && !u.imports.importing() && !u.imports.refining && !u.imports.unrefined &&
			(u.review.id == 0 || u.review.ready() && u.review.doc.Pending == "")
	})
}

// phrases are those of the open document.
func (u *user) phrases() (phrases []string) {
	u.look(func() {
		for _, tag := range u.review.phrases.tags {
			phrases = append(phrases, tag.Phrase)
		}
	})
	return phrases
}

// leaves closes the window, and describes documents as they are stored.
func (u *user) leaves(ids ...library.ID) (verdicts []string) {
	u.look(u.leaveLibrary)
	check(u, u.shutDown())
	opened, err := library.Open(u.dir)
	check(u, err)
	defer opened.Close()
	for _, id := range ids {
		doc, err := opened.Get(id)
		check(u, err)
		verdict := map[bool]string{true: "reviewed", false: "inbox"}[doc.Reviewed]
		for _, tag := range doc.Tags() {
			if tag.State != library.Suggested {
				verdict += "|" + tag.Phrase + ":" + string(tag.State)
			}
		}
		verdicts = append(verdicts, verdict)
	}
	return verdicts
}

func (u *user) expects(got []string, want ...string) {
	u.Helper()
	if !slices.Equal(got, want) {
		u.Errorf("got %q, want %q", got, want)
	}
}

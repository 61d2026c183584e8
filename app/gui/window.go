//go:build !headless

package gui

import (
	"context"
	"errors"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"catchword/app"
	"catchword/library"
	"catchword/widgets"
)

// Window is the main window.
type Window struct {
	app    fyne.App
	native fyne.Window
	engine *app.Engine
	dir    string
	onUI   func(func())
	screen *fyne.Container
	// dialogs are open, the topmost last.
	dialogs []*modal
	docks   map[string]*widgets.Dock

	// alive ends when the window closes, and ctx also when its library does.
	alive, ctx    context.Context
	quit          context.CancelFunc
	session       latest
	opening, work sync.WaitGroup
	settings      queue
	// opened belongs to reopen's goroutines, which run one at a time.
	opened *library.Library

	// The rest is set while a library is shown.
	desk *app.Desk
	// store orders the saves, and the loads that must see them.
	store     queue
	saveError error // belongs to store
	stage
	thesauri
	readingThesauri latest
	sidebar         *sidebar
	documents       *documentList
	review          *reviewPane
	selection       *selectionPane
	status          *statusBar
	imports         *importer
}

func newWindow(application fyne.App, native fyne.Window, engine *app.Engine, dir string, onUI func(func())) *Window {
	w := &Window{
		app: application, native: native, engine: engine, dir: dir, onUI: together(onUI),
		screen: container.NewStack(), docks: map[string]*widgets.Dock{},
	}
	w.alive, w.quit = context.WithCancel(context.Background())
	w.store.running, w.settings.running = &w.work, &w.opening
	preferences := application.Preferences()
	speak(preferences.String(languageKey))
	w.applyAppearance()
	engine.UseDevice(w.deviceOptions())
	native.SetPadded(false)
	native.SetContent(w.screen)
	native.SetMainMenu(w.menu())
	native.Resize(fyne.NewSize(float32(preferences.FloatWithFallback(widthKey, 1320)), float32(preferences.FloatWithFallback(heightKey, 800))))
	native.SetOnDropped(func(_ fyne.Position, dropped []fyne.URI) { w.dropped(dropped...) })
	native.SetOnClosed(w.rememberLayout)
	native.Canvas().SetOnTypedKey(w.typedKey)
	native.Canvas().SetOnTypedRune(w.typedRune)
	application.Lifecycle().SetOnEnteredForeground(w.withLibrary(func() { w.imports.revisit() }))
	return w
}

// dock makes a dock that has the width which it had last time.
func (w *Window) dock(name string, width float64, trailing bool, side, main fyne.CanvasObject) *widgets.Dock {
	w.docks[name] = widgets.NewDock(side, main, float32(w.app.Preferences().FloatWithFallback(name, width)), trailing)
	return w.docks[name]
}

func (w *Window) rememberLayout() {
	preferences, size := w.app.Preferences(), w.native.Canvas().Size()
	preferences.SetFloat(widthKey, float64(size.Width))
	preferences.SetFloat(heightKey, float64(size.Height))
	for name, dock := range w.docks {
		preferences.SetFloat(name, float64(dock.Width))
	}
	if w.documents != nil {
		w.documents.remember()
	}
}

// changed is called after anything in the library has.
func (w *Window) changed() {
	w.documents.reload()
	w.documents.index.changed()
	w.refreshToolSoon()
}

// changedBehind is called after a change that may have left documents to be extracted again.
func (w *Window) changedBehind() {
	w.changed()
	w.loadThesauri()
	w.imports.refineSoon()
}

// withLibrary makes an action do nothing while no library is shown.
func (w *Window) withLibrary(action func()) func() {
	return func() {
		if w.desk != nil {
			action()
		}
	}
}

// report shows an error from the background, if there is one.
func (w *Window) report(ctx context.Context, err error) {
	if err == nil || errors.Is(err, context.Canceled) {
		return
	}
	w.do(ctx, func() {
		if errors.Is(err, library.ErrDamaged) {
			w.leaveLibrary()
			w.showFailure(err, nil)
		} else {
			w.tell(tr("That did not work"), explain(err))
		}
	})
}

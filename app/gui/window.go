//go:build !headless

package gui

import (
	"context"
	"errors"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"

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
	dialogs []dialog.Dialog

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
	panes     fyne.CanvasObject
	docks     map[string]*widgets.Dock
	body      *fyne.Container
	welcome   fyne.CanvasObject
	sidebar   *sidebar
	documents *documentList
	review    *reviewPane
	imports   *importer
}

func newWindow(application fyne.App, native fyne.Window, engine *app.Engine, dir string, onUI func(func())) *Window {
	w := &Window{app: application, native: native, engine: engine, dir: dir, onUI: onUI, screen: container.NewStack()}
	w.alive, w.quit = context.WithCancel(context.Background())
	w.store.running, w.settings.running = &w.work, &w.opening
	preferences := application.Preferences()
	w.applyAppearance()
	engine.UseDevice(w.deviceOptions())
	native.SetPadded(false)
	native.SetContent(w.screen)
	native.SetMainMenu(w.menu())
	native.Resize(fyne.NewSize(float32(preferences.FloatWithFallback("width", 1320)), float32(preferences.FloatWithFallback("height", 800))))
	native.SetOnDropped(func(_ fyne.Position, dropped []fyne.URI) { w.importURIs(dropped...) })
	native.SetOnClosed(w.rememberLayout)
	native.Canvas().SetOnTypedKey(w.typedKey)
	native.Canvas().SetOnTypedRune(w.typedRune)
	application.Lifecycle().SetOnEnteredForeground(w.withLibrary(func() { w.imports.revisit() }))
	return w
}

// start opens the library in the background, and then imports some paths.
func (w *Window) start(paths []string) {
	w.engine.Warm()
	go widgets.PreloadFonts("")
	w.reopen(paths, func() error { return nil })
}

// reopen closes any open library, runs a step that needs it closed, and opens it.
func (w *Window) reopen(paths []string, step func() error) {
	w.leaveLibrary()
	w.opening.Go(func() {
		_ = w.closeLibrary() // Whatever is wrong with it has been shown.
		err := step()
		if err == nil {
			w.opened, err = library.Open(w.dir)
		}
		opened := w.opened
		w.do(w.alive, func() {
			if err != nil {
				w.showFailure(err, paths)
				return
			}
			w.showLibrary(opened)
			w.imports.add(paths, "")
		})
	})
}

func (w *Window) showLibrary(opened *library.Library) {
	w.ctx = w.session.next(w.alive)
	w.desk = &app.Desk{Library: opened, Engine: w.engine}
	w.sidebar, w.documents, w.review, w.imports = newSidebar(w), newDocumentList(w), newReviewPane(w), newImporter(w)
	w.panes = w.dock("sidebar", 200, false, w.sidebar.content, w.dock("documents", 300, false, w.documents.content, w.review.content))
	w.welcome, w.body = w.newWelcome(), container.NewStack()
	replace(w.screen, between(nothing(), w.body, w.imports.status.content))
	w.documents.reload()
}

// dock makes a dock that has the width which it had last time.
func (w *Window) dock(name string, width float64, trailing bool, side, main fyne.CanvasObject) *widgets.Dock {
	if w.docks == nil {
		w.docks = map[string]*widgets.Dock{}
	}
	w.docks[name] = widgets.NewDock(side, main, float32(w.app.Preferences().FloatWithFallback(name, width)), trailing)
	return w.docks[name]
}

func (w *Window) rememberLayout() {
	preferences, size := w.app.Preferences(), w.native.Canvas().Size()
	preferences.SetFloat("width", float64(size.Width))
	preferences.SetFloat("height", float64(size.Height))
	for name, dock := range w.docks {
		preferences.SetFloat(name, float64(dock.Width))
	}
}

// listed shows a new listing in every pane.
func (w *Window) listed(listing app.Listing) {
	if listing.Counts[app.Everything] == 0 {
		replace(w.body, w.welcome)
	} else {
		replace(w.body, w.panes)
	}
	w.sidebar.show(listing)
	w.imports.status.setTotal(listing.Counts[app.Everything], listing.Counts[app.Reviewed])
}

// changed is called after anything in the library has.
func (w *Window) changed() {
	w.documents.reload()
	w.documents.index(indexDelay)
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
			w.showDialog(dialog.NewError(err, w.native))
		}
	})
}

func (w *Window) leaveLibrary() {
	w.session.stop()
	w.desk = nil
}

// closeLibrary waits for the background, where every decision is saved even after cancellation.
func (w *Window) closeLibrary() error {
	w.work.Wait()
	if w.opened == nil {
		return nil
	}
	err := errors.Join(w.saveError, w.opened.Close())
	w.opened, w.saveError = nil, nil
	return err
}

// shutDown is called once the UI thread has stopped.
func (w *Window) shutDown() error {
	w.quit()
	w.opening.Wait()
	return errors.Join(w.closeLibrary(), w.engine.Close())
}

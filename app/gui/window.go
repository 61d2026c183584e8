//go:build !headless

package gui

import (
	"context"
	"errors"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/app/cli"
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

// start opens the library in the background, and then imports some paths.
func (w *Window) start(paths []string) {
	w.engine.Warm()
	go widgets.PreloadFonts("")
	w.reopen(paths, func() {})
}

// reopen closes any open library, runs a step that needs it closed, and opens it.
func (w *Window) reopen(paths []string, step func()) {
	w.leaveLibrary()
	w.opening.Go(func() {
		_ = w.closeLibrary() // Whatever is wrong with it has been shown.
		step()
		opened, err := library.Open(w.dir)
		desk := &app.Desk{Library: opened, Engine: w.engine}
		if w.opened = opened; err == nil {
			w.readAhead(desk)
		}
		w.do(w.alive, func() {
			if err != nil {
				w.showFailure(err, paths)
				return
			}
			w.showLibrary(desk)
			w.receive(paths)
		})
	})
}

// readAhead reads a library while the window is still being drawn. Any error comes again when it is listed.
func (w *Window) readAhead(desk *app.Desk) {
	w.work.Go(func() { _, _, _ = desk.Shelf().List(w.alive, app.View{Status: app.NeedsAttention}, 0) })
	w.work.Go(func() { _, _ = desk.Terms() })
}

func (w *Window) showLibrary(desk *app.Desk) {
	w.ctx, w.desk = w.session.next(w.alive), desk
	w.imports, w.thesauri = newImporter(w), thesauri{}
	w.status, w.sidebar, w.documents = newStatusBar(w), newSidebar(w), newDocumentList(w)
	w.review, w.selection = newReviewPane(w), newSelectionPane(w)
	w.setStage()
	replace(w.screen, between(nothing(), w.dock("sidebar", 200, false, w.sidebar.content, w.body), w.status.content))
	w.documents.glimpse()
	w.documents.reload()
	w.loadThesauri()
	w.after(w.ctx, progressEvery, func() {
		if !w.documents.listed && w.review.id == 0 && w.tool == noTool {
			replace(w.body, message(glyph(theme.HistoryIcon()), tr("Opening the library…"), ""))
		}
	})
	w.serve()
	w.keepBackups()
}

// serve takes the requests of commands and of "Open with", which cannot open the library while we have it.
func (w *Window) serve() {
	ctx, desk := w.ctx, w.desk
	w.work.Go(func() {
		err := cli.Serve(ctx, desk, cli.Window{
			Open: func(paths []string) {
				w.do(ctx, func() {
					w.native.RequestFocus()
					w.receive(paths)
				})
			},
			Changed: func() { w.do(ctx, w.changedBehind) },
		})
		if err != nil {
			w.do(ctx, func() {
				w.status.say(tr("Commands cannot reach this window: {{.Reason}}", values{"Reason": explain(err)}))
			})
		}
	})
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

// dropped takes files for the library, unless the screen in view has its own use for them.
func (w *Window) dropped(uris ...fyne.URI) {
	if w.desk == nil || len(uris) == 0 {
		return
	}
	paths := make([]string, len(uris))
	for i, uri := range uris {
		paths[i] = pathOf(uri)
	}
	if screen, takes := w.tools[w.tool].(interface{ dropped(paths []string) }); takes {
		screen.dropped(paths)
	} else {
		w.receive(paths)
	}
}

// changed is called after anything in the library has.
func (w *Window) changed() {
	w.documents.reload()
	w.documents.index(indexDelay)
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

func (w *Window) leaveLibrary() {
	w.session.stop()
	for len(w.dialogs) > 0 {
		w.dialogs[len(w.dialogs)-1].hide()
	}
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

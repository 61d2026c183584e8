//go:build !headless

package gui

import (
	"errors"

	"catchword/app"
	"catchword/app/cli"
	"catchword/library"
	"catchword/widgets"
)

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
	w.work.Go(func() {
		if last, _, _ := desk.Library.Extent(); last < largeLibrary { // A large one would hold up its own first rows.
			_, _, _ = desk.Shelf().List(w.alive, app.View{Status: app.NeedsAttention}, 0)
		}
	})
	w.work.Go(func() { _, _ = desk.Terms() })
}

func (w *Window) showLibrary(desk *app.Desk) {
	w.ctx, w.desk = w.session.next(w.alive), desk
	w.imports, w.thesauri = newImporter(w), thesauri{}
	w.status, w.sidebar, w.documents = newStatusBar(w), newSidebar(w), newDocumentList(w)
	w.review, w.selection = newReviewPane(w), newSelectionPane(w)
	w.setStage()
	replace(w.screen, between(nothing(), w.dock("sidebar", 200, false, w.sidebar.content, w.body), w.status.content))
	w.sidebar.show(app.Listing{})
	w.documents.glimpse()
	w.loadThesauri()
	w.after(w.ctx, progressEvery, func() {
		if !w.documents.listed && w.review.id == 0 && w.tool == noTool {
			replace(w.body, awaiting(tr("Opening the library…")))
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

func (w *Window) leaveLibrary() {
	w.session.stop()
	for len(w.dialogs) > 0 {
		w.dialogs[len(w.dialogs)-1].hide()
	}
	for _, menu := range w.native.Canvas().Overlays().List() {
		menu.Hide()
	}
	w.native.Canvas().Unfocus() // A field would go on taking keys.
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

//go:build !headless

// Package gui is Catchword's window.
//
// Everything here runs on the UI thread, but for the functions that are handed
// to a background runner. Those touch no widget, and report through Window.do.
package gui

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"

	"catchword/app"
	_ "catchword/app/gui/plainlocale" // See its documentation.
	"catchword/assets"
)

const appName = "Catchword"

var errNoDisplay = errors.New(`there is no display to open a window on; the commands need none, and "catchword --help" lists them`)

// Run shows the library in dir and imports some paths. It returns when the
// window is closed or the context ends.
func Run(ctx context.Context, dir string, paths []string) error {
	application, window, err := openNative()
	if err != nil {
		return err
	}
	w := newWindow(application, window, newEngine(), dir, fyne.Do)
	teachFyne()
	w.start(paths)
	stop := context.AfterFunc(ctx, func() { fyne.Do(application.Quit) })
	savePreferences := takeStoppedHook(application)
	window.ShowAndRun()
	stop()
	savePreferences()
	return w.shutDown()
}

// takeStoppedHook takes over the last saving of the preferences. Fyne 2.7 would queue it for the
// UI thread while that stops, and now and then wait for it for ever, with the library still open.
func takeStoppedHook(application fyne.App) func() {
	lifecycle, ok := application.Lifecycle().(interface {
		OnStopped() func()
		SetOnStoppedHookExecuted(func())
	})
	if !ok || lifecycle.OnStopped() == nil {
		return func() {}
	}
	hook := lifecycle.OnStopped()
	lifecycle.SetOnStoppedHookExecuted(nil)
	return hook
}

// newEngine returns an engine that leaves room for the UI thread.
func newEngine() *app.Engine {
	engine := app.NewEngine()
	engine.SpareCores = 1
	// With every thread at work, the UI would wait for its turn after each call into the graphics driver.
	runtime.GOMAXPROCS(runtime.GOMAXPROCS(0) + 2)
	return engine
}

// openNative connects to the display. Fyne logs and panics when it cannot.
func openNative() (application fyne.App, window fyne.Window, err error) {
	if runtime.GOOS != "windows" && runtime.GOOS != "darwin" && os.Getenv("DISPLAY") == "" {
		return nil, nil, errNoDisplay
	}
	log.SetOutput(io.Discard)
	defer func() {
		log.SetOutput(&logFilter{to: os.Stderr})
		if recover() != nil {
			err = fmt.Errorf("cannot reach %q: %w", os.Getenv("DISPLAY"), errNoDisplay)
		}
	}()
	icon := fyne.NewStaticResource("icon.png", assets.Icon)
	fyneapp.SetMetadata(fyne.AppMetadata{
		ID: app.ID, Name: appName, Version: app.Version, Icon: icon, Release: true, Migrations: map[string]bool{"fyneDo": true},
	})
	application = fyneapp.NewWithID(app.ID)
	window = application.NewWindow(appName)
	window.SetMaster()
	application.Clipboard().Content() // The first call that needs the display.
	return application, window, nil
}

// logFilter drops the three lines that Fyne logs for each string that has no translation in the user's
// language, for a home without a Videos folder, and when it catches itself writing the preferences.
type logFilter struct {
	to      io.Writer
	dropped int
}

func (f *logFilter) Write(line []byte) (int, error) {
	for _, harmless := range []string{"Translation failure", "Getting favorite locations", "Preferences load error"} {
		if bytes.Contains(line, []byte(harmless)) {
			f.dropped = 3
		}
	}
	if f.dropped > 0 {
		f.dropped--
		return len(line), nil
	}
	return f.to.Write(line)
}

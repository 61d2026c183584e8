//go:build !headless

package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"golang.org/x/text/language/display"

	"catchword/app"
	"catchword/core/method"
	"catchword/core/nn/device"
	"catchword/widgets"
)

// The keys of the preferences. Each dock has one more, by its name.
const (
	appearanceKey = "appearance"
	languageKey   = "language"
	deviceKey     = "device"
	widthKey      = "width"
	heightKey     = "height"
	zoomKey       = "zoom"
	statusKey     = "status"
	orderKey      = "order"
	reverseKey    = "reverse"
	pagesKey      = "pages"
	separatorKey  = "separator"
	outputKey     = "output"
	backupKey     = "backup"
	methodsKey    = "compared"
	formatKey     = "format"
	reviewerKey   = "reviewer"

	foldedToolsKey     = "folded-tools"
	foldedLanguagesKey = "folded-languages"
)

func (w *Window) applyAppearance() {
	w.app.Settings().SetTheme(look{theme.DefaultTheme(), w.app.Preferences().String(appearanceKey)})
}

func (w *Window) deviceOptions() device.Options {
	return device.Options{Choice: device.Choice(w.app.Preferences().String(deviceKey)), OnFailure: func(error) {
		w.do(w.alive, w.withLibrary(func() { w.status.say(tr("The GPU failed, and the processor has taken over.")) }))
	}}
}

// preference has a few values, of which the first is the default.
func (w *Window) preference(key string, stored, labels []string, changed func()) fyne.CanvasObject {
	return widgets.NewChoice(labels, slices.Index(stored, w.app.Preferences().String(key)), func(i int) {
		w.app.Preferences().SetString(key, stored[i])
		changed()
	})
}

func styleName(style method.Style) string {
	switch style {
	case method.Index:
		return tr("Index: full, specific terms")
	case method.Tags:
		return tr("Tags: short and reusable")
	}
	return tr("Author: the field’s established terms")
}

func styleChoice(chosen string, changed func(method.Style)) *widgets.Choice {
	var labels []string
	for _, style := range method.Styles() {
		labels = append(labels, styleName(style))
	}
	return widgets.NewChoice(labels, slices.Index(method.Styles(), method.Style(chosen)), func(i int) { changed(method.Styles()[i]) })
}

// libraryStyle chooses the style of new documents.
func (w *Window) libraryStyle() *widgets.Choice {
	return styleChoice(w.desk.Library.Policy().Style, func(style method.Style) {
		w.apply(styleName(style), func(desk *app.Desk) (app.Step, error) { return desk.SetStyle(style) })
	})
}

// optionalStyle has a first row that stands for no style.
func optionalStyle(first string, changed func(method.Style)) *widgets.Choice {
	styles, labels := []method.Style{""}, []string{first}
	for _, style := range method.Styles() {
		styles, labels = append(styles, style), append(labels, styleName(style))
	}
	return widgets.NewChoice(labels, 0, func(i int) { changed(styles[i]) })
}

func (w *Window) showSettings() {
	codes, labels := []string{""}, []string{tr("As the system")}
	for _, tag := range interfaceLanguages() {
		codes, labels = append(codes, tag.String()), append(labels, capitalised(display.Self.Name(tag)))
	}
	restart, inUse := widgets.NewLabel("", faint), widgets.NewLabel("", wrapped(faint, 2))
	var checking latest
	describe := func() {
		inUse.SetText(tr("Checking…"))
		ctx := checking.next(w.alive)
		w.settings.add(func() {
			status, err := w.engine.DeviceStatus(ctx)
			w.do(ctx, func() { inUse.SetText(deviceText(status, err)) })
		})
	}
	w.ask(question{title: tr("Settings"), width: 580, content: newForm().
		with(tr("Style of new documents"), w.libraryStyle()).
		with(tr("Neural networks run on"), w.preference(deviceKey, []string{string(device.Auto), string(device.CPU), string(device.GPU)},
			[]string{tr("The faster device"), tr("The processor"), tr("A GPU")}, func() {
				options := w.deviceOptions()
				w.settings.add(func() {
					w.engine.UseDevice(options)
					w.do(w.alive, w.withLibrary(func() { w.imports.refineAgain() }))
				})
				describe()
			})).
		with("", inUse).
		with(tr("Appearance"), w.preference(appearanceKey, []string{"", appearanceLight, appearanceDark},
			[]string{tr("As the system"), tr("Light"), tr("Dark")}, w.applyAppearance)).
		with(tr("Language"), w.preference(languageKey, codes, labels, func() { restart.SetText(tr("The language changes at the next start.")) })).
		with("", restart).Container})
	describe()
}

func deviceText(status device.Status, err error) string {
	if err != nil {
		return explain(err)
	}
	text := tr("In use: {{.Device}}.", values{"Device": status.Name})
	if status.Reason != "" {
		text += " " + tr("No GPU is used: {{.Reason}}", values{"Reason": status.Reason})
	}
	return text
}

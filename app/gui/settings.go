//go:build !headless

package gui

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/lang"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"catchword/core/nn/device"
	"catchword/widgets"
)

// The keys of the preferences.
const (
	appearanceKey = "appearance"
	deviceKey     = "device"
)

func (w *Window) applyAppearance() {
	w.app.Settings().SetTheme(look{theme.DefaultTheme(), w.app.Preferences().String(appearanceKey)})
}

func (w *Window) deviceOptions() device.Options {
	return device.Options{Choice: device.Choice(w.app.Preferences().String(deviceKey)), OnFailure: func(error) {
		w.do(w.alive, w.withLibrary(func() { w.imports.status.say(lang.L("The GPU failed, and the processor has taken over.")) }))
	}}
}

// choice is a preference with a few values, of which the first is the default.
func (w *Window) choice(key string, stored, labels []string, changed func()) fyne.CanvasObject {
	group := &widget.RadioGroup{Options: labels, Horizontal: true, Required: true}
	group.Selected = labels[max(slices.Index(stored, w.app.Preferences().String(key)), 0)]
	group.OnChanged = func(label string) {
		w.app.Preferences().SetString(key, stored[slices.Index(labels, label)])
		w.native.Canvas().Unfocus() // So that Escape still closes the dialog.
		changed()
	}
	return group
}

func (w *Window) showSettings() {
	inUse := paragraph("")
	var checking latest
	describe := func() {
		inUse.SetText(lang.L("Checking…"))
		ctx := checking.next(w.alive)
		w.settings.add(func() {
			status, err := w.engine.DeviceStatus(ctx)
			w.do(ctx, func() { inUse.SetText(deviceText(status, err)) })
		})
	}
	heading := func(text string) fyne.CanvasObject { return inset(4, 6, widgets.NewLabel(text, caption)) }
	box := dialog.NewCustom(lang.L("Settings"), lang.L("Close"), stacked(0,
		heading(lang.L("APPEARANCE")),
		w.choice(appearanceKey, []string{"", appearanceLight, appearanceDark},
			[]string{lang.L("As the system"), lang.L("Light"), lang.L("Dark")}, w.applyAppearance),
		inset(6, 0, nothing()),
		heading(lang.L("WHERE THE DEEP MODEL RUNS")),
		w.choice(deviceKey, []string{string(device.Auto), string(device.CPU), string(device.GPU)},
			[]string{lang.L("Automatic"), lang.L("Processor"), lang.L("GPU")}, func() {
				options := w.deviceOptions()
				w.settings.add(func() {
					w.engine.UseDevice(options)
					w.do(w.alive, w.withLibrary(func() { w.imports.refineAgain() }))
				})
				describe()
			}),
		inUse,
	), w.native)
	box.Resize(fyne.NewSize(480, 340))
	w.showDialog(box)
	describe()
}

func deviceText(status device.Status, err error) string {
	if err != nil {
		return sentence(err)
	}
	text := lang.L("In use: {{.Device}}", values{"Device": status.Name})
	if status.Reason != "" {
		text += "\n" + lang.L("No GPU is used: {{.Reason}}", values{"Reason": status.Reason})
	}
	return text
}

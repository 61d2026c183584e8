//go:build !headless

package gui

import (
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/core/method"
	"catchword/widgets"
)

func methodName(name string) string {
	if method.IsFile(name) {
		return filepath.Base(name)
	}
	return name
}

func methodSummary(info method.Info) string { return described("method."+info.Name, info.Summary) }

func methodFamily(info method.Info) string {
	english := ""
	if info.Needs.Has(method.NeedsEnglish) {
		english = tr("English only")
	}
	return dotted(english, described("family."+info.Family, info.Family))
}

// checkMethod reads a pipeline's settings or a model, and describes it under the name to ask for it by.
func (w *Window) checkMethod(path string, sound func(method.Info)) {
	fetch(w.ctx, w, func(desk *app.Desk) (info method.Info, err error) {
		if path, err = desk.Engine.MethodName(path); err == nil {
			info, err = method.Describe(path)
		}
		info.Name = path
		return info, err
	}, sound)
}

// allMethods lists the built-in methods, deep and quick first, and then the files among some that were chosen.
func allMethods(chosen []string) []method.Info {
	all := method.All()
	for _, name := range chosen {
		if method.IsFile(name) {
			all = append(all, method.Info{Name: name, Summary: name})
		}
	}
	return all
}

// askMethods asks for one method, or for several.
func (w *Window) askMethods(chosen []string, several bool, title, verb string, done func([]string)) {
	chosen = slices.Clone(chosen)
	methods := newRoster(newTickRow, func(info method.Info, row *documentRow) {
		var box fyne.Resource
		if several {
			box = tick(slices.Contains(chosen, info.Name))
		}
		row.show(methodName(info.Name), leftward(strong), methodSummary(info), leftward(faint), box)
		relabel(row.key, methodFamily(info), row.lower)
	})
	var box *modal
	toggle := methods.withCurrent(func(info method.Info) {
		if at := slices.Index(chosen, info.Name); at >= 0 {
			chosen = slices.Delete(chosen, at, at+1)
		} else {
			chosen = append(chosen, info.Name)
		}
		methods.Reload(len(methods.items))
		box.confirm.SetEnabled(!several || len(chosen) > 0)
	})
	methods.OnTapped = func(i int) {
		methods.moveTo(i)
		toggle()
	}
	addFile := func() {
		w.askPath(question{title: tr("A pipeline or a model"), verb: tr("Add")}, w.fileField("", nil),
			tr("A pipeline is a small settings file that names its candidates, its features and its scorer."), func(path string) {
				w.checkMethod(path, func(info method.Info) {
					all := append(slices.DeleteFunc(methods.items, func(other method.Info) bool { return other.Name == info.Name }), info)
					if methods.set(all, len(all)); !slices.Contains(chosen, info.Name) {
						toggle()
					}
				})
			})
	}
	hint := widgets.NewLabel(tr("Space ticks a method. Start with deep and quick: the rest are kept as their papers describe them."), faint)
	hint.Hidden = !several
	box = w.ask(question{
		title: title, verb: verb, width: 780, content: stacked(6, framed(w, methods.List, 10, 190), hint),
		extras:   []fyne.CanvasObject{button(tr("A pipeline file…"), theme.FileIcon(), addFile)},
		bindings: append(methods.bindings(), bind("", " ", toggle), bind("", "f", addFile)),
		onConfirm: func() {
			var names []string
			for i, info := range methods.items {
				if several && slices.Contains(chosen, info.Name) || !several && i == methods.cursor {
					names = append(names, info.Name)
				}
			}
			if len(names) > 0 {
				done(names)
			}
		},
	})
	methods.set(allMethods(chosen), 0)
}

// askMethod suggests anew for the chosen documents, with a method of the user's choice.
func (w *Window) askMethod() {
	ids := w.chosen()
	if len(ids) == 0 {
		w.status.say(tr("Open or select documents first."))
		return
	}
	w.askMethods(nil, false, counted(len(ids), "Suggest phrases for 1 document with…", "Suggest phrases for {{.N}} documents with…"), tr("Suggest"), func(names []string) {
		w.sweep(func(desk *app.Desk) error { return desk.ExtractWith(ids, names[0]) }, w.imports.refineAgain)
	})
}

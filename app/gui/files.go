//go:build !headless

package gui

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"

	"catchword/app"
	"catchword/widgets"
)

func pathOf(uri fyne.URI) string { return filepath.FromSlash(uri.Path()) }

// pickFile offers the files with some endings, or all for nil.
func (w *Window) pickFile(verb string, endings []string, picked func(path string)) {
	picker := dialog.NewFileOpen(func(file fyne.URIReadCloser, err error) {
		if file != nil {
			err = errors.Join(err, file.Close())
			w.withLibrary(func() { picked(pathOf(file.URI())) })()
		}
		w.report(w.alive, err)
	}, w.native)
	if endings != nil {
		picker.SetFilter(storage.NewExtensionFileFilter(endings))
	}
	w.showPicker(picker, verb, tr("Choose a file"))
}

func (w *Window) pickFolder(verb string, picked func(path string)) {
	w.showPicker(dialog.NewFolderOpen(func(folder fyne.ListableURI, err error) {
		if folder != nil {
			picked(pathOf(folder))
		}
		w.report(w.alive, err)
	}, w.native), verb, tr("Choose a folder"))
}

func (w *Window) showPicker(picker *dialog.FileDialog, verb, title string) {
	m := &modal{hide: picker.Hide, accept: func() {}}
	w.dialogs = append(w.dialogs, m)
	picker.SetOnClosed(func() { w.forget(m) })
	picker.SetTitleText(title)
	picker.SetConfirmText(verb)
	picker.SetView(dialog.ListView)
	picker.Show()
	picker.Resize(fyne.NewSize(820, 560))
}

// pathField takes a path that is typed or picked. Fyne's picker needs a mouse, and
// its dialog for saving empties a file before we could say that it is an original.
type pathField struct {
	*widgets.Field
	row fyne.CanvasObject
}

func newPathField(placeholder, path string, pick func(fill func(path string))) pathField {
	f := pathField{Field: widgets.NewField(placeholder)}
	f.Fill(path)
	f.row = beside(f.Field, button(tr("Choose…"), nil, func() { pick(f.Fill) }))
	return f
}

func (w *Window) fileField(path string, endings []string) pathField {
	return newPathField(tr("The path of a file"), path, func(fill func(string)) { w.pickFile(tr("Choose"), endings, fill) })
}

func (w *Window) folderField(path string) pathField {
	return newPathField(tr("The path of a folder"), path, func(fill func(string)) { w.pickFolder(tr("Choose"), fill) })
}

// outputField starts with a name in the folder that was last saved to. Picking a folder keeps the name.
func (w *Window) outputField(name string) (f pathField) {
	home, _ := os.UserHomeDir() // Without one, the name stands alone.
	f = newPathField(tr("The path of a file"), filepath.Join(w.app.Preferences().StringWithFallback(outputKey, home), name), func(fill func(string)) {
		w.pickFolder(tr("Choose"), func(folder string) { fill(filepath.Join(folder, filepath.Base(f.path()))) })
	})
	return f
}

// path drops the quotes that a file manager puts around a path, and takes a relative one from the user's home.
func (f pathField) path() string {
	path := strings.Trim(strings.TrimSpace(f.Text), `"`)
	if home, err := os.UserHomeDir(); err == nil && path != "" && !filepath.IsAbs(path) {
		return filepath.Join(home, strings.TrimPrefix(path, "~"))
	}
	return path
}

// needs keeps a dialog from being confirmed while a path is empty.
func (m *modal) needs(f pathField) {
	f.OnChanged = func(string) { m.confirm.SetEnabled(f.path() != "") }
	f.OnChanged(f.Text)
}

// askPath asks for one path, above an explanation that may be empty.
func (w *Window) askPath(q question, f pathField, explanation string, chosen func(path string)) {
	content := stacked(10, f.row)
	if explanation != "" {
		content.Add(note(explanation))
	}
	q.width, q.content, q.fields, q.onConfirm = 600, content, []*widgets.Field{f.Field}, func() { chosen(f.path()) }
	w.ask(q).needs(f)
}

// writeTo goes on to write a file, but first asks if one is there.
func (w *Window) writeTo(path string, write func()) {
	w.app.Preferences().SetString(outputKey, filepath.Dir(path))
	fetch(w.ctx, w, func(*app.Desk) (bool, error) {
		info, err := os.Stat(path)
		return err == nil && !info.IsDir(), nil
	}, func(taken bool) {
		if !taken {
			write()
			return
		}
		w.ask(question{
			title: tr("Replace the file?"), verb: tr("Replace"), final: true, onConfirm: write,
			content: stacked(10, names([]string{filepath.Base(path)}), note(tr("{{.Folder}} has a file of that name already.", values{"Folder": filepath.Dir(path)}))),
		})
	})
}

// askToSave saves a table that is made in the background.
func (w *Window) askToSave(name string, table func() app.Table) {
	w.askPath(question{title: tr("Save as CSV"), verb: tr("Save")}, w.outputField(name+".csv"), "", func(path string) {
		w.writeTo(path, func() {
			fetch(w.ctx, w, func(desk *app.Desk) (string, error) { return path, desk.WriteFile(path, table().CSV()) }, func(path string) {
				w.status.say(tr("Saved {{.File}}", values{"File": path}))
			})
		})
	})
}

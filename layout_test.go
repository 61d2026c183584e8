package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"testing"
)

// layers are the top-level folders, as docs/architecture.md lists them.
var layers = []string{".", "app", "widgets", "library", "core", "assets"}

func under(name string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return name == root || strings.HasPrefix(name, root+"/") })
}

func layerOf(folder string) int {
	return slices.IndexFunc(layers, func(layer string) bool { return under(folder, layer) })
}

// breach says which rule forbids a folder an import, if one does. The compiler forbids circles.
func breach(folder, imported string, test bool) string {
	own, isOwn := strings.CutPrefix(imported, "catchword/")
	switch {
	case layerOf(folder) < 0:
		return "its top-level folder is not in the layout"
	case isOwn && layerOf(own) < layerOf(folder):
		return "imports point only down the layout"
	case isOwn && under(folder, "widgets") && under(own, "library"):
		return "widgets know nothing of the library"
	case isOwn && under(own, "app/gui", "app/cli") && folder != "." && !under(folder, "app/gui", "app/cli") && !test:
		return "use cases do not import their faces"
	case (under(imported, "fyne.io") || isOwn && under(own, "widgets")) && !under(folder, "app/gui", "widgets"):
		return "only app/gui and widgets use Fyne"
	case under(imported, "go.etcd.io/bbolt") && !under(folder, "library") && (!test || under(folder, "core")):
		return "only library uses bbolt"
	}
	return ""
}

// TestImportsKeepToTheLayout reads the files of every system and build tag.
func TestImportsKeepToTheLayout(t *testing.T) {
	checked := map[int]bool{}
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (name == "dist" || entry.Name() == "testdata" || name != "." && name[0] == '.'):
			return fs.SkipDir
		case path.Ext(name) != ".go":
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		checked[layerOf(path.Dir(name))] = true
		for _, spec := range file.Imports {
			if rule := breach(path.Dir(name), strings.Trim(spec.Path.Value, `"`), strings.HasSuffix(name, "_test.go")); rule != "" {
				t.Errorf("%s imports %s, but %s", name, spec.Path.Value, rule)
			}
		}
		return nil
	})
	if err != nil || len(checked) != len(layers) {
		t.Errorf("read files in %d layers of %d: %v", len(checked), len(layers), err)
	}
}

func TestEachRuleOfTheLayoutCanBeBroken(t *testing.T) {
	for folder, imported := range map[string]string{
		"tools": "fmt", "core/read": "catchword/library", "assets": "catchword/core/lang", "widgets": "catchword/library/catalogue",
		"app": "catchword/app/cli", "app/cli": "fyne.io/fyne/v2/lang", ".": "catchword/widgets", "core/vocab": "go.etcd.io/bbolt",
	} {
		if breach(folder, imported, false) == "" {
			t.Errorf("%s may import %s", folder, imported)
		}
	}
}

package main

import (
	"bytes"
	"embed"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"text/template"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.New("").Funcs(template.FuncMap{
	"join":        strings.Join,
	"commas":      func(version string) string { return strings.ReplaceAll(version, ".", ",") },
	"backslashes": func(name string) string { return strings.ReplaceAll(name, "/", `\`) },
}).ParseFS(templateFiles, "templates/*"))

// tree is a folder that is being filled. After an error it does nothing more.
type tree struct {
	root string
	// Files are the names of what it holds, with slashes.
	Files []string
	err   error
}

func newTree(root string) *tree { return &tree{root: root} }

// add has write make a file, and gives that a mode whatever the umask is.
func (t *tree) add(name string, mode fs.FileMode, write func(path string) error) {
	if t.err != nil {
		return
	}
	t.Files = append(t.Files, name)
	to := filepath.Join(t.root, name)
	t.err = os.MkdirAll(filepath.Dir(to), 0o755)
	for dir := path.Dir(name); t.err == nil; dir = path.Dir(dir) {
		if t.err = os.Chmod(filepath.Join(t.root, dir), 0o755); dir == "." {
			break
		}
	}
	if t.err == nil {
		t.err = write(to)
	}
	if t.err == nil {
		t.err = os.Chmod(to, mode)
	}
}

func (t *tree) addBytes(name string, mode fs.FileMode, content func() ([]byte, error)) {
	t.add(name, mode, func(to string) error {
		data, err := content()
		if err != nil {
			return err
		}
		return os.WriteFile(to, data, mode)
	})
}

func (t *tree) addProgram(name string, build target, pkg string, linkerFlags ...string) {
	t.add(name, 0o755, func(to string) error { return build.build(pkg, to, linkerFlags...) })
}

func (t *tree) addCopy(name, from string) {
	t.addBytes(name, 0o644, func() ([]byte, error) { return os.ReadFile(from) })
}

// addFilled writes a template. One that starts with #! is a script.
func (t *tree) addFilled(name, templateName string, data any) {
	var text bytes.Buffer
	err := templates.ExecuteTemplate(&text, templateName, data)
	mode := fs.FileMode(0o644)
	if bytes.HasPrefix(text.Bytes(), []byte("#!")) {
		mode = 0o755
	}
	t.addBytes(name, mode, func() ([]byte, error) { return text.Bytes(), err })
}

func (t *tree) addNotices(name string, build target) {
	t.addBytes(name, 0o644, func() ([]byte, error) { return notices(build) })
}

// addPapers adds the licence, the notices and the manual, laid out so that its links hold.
func (t *tree) addPapers(dir string, build target) {
	t.addNotices(path.Join(dir, noticesFile), build)
	pages, _ := fs.Glob(os.DirFS("."), "docs/*.md") // The patterns are sound.
	images, _ := fs.Glob(os.DirFS("."), "docs/images/*")
	for _, name := range slices.Concat([]string{"LICENSE", "README.md", "CHANGELOG.md"}, pages, images) {
		t.addCopy(path.Join(dir, name), name)
	}
}

// Folders lists those that hold the files, each before its parent.
func (t *tree) Folders() (folders []string) {
	for _, name := range t.Files {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			folders = append(folders, dir)
		}
	}
	slices.Sort(folders)
	slices.Reverse(folders)
	return slices.Compact(folders)
}

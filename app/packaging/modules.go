package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// module is one whose packages are in a build.
type module struct {
	Path, Version, Dir string
	// folders are those whose files the build takes, and their parents.
	folders map[string]bool
	// licences and fonts are paths.
	licences, fonts []string
}

// title names a file of the module.
func (m *module) title(path string) string {
	return strings.TrimSpace(m.Path+" "+m.Version) + ": " + filepath.ToSlash(strings.TrimPrefix(path, m.Dir+string(filepath.Separator)))
}

type goPackage struct {
	Dir                  string
	Module               *module
	EmbedFiles, CgoFiles []string
}

// linkedModules lists the modules in a build, Catchword's own among them, by path.
func linkedModules(build target) ([]module, error) {
	out, err := build.goCommand("list", "-deps", "-json=Dir,Module,EmbedFiles,CgoFiles", ".")
	if err != nil {
		return nil, err
	}
	byPath := map[string]*module{}
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var pkg goPackage
		if err := decoder.Decode(&pkg); err != nil {
			return nil, err
		} else if pkg.Module != nil { // The standard library has none.
			m := cmp.Or(byPath[pkg.Module.Path], pkg.Module)
			byPath[m.Path] = m
			m.take(pkg)
		}
	}
	var modules []module
	for _, path := range slices.Sorted(maps.Keys(byPath)) {
		if err := byPath[path].findLicences(); err != nil {
			return nil, err
		}
		modules = append(modules, *byPath[path])
	}
	return modules, nil
}

func (m *module) take(pkg goPackage) {
	m.use(pkg.Dir)
	for _, name := range pkg.EmbedFiles {
		path := filepath.Join(pkg.Dir, name)
		m.use(filepath.Dir(path))
		if ending := filepath.Ext(name); ending == ".ttf" || ending == ".otf" {
			m.fonts = append(m.fonts, path)
		}
	}
	if len(pkg.CgoFiles) > 0 { // It may include a C library from a folder of its own, as GLFW's does.
		below, _ := filepath.Glob(filepath.Join(pkg.Dir, "*")) // At worst there are no matches.
		for _, path := range below {
			m.use(path)
		}
	}
}

func (m *module) use(folder string) {
	if m.folders == nil {
		m.folders = map[string]bool{m.Dir: true}
	}
	for ; !m.folders[folder]; folder = filepath.Dir(folder) {
		m.folders[folder] = true
	}
}

var licenceName = regexp.MustCompile(`(?i)licen[cs]e|^(copying|notice|patents|ofl)\b`)

// findLicences takes the files that are named as licences, and those in folders that are.
func (m *module) findLicences() error {
	err := filepath.WalkDir(m.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		named := licenceName.MatchString(entry.Name())
		if entry.IsDir() && !named && !m.folders[path] {
			return fs.SkipDir
		}
		if !entry.IsDir() && (named || !m.folders[filepath.Dir(path)]) && filepath.Ext(path) != ".go" {
			m.licences = append(m.licences, path)
		}
		return nil
	})
	if err == nil && len(m.licences) == 0 {
		return fmt.Errorf("%s has no licence file", m.Path)
	}
	return err
}

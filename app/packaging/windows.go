package main

import (
	"archive/zip"
	"cmp"
	"errors"
	"os"
	"path/filepath"
)

const mingw = "x86_64-w64-mingw32-"

// packWindows makes an installer and a zip file. Both hold catchword.exe, a
// console program, and the launcher that starts it without a console.
func packWindows(p *product, work string) error {
	windows := target{os: "windows", arch: "amd64", env: []string{"CC=" + mingw + "gcc"}}
	parts, files := newTree(work), newTree(filepath.Join(work, "files", p.Details.Name))
	parts.addBytes("icon.ico", 0o644, p.windowsIcon)
	parts.addFilled("windows.manifest", "windows.manifest", p)
	for _, program := range []struct {
		*product
		File, pkg, subsystem string
	}{{p, "catchword.exe", ".", "windows"}, {p, "catchword-window.exe", "./app/packaging/launcher", "windowsgui"}} {
		script, object := program.File+".rc", program.File+".o"
		parts.addFilled(script, "windows.rc", program)
		parts.add(object, 0o644, func(string) error { return tool{dir: work}.run(mingw+"windres", script, object) })
		if parts.err != nil {
			return parts.err
		}
		files.addProgram(program.File, windows, program.pkg, "-H", program.subsystem, "-linkmode external -extldflags", filepath.Join(work, object))
	}
	files.addPapers(".", windows)
	parts.addFilled("windows.nsi", "windows.nsi", struct {
		*product
		*tree
	}{p, files})
	if err := cmp.Or(files.err, parts.err); err != nil {
		return err
	}
	if err := (tool{dir: work}).run("makensis", "-V2", "-WX", "windows.nsi"); err != nil {
		return err
	}
	name := "catchword-" + p.Details.Version + "-windows-" + windows.arch
	return errors.Join(os.Rename(filepath.Join(work, "catchword-setup.exe"), output("%s-setup.exe", name)), zipFolder(filepath.Dir(files.root), output("%s.zip", name)))
}

func zipFolder(folder, to string) error {
	file, err := os.Create(to)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	return errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close(), file.Close())
}

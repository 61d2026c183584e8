package main

import (
	"runtime"
	"strings"
)

// target is one build of the program.
type target struct {
	os, arch string
	headless bool
	// env is what else the go command needs, such as a C compiler.
	env []string
}

var native = target{os: runtime.GOOS, arch: runtime.GOARCH}

// goCommand runs a subcommand of go for the target.
func (t target) goCommand(subcommand string, args ...string) ([]byte, error) {
	cgo := "CGO_ENABLED=1"
	if t.headless {
		cgo, args = "CGO_ENABLED=0", append([]string{"-tags", "headless"}, args...)
	}
	env := append([]string{"GOOS=" + t.os, "GOARCH=" + t.arch, cgo}, t.env...)
	return tool{env: env}.output("go", append([]string{subcommand}, args...)...)
}

// build links a package without its debugging tables. Stack traces keep their names.
func (t target) build(pkg, to string, linkerFlags ...string) error {
	_, err := t.goCommand("build", "-ldflags", strings.Join(append(linkerFlags, "-s", "-w"), " "), "-o", to, pkg)
	return err
}

// packHeadless builds the commands alone for the other systems, each with its notices.
func packHeadless(*product, string) error {
	for _, t := range []target{{os: "linux", arch: "arm64"}, {os: "darwin", arch: "arm64"}, {os: "windows", arch: "amd64"}} {
		t.headless = true
		name, ending := "catchword-headless-"+t.os+"-"+t.arch, ""
		if t.os == "windows" {
			ending = ".exe"
		}
		if err := t.build(".", output("%s%s", name, ending)); err != nil {
			return err
		}
		files := newTree(dist)
		if files.addNotices(name+"-"+noticesFile, t); files.err != nil {
			return files.err
		}
	}
	return nil
}

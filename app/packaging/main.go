// Packaging builds Catchword's packages into dist/. "make package" runs it from
// the root of the source, with the formats that suit the machine.
//
//	usage: packaging deb|rpm|tar|windows|mac|headless...
package main

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const dist = "dist"

// formats builds each kind of package, with an empty folder to work in.
var formats = map[string]func(p *product, work string) error{
	"deb": packDeb, "rpm": packRPM, "tar": packTar, "windows": packWindows, "mac": packMac, "headless": packHeadless,
}

func main() {
	if err := pack(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "packaging:", err)
		os.Exit(1)
	}
}

func pack(names []string) error {
	if len(names) == 0 || slices.ContainsFunc(names, func(name string) bool { return formats[name] == nil }) {
		return fmt.Errorf("name some of these formats: %s", strings.Join(slices.Sorted(maps.Keys(formats)), ", "))
	}
	p, err := readProduct()
	if err != nil {
		return err
	}
	for _, name := range names {
		fmt.Printf("Packaging: %s. The first build for a system takes a few minutes.\n", name)
		work := filepath.Join(dist, "work-"+name)
		if err := errors.Join(os.RemoveAll(work), os.MkdirAll(work, 0o755)); err != nil {
			return err
		}
		if err := formats[name](p, work); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if err := os.RemoveAll(work); err != nil {
			return err
		}
	}
	return nil
}

// output names a finished package, and removes an older one.
func output(format string, args ...any) string {
	path := filepath.Join(dist, fmt.Sprintf(format, args...))
	_ = os.Remove(path) // What writes it reports any trouble.
	fmt.Println("  " + path)
	return path
}

// tool is another program to run.
type tool struct {
	dir string
	env []string
}

// output returns what the program printed. Its messages are shown only if it fails.
func (t tool) output(program string, args ...string) ([]byte, error) {
	var messages strings.Builder
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = t.dir, &messages
	cmd.Env = append(cmd.Environ(), t.env...)
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s%s", program, err, out, messages.String())
	}
	return out, nil
}

func (t tool) run(program string, args ...string) error {
	_, err := t.output(program, args...)
	return err
}

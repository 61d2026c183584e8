// Launcher becomes catchword-window.exe, which shortcuts and "Open with" start.
//
// Windows gives a program a console either always or never. catchword.exe has
// one, so that shells wait for its commands and its output goes where it should.
// The launcher has none: it starts catchword.exe without one, and shows its
// last words if it fails. The installer also has it put its folder on the PATH.
package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/windows"

	"catchword/core/worker"
)

func main() {
	self, err := os.Executable()
	switch folder, args := filepath.Dir(self), os.Args[1:]; {
	case err != nil:
	case slices.Equal(args, []string{"--add-to-path"}):
		err = setOnPath(folder, true)
	case slices.Equal(args, []string{"--remove-from-path"}):
		err = setOnPath(folder, false)
	default:
		if err = launch(folder, args); err != nil {
			_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr(err.Error()), windows.StringToUTF16Ptr("Catchword"), windows.MB_ICONERROR)
		}
	}
	if err != nil {
		os.Exit(1)
	}
}

func launch(folder string, args []string) error {
	cmd := exec.Command(filepath.Join(folder, "catchword.exe"), args...)
	worker.HideWindow(cmd)
	_, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && len(exit.Stderr) > 0 {
		return errors.New(gist(string(exit.Stderr)))
	}
	return err
}

// gist keeps what fits in a message box: the start of a crash report, or else the last lines.
func gist(messages string) string {
	const most = 12
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(messages, "\x00", "")), "\n")
	start := slices.IndexFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "panic: ") || strings.HasPrefix(line, "fatal error: ")
	})
	if start < 0 {
		start = max(0, len(lines)-most)
	}
	return strings.Join(lines[start:min(start+most, len(lines))], "\n")
}

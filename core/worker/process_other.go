//go:build !windows

package worker

import (
	"os"
	"os/exec"

	"golang.org/x/sys/unix"
)

// HideWindow keeps a child process from opening a console window on Windows.
func HideWindow(*exec.Cmd) {}

// takeStdout returns standard output, and sends what others write there to standard error.
func takeStdout() (*os.File, error) {
	own, err := unix.FcntlInt(uintptr(unix.Stdout), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(own), "replies"), unix.Dup2(unix.Stderr, unix.Stdout)
}

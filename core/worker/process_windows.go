package worker

import (
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// HideWindow keeps a child process from opening a console window on Windows.
func HideWindow(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}

// takeStdout returns standard output, and sends what others write there to standard error.
func takeStdout() (*os.File, error) {
	own := os.Stdout
	os.Stdout = os.Stderr
	return own, windows.SetStdHandle(windows.STD_OUTPUT_HANDLE, windows.Stderr)
}

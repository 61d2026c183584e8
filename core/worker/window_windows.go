package worker

import (
	"os/exec"
	"syscall"
)

// HideWindow keeps a child process from opening a console window on Windows.
func HideWindow(command *exec.Cmd) {
	const createNoWindow = 0x08000000
	command.SysProcAttr = &syscall.SysProcAttr{CreationFlags: createNoWindow}
}

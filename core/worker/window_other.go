//go:build !windows

package worker

import "os/exec"

// HideWindow keeps a child process from opening a console window on Windows.
func HideWindow(*exec.Cmd) {}

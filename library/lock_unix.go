//go:build !windows

package library

import (
	"errors"
	"os"
	"syscall"
)

// lockedByAnother tries to lock a file. On a drive that has no locks, nobody has one.
func lockedByAnother(file *os.File) bool {
	return errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB), syscall.EWOULDBLOCK)
}

// unlock does not wait for a child that is just starting, and still shares the file.
func unlock(file *os.File) { _ = syscall.Flock(int(file.Fd()), syscall.LOCK_UN) }

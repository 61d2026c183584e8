//go:build !linux

package library

// unmapPages leaves it to the system, whose monitors do not count a mapped file as the process's memory.
func unmapPages(uintptr, int) {}

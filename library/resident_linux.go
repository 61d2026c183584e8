package library

import "syscall"

// unmapPages takes a mapped file's pages out of the process's resident memory. They stay in the system's cache.
func unmapPages(start uintptr, length int) {
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start, uintptr(length), syscall.MADV_DONTNEED) // It is only advice.
}

//go:build !windows

package worker

import (
	"os"
	"syscall"
)

// NewMemory returns so many zeros.
func NewMemory(size int) (*Memory, error) {
	if m, err := newMemoryIn("/dev/shm", size); err == nil {
		return m, nil
	}
	return newMemoryIn(os.TempDir(), size)
}

func newMemoryIn(folder string, size int) (m *Memory, err error) {
	f, err := os.CreateTemp(folder, "catchword-memory-")
	if err != nil {
		return nil, err
	}
	defer f.Close()
	// A file with holes would crash the process later, if the disk were full.
	if _, err = f.Write(make([]byte, size)); err == nil {
		m, err = mapFile(f, size)
	}
	if err != nil {
		_ = os.Remove(f.Name()) // The first error is the one to tell.
	}
	return m, err
}

// OpenMemory joins memory that the other process made.
func OpenMemory(name string, size int) (*Memory, error) {
	f, err := os.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	// With no name, the file goes when both processes have ended, in whatever way.
	if err := os.Remove(name); err != nil {
		return nil, err
	}
	return mapFile(f, size)
}

func mapFile(f *os.File, size int) (*Memory, error) {
	data, err := syscall.Mmap(int(f.Fd()), 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
	if err != nil {
		return nil, err
	}
	return &Memory{f.Name(), data, func() {
		_ = syscall.Munmap(data)
		_ = os.Remove(f.Name()) // It is still there only if nobody opened it.
	}}, nil
}

package worker

import (
	"crypto/rand"
	"unsafe"

	"golang.org/x/sys/windows"
)

// NewMemory returns so many zeros.
func NewMemory(size int) (*Memory, error) {
	return OpenMemory(`Local\catchword-memory-`+rand.Text(), size)
}

// OpenMemory joins memory that the other process made.
func OpenMemory(name string, size int) (*Memory, error) {
	wide, err := windows.UTF16PtrFromString(name)
	if err != nil {
		return nil, err
	}
	// A mapping that exists is opened, and reported as an error.
	mapping, err := windows.CreateFileMapping(windows.InvalidHandle, nil, windows.PAGE_READWRITE, 0, uint32(size), wide)
	if mapping == 0 {
		return nil, err
	}
	address, err := windows.MapViewOfFile(mapping, windows.FILE_MAP_WRITE, 0, 0, uintptr(size))
	if err != nil {
		_ = windows.CloseHandle(mapping) // The first error is the one to tell.
		return nil, err
	}
	return &Memory{name, unsafe.Slice(*(**byte)(unsafe.Pointer(&address)), size), func() {
		_ = windows.UnmapViewOfFile(address)
		_ = windows.CloseHandle(mapping)
	}}, nil
}

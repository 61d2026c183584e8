package opencl

import "golang.org/x/sys/windows"

// openLibrary looks only in the system's folder, never beside the user's documents.
func openLibrary() (uintptr, error) {
	handle, err := windows.LoadLibraryEx("OpenCL.dll", 0, windows.LOAD_LIBRARY_SEARCH_SYSTEM32)
	return uintptr(handle), err
}

package read

import (
	"io/fs"
	"syscall"
)

func hasAttribute(info fs.FileInfo, mask uint32) bool {
	data, ok := info.Sys().(*syscall.Win32FileAttributeData)
	return ok && data.FileAttributes&mask != 0
}

func hasHiddenFlag(info fs.FileInfo) bool { return hasAttribute(info, syscall.FILE_ATTRIBUTE_HIDDEN) }

// isCloudOnly reports whether opening the file would download it.
func isCloudOnly(info fs.FileInfo) bool {
	const offline, recallOnOpen, recallOnDataAccess = 0x1000, 0x40000, 0x400000
	return hasAttribute(info, offline|recallOnOpen|recallOnDataAccess)
}

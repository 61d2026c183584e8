package read

import (
	"io/fs"
	"syscall"
)

func hasFlag(info fs.FileInfo, mask uint32) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && stat.Flags&mask != 0
}

func hasHiddenFlag(info fs.FileInfo) bool {
	const ufHidden = 0x8000
	return hasFlag(info, ufHidden)
}

// isCloudOnly reports whether opening the file would download it.
func isCloudOnly(info fs.FileInfo) bool {
	const sfDataless = 0x40000000
	return hasFlag(info, sfDataless)
}

//go:build !windows && !darwin

package read

import "io/fs"

// These systems mark neither hidden files nor cloud placeholders by a flag.

func hasHiddenFlag(fs.FileInfo) bool { return false }

func isCloudOnly(fs.FileInfo) bool { return false }

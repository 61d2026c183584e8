//go:build !windows

package library

import (
	"fmt"
	"os"
	"syscall"
)

// ownedPrivately fails unless a folder is this user's and closed to all others.
func ownedPrivately(folder string) error {
	info, err := os.Lstat(folder)
	if err != nil {
		return err
	}
	if stat, ok := info.Sys().(*syscall.Stat_t); !ok || int(stat.Uid) != os.Geteuid() || info.Mode().Perm()&0o077 != 0 {
		return fmt.Errorf("%s is not private to this user", folder)
	}
	return nil
}

// makePrivate closes a folder to all other users.
func makePrivate(folder string) error { return os.Chmod(folder, 0o700) }

package library

import (
	"errors"
	"os"
	"path/filepath"
	"time"
)

const (
	// lockWait lets a short command finish before its library is called busy.
	lockWait = time.Second
	lockPoll = 10 * time.Millisecond
	// useLock is held while the library is open or being restored. The stores'
	// own locks are not enough, since a restore replaces those files.
	useLock = "use"
	// windowLock is held by the process that has, or is opening, a window.
	windowLock = "lock"
)

// hold takes a lock, which ends with its process. Its only error is ErrBusy:
// where no lock can be made, opening the library says what is wrong.
func hold(dir, name string, wait time.Duration) (release func(), err error) {
	folder, err := privateFolder(dir)
	if err != nil {
		return func() {}, nil
	}
	lock, err := os.OpenFile(filepath.Join(folder, name), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return func() {}, nil
	}
	for start := time.Now(); lockedByAnother(lock); time.Sleep(lockPoll) {
		if time.Since(start) >= wait {
			return nil, errors.Join(ErrBusy, lock.Close())
		}
	}
	return func() { unlock(lock); _ = lock.Close() }, nil // It holds no data.
}

// ClaimWindow lets one process at a time open a window on a library, so that of
// several started together the others wait for its socket. Its only error is ErrBusy.
func ClaimWindow(dir string) (release func(), err error) {
	_ = makeFolder(dir) // Opening the library reports a failure.
	return hold(dir, windowLock, 0)
}

package library

import (
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
)

const (
	// socketFolder is private even where the library's folder is not.
	socketFolder = "run"
	socketFile   = "socket"
	// addressFile has the socket's path when that cannot be in socketFolder: a
	// socket's path has at most 103 bytes, and some drives cannot hold one.
	addressFile = "address"
	sparePrefix = "catchword-"
)

func privateFolder(dir string) (string, error) {
	folder := filepath.Join(dir, socketFolder)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	return realPath(folder)
}

// realPath is the same in every process, and so is whether it is too long for a socket.
func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// Listen opens the socket on which other processes of the same user reach this one.
func (l *Library) Listen() (net.Listener, error) {
	folder, err := privateFolder(l.dir)
	if err != nil {
		return nil, err
	}
	clearSocket(folder) // We have the library, so whoever made one is gone.
	listener, err := listenIn(folder)
	if err == nil {
		return listener, nil
	}
	for _, parent := range []string{os.TempDir(), "/tmp"} {
		var spare string
		if spare, err = os.MkdirTemp(parent, sparePrefix); err != nil {
			continue
		}
		if err = os.WriteFile(filepath.Join(folder, addressFile), []byte(filepath.Join(spare, socketFile)), 0o600); err == nil {
			if listener, err = listenIn(spare); err == nil {
				return spareListener{listener, folder}, nil
			}
		}
		_ = os.Remove(spare) // It is empty.
	}
	return nil, fmt.Errorf("opening its socket: %w", err)
}

func listenIn(folder string) (net.Listener, error) {
	// Some drives ignore permissions.
	if err := errors.Join(makePrivate(folder), ownedPrivately(folder)); err != nil {
		return nil, err
	}
	return net.Listen("unix", filepath.Join(folder, socketFile))
}

type spareListener struct {
	net.Listener
	folder string
}

func (s spareListener) Close() error {
	defer clearSocket(s.folder)
	return s.Listener.Close()
}

// clearSocket deletes what a listener left, as far as it can. A spare socket that
// answers is another library's, of which this one is a copy.
func clearSocket(folder string) {
	if spare, ok := spareSocket(folder); ok {
		if conn, err := dial(spare); err == nil {
			_ = conn.Close()
		} else if ownedPrivately(filepath.Dir(spare)) == nil {
			_, _ = os.Remove(spare), os.Remove(filepath.Dir(spare))
		}
	}
	_, _ = os.Remove(filepath.Join(folder, addressFile)), os.Remove(filepath.Join(folder, socketFile))
}

func spareSocket(folder string) (string, bool) {
	address, err := os.ReadFile(filepath.Join(folder, addressFile))
	path := string(address)
	return path, err == nil && filepath.Base(path) == socketFile && strings.HasPrefix(filepath.Base(filepath.Dir(path)), sparePrefix)
}

// Dial connects to the process that has the library in dir open and listens.
func Dial(dir string) (net.Conn, error) {
	folder, err := realPath(filepath.Join(dir, socketFolder))
	if err != nil {
		return nil, err
	}
	if spare, ok := spareSocket(folder); ok {
		return dial(spare)
	}
	return dial(filepath.Join(folder, socketFile))
}

// dial trusts only a socket that no other user can have made, since it may be sent a password.
func dial(path string) (net.Conn, error) {
	if err := ownedPrivately(filepath.Dir(path)); err != nil {
		return nil, err
	}
	return net.DialTimeout("unix", path, lockWait)
}

package library

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// store is one bbolt file whose damage surfaces as ErrDamaged, where bbolt
// itself would panic or fault.
type store struct {
	db   *bolt.DB
	path string
	// layout is as it was when the store was opened.
	layout   layout
	pageSize int
	// whole says that the file is as long as its header says, and so is its mapping.
	whole bool
	// writing is held by the one writer.
	writing sync.Mutex
	damaged atomic.Bool
	// stuck says that a fault has left bbolt's locks held, so that any transaction would wait for ever.
	stuck atomic.Bool
	// unsaved says that a write is in no backup, and unsettled that only one header page knows of it.
	unsaved, unsettled atomic.Bool
	shed               shedder
	changed            signal
}

// fillStore makes a store of an empty file, in one transaction.
func fillStore(path string, f file, fill func(*bolt.Tx) error) error {
	db, err := bolt.Open(path, 0o600, nil)
	if err != nil {
		return err
	}
	err = db.Update(func(tx *bolt.Tx) error {
		for _, name := range append([][]byte{metaBucket}, f.firstBuckets()...) {
			if _, err := tx.CreateBucket(name); err != nil {
				return err
			}
		}
		if err := (layout{}).upgrade(tx, f); err != nil {
			return err
		}
		return fill(tx)
	})
	return errors.Join(err, db.Close())
}

// openChecked opens a store for reading, if its header, format version and buckets are sound.
func openChecked(path string, f file) (*store, error) {
	s, err := openStore(path, bolt.Options{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	if err = s.checkHeader(); err == nil {
		s.whole = true
		err = s.checkFormat(f)
	}
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

// openWritable opens a store for writing, once it is known that bbolt will not trip on it.
func openWritable(path string, f file) (*store, error) {
	checked, err := openChecked(path, f)
	if err != nil {
		return nil, err
	}
	if err := checked.close(); err != nil {
		return nil, err
	}
	s, err := openStore(path, bolt.Options{FreelistType: bolt.FreelistMapType})
	if err == nil {
		s.layout, s.whole = checked.layout, true
	}
	return s, err
}

func openStore(path string, options bolt.Options) (*store, error) {
	s := &store{path: path}
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, s.damage(errors.New("the file is gone"))
	case err == nil && info.Size() == 0:
		return nil, s.damage(errors.New("the file is empty"))
	}
	options.Timeout = lockWait
	err = s.guard(func() (err error) {
		s.db, err = bolt.Open(path, 0o600, &options)
		return err
	})
	var system syscall.Errno
	switch {
	case err == nil:
		s.pageSize = s.db.Info().PageSize
		return s, nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return nil, ErrBusy
	case errors.Is(err, ErrDamaged):
		return nil, err
	case errors.As(err, &system):
		return nil, fmt.Errorf("cannot open the library: %w", err)
	}
	return nil, s.damage(err)
}

func (s *store) view(fn func(*bolt.Tx) error) error {
	if s.stuck.Load() {
		return s.damage(errors.New("a header page is unreadable"))
	}
	begun := false
	err := s.guard(func() error {
		return s.db.View(func(tx *bolt.Tx) error {
			if begun = true; s.whole {
				defer s.shed.store(tx)
			}
			return fn(tx)
		})
	})
	if !begun && errors.Is(err, ErrDamaged) {
		s.stuck.Store(true)
	}
	return err
}

// update refuses to write once damage is seen, because writing would spread it.
func (s *store) update(fn func(*bolt.Tx) error) error {
	if s.damaged.Load() {
		return s.damage(errors.New("nothing more is written to it"))
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	return s.guard(func() error {
		var own error
		err := s.db.Update(func(tx *bolt.Tx) error { own = fn(tx); return own })
		if err != nil && own == nil {
			return fmt.Errorf("cannot write the library, which stays as it was: %w", err)
		} else if err == nil {
			s.unsaved.Store(true)
			s.unsettled.Store(true)
			s.changed.raise()
		}
		return err
	})
}

// settle makes the older header page say the same as the newer, so that losing either loses nothing.
func (s *store) settle() error {
	unsaved := s.unsaved.Load()
	err := s.update(func(*bolt.Tx) error { return nil })
	s.unsaved.Store(unsaved)
	s.unsettled.Store(err != nil)
	return err
}

func (s *store) guard(fn func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = s.damage(fmt.Errorf("a page is unreadable (%v)", cause))
		}
	}()
	err = fn()
	if errors.Is(err, errChecksum) || errors.Is(err, errLost) {
		return s.damage(err)
	}
	return err
}

func (s *store) damage(cause error) error {
	s.damaged.Store(true)
	return fmt.Errorf("%w: %s: %s", ErrDamaged, filepath.Base(s.path), cause.Error())
}

func (s *store) close() error {
	if !s.damaged.Load() {
		return s.db.Close()
	}
	// A fault inside bbolt can leave one of its locks held for good.
	closed := make(chan error, 1)
	go func() { closed <- s.db.Close() }()
	select {
	case err := <-closed:
		return err
	case <-time.After(lockWait):
		return nil
	}
}

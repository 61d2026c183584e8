package library

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync/atomic"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// lockWait lets a short command finish before its library is called busy.
const lockWait = time.Second

// store is one bbolt file whose damage surfaces as ErrDamaged, where bbolt
// itself would panic or fault.
type store struct {
	db   *bolt.DB
	path string
	// layout is as it was when the store was opened.
	layout  layout
	damaged atomic.Bool
	written atomic.Bool
	changed signal
}

// createStore makes an empty store, unless there is a file already. The file
// appears whole, so an empty one always means damage.
func createStore(path string, f file) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".new-*")
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	if err := draft.Close(); err != nil {
		return err
	}
	db, err := bolt.Open(draft.Name(), 0o600, nil)
	if err != nil {
		return err
	}
	err = db.Update(func(tx *bolt.Tx) error {
		for _, name := range f.firstBuckets() {
			if _, err := tx.CreateBucket(name); err != nil {
				return err
			}
		}
		meta, err := tx.CreateBucket(metaBucket)
		if err != nil {
			return err
		}
		if f == inRecords {
			err = put(meta, policyKey, Policy{})
		}
		return errors.Join(err, layout{}.upgrade(tx, f))
	})
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	// Unlike a rename, a link never replaces what another process just made.
	if err := os.Link(draft.Name(), path); err == nil || errors.Is(err, fs.ErrExist) {
		return nil
	}
	if _, err := os.Stat(path); err == nil {
		return nil
	}
	return os.Rename(draft.Name(), path) // The drive has no links.
}

// openLibraryStore opens a store for writing, once its header, format version
// and buckets are known to be sound.
func openLibraryStore(path string, f file) (*store, error) {
	s, err := openStore(path, bolt.Options{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	err = s.checkHeader()
	if err == nil {
		err = s.checkFormat(f)
	}
	if err := errors.Join(err, s.close()); err != nil {
		return nil, err
	}
	if s, err = openStore(path, bolt.Options{FreelistType: bolt.FreelistMapType}); err != nil {
		return nil, err
	}
	// Another process may have migrated it in between.
	if err := s.checkFormat(f); err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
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

// checkHeader finds what bbolt does not report when it opens a file: with one
// of its two header pages gone it silently drops the last transaction, and on
// a short file or a bad free list it panics while it holds the lock.
func (s *store) checkHeader() error {
	const (
		metaAt, freelistAt, pageCountAt, txAt, sumAt, end = 16, 48, 56, 64, 72, 80
		flagsAt, freelistFlag                             = 8, 0x10
	)
	file, err := os.Open(s.path)
	if err != nil {
		return err
	}
	defer file.Close()
	pageSize, order := int64(s.db.Info().PageSize), binary.NativeEndian
	page := func(n uint64) ([]byte, bool) {
		head := make([]byte, end)
		_, err := file.ReadAt(head, int64(n)*pageSize)
		return head, err == nil
	}
	var newest []byte
	for n := range uint64(2) {
		head, _ := page(n)
		sum := fnv.New64a()
		sum.Write(head[metaAt:sumAt])
		if sum.Sum64() != order.Uint64(head[sumAt:]) {
			return s.damage(errors.New("a header page is unreadable"))
		}
		if newest == nil || order.Uint64(head[txAt:]) > order.Uint64(newest[txAt:]) {
			newest = head
		}
	}
	if info, err := file.Stat(); err != nil {
		return err
	} else if info.Size() < int64(order.Uint64(newest[pageCountAt:]))*pageSize {
		return s.damage(errors.New("the file is cut short"))
	}
	freelist := order.Uint64(newest[freelistAt:])
	if head, ok := page(freelist); !ok || order.Uint64(head) != freelist || order.Uint16(head[flagsAt:]) != freelistFlag {
		return s.damage(errors.New("the list of free pages is unreadable"))
	}
	return nil
}

// checkPages walks the whole page tree.
func (s *store) checkPages() error {
	if err := s.checkHeader(); err != nil {
		return err
	}
	return s.view(func(tx *bolt.Tx) (err error) {
		for range tx.Check() { // The checker stops only when it is drained.
			err = s.damage(errors.New("a page is unreadable"))
		}
		return err
	})
}

func (s *store) view(fn func(*bolt.Tx) error) error {
	return s.guard(func() error { return s.db.View(fn) })
}

// update refuses to write once damage is seen, because writing would spread it.
func (s *store) update(fn func(*bolt.Tx) error) error {
	if s.damaged.Load() {
		return s.damage(errors.New("nothing more is written to it"))
	}
	s.written.Store(true)
	defer s.changed.raise()
	return s.guard(func() error {
		var own error
		err := s.db.Update(func(tx *bolt.Tx) error { own = fn(tx); return own })
		if err != nil && own == nil {
			return fmt.Errorf("cannot write the library, which stays as it was: %w", err)
		}
		return err
	})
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

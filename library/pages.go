package library

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/fnv"
	"os"

	bolt "go.etcd.io/bbolt"
)

// Offsets in bbolt's pages, and in its two header pages.
const (
	flagsAt, countAt, overflowAt, bodyAt          = 8, 10, 12, 16
	freelistAt, pageCountAt, txAt, sumAt, metaEnd = 48, 56, 64, 72, 80
)

// checkHeader finds what bbolt does not report when it opens a file: with one
// of its two header pages gone it silently drops the last transaction, and on
// a short file or a bad free list it panics while it holds the lock.
func (s *store) checkHeader() error {
	file, err := os.Open(s.path)
	if err != nil {
		return err
	}
	defer file.Close()
	pageSize, order := int64(s.pageSize), binary.NativeEndian
	var newest []byte
	for n := range int64(2) {
		head := make([]byte, metaEnd)
		_, _ = file.ReadAt(head, n*pageSize) // What is not read fails the checksum.
		sum := fnv.New64a()
		sum.Write(head[bodyAt:sumAt])
		if sum.Sum64() != order.Uint64(head[sumAt:]) {
			return s.damage(errors.New("a header page is unreadable"))
		}
		if newest == nil || order.Uint64(head[txAt:]) > order.Uint64(newest[txAt:]) {
			newest = head
		}
	}
	pages := order.Uint64(newest[pageCountAt:])
	if info, err := file.Stat(); err != nil {
		return err
	} else if info.Size() < int64(pages)*pageSize {
		return s.damage(errors.New("the file is cut short"))
	}
	if !freelistIsSound(file, pageSize, order.Uint64(newest[freelistAt:]), pages) {
		return s.damage(errors.New("the list of free pages is unreadable"))
	}
	return nil
}

// freelistIsSound reads the whole list: zeros in it would have bbolt write over the header.
func freelistIsSound(file *os.File, pageSize int64, at, pages uint64) bool {
	const freelistFlag, countIsFirst, idSize = 0x10, 0xFFFF, 8
	order, head := binary.NativeEndian, make([]byte, bodyAt)
	if _, err := file.ReadAt(head, int64(at)*pageSize); err != nil || order.Uint64(head) != at || order.Uint16(head[flagsAt:]) != freelistFlag {
		return false
	}
	length := uint64(order.Uint32(head[overflowAt:])) + 1
	if at+length > pages {
		return false
	}
	ids := make([]byte, int64(length)*pageSize-bodyAt)
	if _, err := file.ReadAt(ids, int64(at)*pageSize+bodyAt); err != nil {
		return false
	}
	count := uint64(order.Uint16(head[countAt:]))
	if count == countIsFirst {
		if count, ids = order.Uint64(ids), ids[idSize:]; count < countIsFirst {
			return false
		}
	}
	for last := uint64(1); count > 0; count, ids = count-1, ids[idSize:] {
		if len(ids) < idSize || order.Uint64(ids) <= last || order.Uint64(ids) >= pages {
			return false
		}
		last = order.Uint64(ids)
	}
	return true
}

// checkPages walks the whole page tree. Writers wait, since bbolt's checker
// would take their new pages for damage.
func (s *store) checkPages() error {
	s.writing.Lock()
	defer s.writing.Unlock()
	if err := s.checkHeader(); err != nil {
		return err
	}
	return s.view(func(tx *bolt.Tx) (err error) {
		// The checker has a goroutine of its own, where a fault would be fatal. This meets it first.
		if !wellOrdered(tx.Cursor().Bucket()) {
			return errLost
		}
		for range tx.Check() { // It stops only when it is drained.
			err = s.damage(errors.New("a page is unreadable"))
		}
		return err
	})
}

// wellOrdered reads every key in and below a bucket. It starts with Seek, which
// refuses a zeroed page, where First and ForEach can loop for ever.
func wellOrdered(b *bolt.Bucket) bool {
	var last []byte
	c := b.Cursor()
	for k, value := c.Seek(nil); k != nil; k, value = c.Next() {
		if bytes.Compare(last, k) >= 0 {
			return false
		}
		if last = k; value == nil {
			if inner := b.Bucket(k); inner != nil && !wellOrdered(inner) {
				return false
			}
		}
	}
	return true
}

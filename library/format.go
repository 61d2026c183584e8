package library

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"slices"
	"sync"

	"github.com/fxamacker/cbor/v2"
	bolt "go.etcd.io/bbolt"
)

// The buckets of format 1. Later ones are declared beside their code. Numbers are big-endian, so that they sort.
var (
	metaBucket = []byte("meta") // in both files: versionKey → FormatVersion
	versionKey = []byte("version")
	bucketsKey = []byte("buckets") // in both files' meta, from format 2: → the names of the declared buckets
	partialKey = []byte("partial") // in the meta of a backup that has only the latest changes
	policyKey  = []byte("policy")  // in the records' meta: → Policy

	entriesBucket   = []byte("entries")   // id → Entry; its sequence is the last id given
	changesBucket   = []byte("changes")   // revision → id (after a dash, if removed) of each document's last change; its sequence is the last revision
	namesBucket     = []byte("names")     // hash of a digest, path or record id, then id → nothing
	pendingBucket   = []byte("pending")   // 0 if urgent or else 1, then id → nothing, while a better method is to run
	discardedBucket = []byte("discarded") // content key → nothing, until that content is deleted
	dismissedBucket = []byte("dismissed") // hash of a removed file's digest or path → nothing
	unwipedBucket   = []byte("unwiped")   // id → nothing, from a removal until its traces are wiped

	textsBucket  = []byte("texts")  // content key → read.Document
	offersBucket = []byte("offers") // content key → Offers
	modelsBucket = []byte("models") // number → ModelInfo; the last is in use
	tastesBucket = []byte("tastes") // number → adapt.Taste
	memosBucket  = []byte("memos")  // number, then id → adapt.Memo; its sequence counts changes to any model

	recordBuckets  = [][]byte{entriesBucket, changesBucket, namesBucket, pendingBucket, discardedBucket, dismissedBucket, unwipedBucket}
	contentBuckets = [][]byte{textsBucket, offersBucket, modelsBucket, tastesBucket, memosBucket}
)

const removed = '-'

var (
	errChecksum = errors.New("a stored value fails its checksum")
	errLost     = errors.New("a stored value is gone")
)

var decoder = sync.OnceValue(func() cbor.DecMode {
	// File names need not be UTF-8. The options are valid, so there is no error.
	mode, _ := cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid, MaxArrayElements: math.MaxInt32}.DecMode()
	return mode
})

func key[N ~uint64](n N) []byte { return binary.BigEndian.AppendUint64(nil, uint64(n)) }

// idAtEnd reads the id that ends a key or a value.
func idAtEnd(b []byte) ID { return ID(binary.BigEndian.Uint64(b[len(b)-8:])) }

func revision(tx *bolt.Tx) uint64 { return tx.Bucket(changesBucket).Sequence() }

func checksum(k, body []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(k), crc32.IEEETable, body)
}

// put stores a value as CBOR and a checksum, since bbolt checks only its headers.
func put[T any](b *bolt.Bucket, k []byte, value T) error {
	body, err := cbor.Marshal(value)
	if err != nil {
		return err
	}
	return putBytes(b, k, body)
}

// putBytes is put for a value that has an encoding of its own.
func putBytes(b *bolt.Bucket, k, body []byte) error {
	return b.Put(k, binary.BigEndian.AppendUint32(slices.Clip(body), checksum(k, body)))
}

// getBytes reads what putBytes wrote. The result is valid only in the transaction.
func getBytes(b *bolt.Bucket, k []byte) ([]byte, error) { return unseal(k, b.Get(k)) }

// get reads a value that must be there.
func get[T any](b *bolt.Bucket, k []byte) (T, error) { return decode[T](k, b.Get(k)) }

func decode[T any](k, stored []byte) (value T, err error) {
	body, err := unseal(k, stored)
	if err == nil {
		err = decoder().Unmarshal(body, &value)
	}
	return value, err
}

// unseal compares a stored value with its checksum, and takes that off.
func unseal(k, stored []byte) ([]byte, error) {
	if stored == nil {
		return nil, errLost
	}
	end := len(stored) - crc32.Size
	if end < 0 || binary.BigEndian.Uint32(stored[end:]) != checksum(k, stored[:end]) {
		return nil, errChecksum
	}
	return stored[:end:end], nil
}

// has finds a key even if its value is empty.
func has(b *bolt.Bucket, k []byte) bool {
	found, _ := b.Cursor().Seek(k)
	return bytes.Equal(found, k)
}

// keysFrom copies the keys at and after first.
func keysFrom(b *bolt.Bucket, first []byte) [][]byte {
	var keys [][]byte
	c := b.Cursor()
	for k, _ := c.Seek(first); k != nil; k, _ = c.Next() {
		keys = append(keys, bytes.Clone(k))
	}
	return keys
}

// keysWith copies the keys that start with the prefix.
func keysWith(b *bolt.Bucket, prefix []byte) (keys [][]byte) {
	c := b.Cursor()
	for k, _ := c.Seek(prefix); bytes.HasPrefix(k, prefix); k, _ = c.Next() {
		keys = append(keys, bytes.Clone(k))
	}
	return keys
}

func deleteAll(b *bolt.Bucket, keys [][]byte) error {
	for _, k := range keys {
		if err := b.Delete(k); err != nil {
			return err
		}
	}
	return nil
}

package library

import (
	"bytes"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// copyBatchBytes bounds the memory that copying a bucket takes.
const copyBatchBytes = 32 << 20

type pair struct{ key, value []byte }

func putAll(b *bolt.Bucket, pairs []pair) error {
	b.FillPercent = appendFill
	for _, p := range pairs {
		if err := b.Put(p.key, p.value); err != nil {
			return err
		}
	}
	return nil
}

func (r *rebuilder) loseBucket(b bucket) {
	if !b.derived {
		r.lose(b.holds)
	}
}

// walkBucket fails where a damaged store has lost the bucket's name.
func (s *store) walkBucket(b bucket, prefix []byte, visit func(k, stored []byte) error) error {
	return s.view(func(tx *bolt.Tx) error {
		if b.in(tx) == nil && (s.layout.version == 0 || slices.Contains(s.layout.later, b.name)) {
			return errLost
		}
		return walk(b.in(tx), prefix, visit)
	})
}

// copyOwned carries over one owner's keys in each bucket, from the first store where they can be read.
func (r *rebuilder) copyOwned(from []*store, to *bolt.Tx, buckets []bucket, prefix []byte) error {
	for _, b := range buckets {
		var pairs []pair
		readable := func(s *store) bool {
			pairs = nil
			return s.walkBucket(b, prefix, func(k, stored []byte) error {
				pairs = append(pairs, pair{bytes.Clone(k), bytes.Clone(stored)})
				return nil
			}) == nil
		}
		if i := slices.IndexFunc(from, readable); i < 0 {
			r.loseBucket(b)
		} else if err := putAll(b.in(to), pairs); err != nil {
			return err
		} else if i > 0 {
			r.lose(b.holds + " newer than the last backup")
		}
	}
	return nil
}

// copyShared carries over the buckets that belong to no document. Those that
// hold the same come from one store: the first in which all can be read.
func (r *rebuilder) copyShared(from []*store, f file) error {
	to, shared := r.fresh.store(f), f.declared(ofLibrary)
	from = slices.DeleteFunc(from, func(s *store) bool { return s.layout.partial })
	for _, b := range shared {
		if b.derived && (r.apart || r.FromBackup > 0) {
			continue // It was derived from later records.
		}
		i := slices.IndexFunc(from, func(s *store) bool {
			return !slices.ContainsFunc(shared, func(other bucket) bool {
				return other.holds == b.holds && !other.derived && !s.readable(other)
			})
		})
		if i < 0 || i > 0 && !slices.Contains(from[i].layout.later, b.name) {
			r.loseBucket(b)
		} else if from[i].readable(b) {
			if err := copyBucket(from[i], to, b); err != nil {
				return err
			}
		}
	}
	err := to.update(func(tx *bolt.Tx) (err error) {
		for _, id := range r.gone {
			err = errors.Join(err, forgetDeclared(tx, f, id))
		}
		return err
	})
	return errors.Join(err, copySequences(from, to, f))
}

func (s *store) readable(b bucket) bool {
	return s.walkBucket(b, nil, func(_, _ []byte) error { return nil }) == nil
}

func copyBucket(from, to *store, b bucket) error {
	return from.view(func(source *bolt.Tx) error {
		var pairs []pair
		size := 0
		flush := func() error {
			batch := pairs
			pairs, size = nil, 0
			return to.update(func(tx *bolt.Tx) error { return putAll(b.in(tx), batch) })
		}
		err := walk(b.in(source), nil, func(k, stored []byte) error {
			if pairs, size = append(pairs, pair{k, stored}), size+len(k)+len(stored); size < copyBatchBytes {
				return nil
			}
			return flush()
		})
		return errors.Join(err, flush())
	})
}

// copySequences keeps numbers from being given twice, even where a bucket's data is lost.
func copySequences(from []*store, to *store, f file) error {
	return to.update(func(target *bolt.Tx) (err error) {
		for _, b := range f.declared() {
			var last uint64
			for _, s := range from {
				// What cannot be read counts as nothing.
				_ = s.view(func(tx *bolt.Tx) error {
					if stored := b.in(tx); stored != nil {
						last = max(last, stored.Sequence())
					}
					return nil
				})
			}
			err = errors.Join(err, b.in(target).SetSequence(last))
		}
		return err
	})
}

package library

import (
	"bytes"
	"errors"
	"slices"

	bolt "go.etcd.io/bbolt"
)

// methodsBucket holds the published methods' retrained models:
// name, 0 → the model; name, 0, id → nothing, for each document that it learned from.
var methodsBucket = declare(bucket{name: "methods", file: inContent, holds: "retrained methods", forget: forgetInMethods})

func methodKey(name string) []byte { return append([]byte(name), 0) }

// MethodModel returns a published method's retrained model, or nil.
func (l *Library) MethodModel(name string) (model []byte, err error) {
	err = l.content.view(func(tx *bolt.Tx) error {
		if b := tx.Bucket(methodsBucket); has(b, methodKey(name)) {
			stored, err := getBytes(b, methodKey(name))
			model = bytes.Clone(stored)
			return err
		}
		return nil
	})
	return model, err
}

// PutMethodModel replaces a method's model, or with nil deletes it. A model cannot
// unlearn, so it is also deleted when a document that it learned from is removed.
func (l *Library) PutMethodModel(name string, model []byte, learnedFrom []ID) error {
	return l.updateBoth(func(records, content *bolt.Tx) error {
		b := content.Bucket(methodsBucket)
		if err := deleteAll(b, keysWith(b, methodKey(name))); err != nil || model == nil {
			return err
		}
		for _, id := range slices.Sorted(slices.Values(learnedFrom)) {
			if _, err := loadEntry(records, id); err != nil {
				return err
			}
			if err := b.Put(append(methodKey(name), key(id)...), nil); err != nil {
				return err
			}
		}
		return putBytes(b, methodKey(name), model)
	})
}

func forgetInMethods(b *bolt.Bucket, id ID) (err error) {
	for next := []byte{}; ; {
		model, _ := b.Cursor().Seek(next)
		if model == nil {
			return err
		}
		model = bytes.Clone(model)
		if next = append(bytes.Clone(model[:len(model)-1]), 1); has(b, slices.Concat(model, key(id))) {
			err = errors.Join(err, deleteAll(b, keysWith(b, model)))
		}
	}
}

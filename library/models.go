package library

import (
	"bytes"
	"errors"
	"slices"
	"sync"

	bolt "go.etcd.io/bbolt"

	"catchword/core/adapt"
)

// keptModels is how many retrained models a library keeps, the one in use included.
const keptModels = 5

// ErrNoModel means that the library has no retrained model.
var ErrNoModel = errors.New("this library has no retrained model; the bundled one is in use")

// ModelInfo describes a retrained model.
type ModelInfo struct {
	// Number counts from 1, and is 0 for the bundled model alone.
	Number uint64 `cbor:"1,keyasint"`
	// Trained is in Unix seconds.
	Trained   int64 `cbor:"2,keyasint"`
	Documents int   `cbor:"3,keyasint"`
	// Before and After are as in adapt.Outcome.
	Before float64 `cbor:"4,keyasint"`
	After  float64 `cbor:"5,keyasint"`
}

// modelInUse is the newest model, once it has been put together.
type modelInUse struct {
	sync.Mutex
	model *adapt.Model
	// version is the memos bucket's sequence, which every change to a model advances.
	version uint64
}

// Models lists the retrained models, from the one in use to the oldest.
func (l *Library) Models() (infos []ModelInfo, err error) {
	err = l.content.view(func(tx *bolt.Tx) error {
		return tx.Bucket(modelsBucket).ForEach(func(k, stored []byte) error {
			info, err := decode[ModelInfo](k, stored)
			infos = append(infos, info)
			return err
		})
	})
	slices.Reverse(infos)
	return infos, err
}

// Model returns the retrained model in use, or nil.
func (l *Library) Model() (*adapt.Model, error) {
	l.inUse.Lock()
	defer l.inUse.Unlock()
	var taste adapt.Taste
	var memos []adapt.Memo
	var version uint64
	err := l.content.view(func(tx *bolt.Tx) (err error) {
		number, _ := tx.Bucket(modelsBucket).Cursor().Last()
		if version = tx.Bucket(memosBucket).Sequence(); number != nil && version != l.inUse.version {
			taste, memos, err = loadModel(tx, number)
		}
		return err
	})
	if err != nil || version == l.inUse.version {
		return l.inUse.model, err
	}
	prior, err := adapt.BundledPrior()
	if err != nil {
		return nil, err
	}
	if l.inUse.model, l.inUse.version = nil, version; len(memos) > 0 {
		l.inUse.model = adapt.NewModel(prior, taste, memos)
	}
	return l.inUse.model, nil
}

func loadModel(tx *bolt.Tx, number []byte) (taste adapt.Taste, memos []adapt.Memo, err error) {
	if taste, err = get[adapt.Taste](tx.Bucket(tastesBucket), number); err != nil {
		return taste, nil, err
	}
	for _, k := range keysWith(tx.Bucket(memosBucket), number) {
		memo, err := get[adapt.Memo](tx.Bucket(memosBucket), k)
		if err != nil {
			return taste, nil, err
		}
		memos = append(memos, memo)
	}
	return taste, memos, nil
}

// PutModel puts a new model in use, less the documents that were removed while it trained.
func (l *Library) PutModel(info ModelInfo, taste adapt.Taste, memos []adapt.Memo) (ModelInfo, error) {
	err := l.switchModel(func(records, content *bolt.Tx) (err error) {
		models := content.Bucket(modelsBucket)
		if info.Number, err = models.NextSequence(); err != nil {
			return err
		}
		if numbers := keysFrom(models, nil); len(numbers) >= keptModels {
			err = deleteModel(content, numbers[0])
		}
		for _, memo := range memos {
			if id := key(memo.Decisions.Document); records.Bucket(entriesBucket).Get(id) != nil {
				err = errors.Join(err, put(content.Bucket(memosBucket), append(key(info.Number), id...), memo))
			}
		}
		return errors.Join(err, put(content.Bucket(tastesBucket), key(info.Number), taste), put(models, key(info.Number), info))
	})
	return info, err
}

// DropModel deletes the model in use, which brings back the one before it.
func (l *Library) DropModel() error {
	if infos, err := l.Models(); err != nil {
		return err
	} else if len(infos) == 0 {
		return ErrNoModel
	}
	return l.switchModel(func(_, content *bolt.Tx) error {
		if number, _ := content.Bucket(modelsBucket).Cursor().Last(); number != nil {
			return deleteModel(content, bytes.Clone(number))
		}
		return nil
	})
}

func (l *Library) switchModel(change func(records, content *bolt.Tx) error) error {
	return l.updateBoth(func(records, content *bolt.Tx) error {
		_, err := content.Bucket(memosBucket).NextSequence()
		return errors.Join(err, change(records, content))
	})
}

func deleteModel(content *bolt.Tx, number []byte) error {
	memos := content.Bucket(memosBucket)
	return errors.Join(deleteAll(memos, keysWith(memos, number)), content.Bucket(tastesBucket).Delete(number), content.Bucket(modelsBucket).Delete(number))
}

// copyModels carries over each model that can be read, for the documents that are left.
func (l *Library) copyModels(from *store) error {
	var numbers [][]byte
	// What cannot be read is left behind: retraining makes it again.
	_ = from.view(func(tx *bolt.Tx) error {
		numbers = keysFrom(tx.Bucket(modelsBucket), nil)
		return nil
	})
	for _, number := range numbers {
		var info ModelInfo
		var taste adapt.Taste
		var memos []adapt.Memo
		err := from.view(func(tx *bolt.Tx) (err error) {
			if info, err = get[ModelInfo](tx.Bucket(modelsBucket), number); err == nil {
				taste, memos, err = loadModel(tx, number)
			}
			return err
		})
		if err != nil {
			continue
		}
		if _, err := l.PutModel(info, taste, memos); err != nil {
			return err
		}
	}
	return nil
}

// forgetInModels makes every model forget a document.
func forgetInModels(content *bolt.Tx, id ID) error {
	memos := content.Bucket(memosBucket)
	for _, number := range keysFrom(content.Bucket(modelsBucket), nil) {
		if k := slices.Concat(number, key(id)); memos.Get(k) != nil {
			_, err := memos.NextSequence()
			if err = errors.Join(err, memos.Delete(k)); err != nil {
				return err
			}
		}
	}
	return nil
}

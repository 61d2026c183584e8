package library

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	"github.com/blevesearch/bleve/v2/util"
	index "github.com/blevesearch/bleve_index_api"
	bolt "go.etcd.io/bbolt"
)

func indexOptions() map[string]any {
	return map[string]any{
		"scorchMergePlanOptions": map[string]int{"MaxSegmentSize": segmentDocuments},
		"asyncErrorCallbackName": pauseCallback,
		// Otherwise bleve closes a segment that it failed to write, and then panics in searching it.
		"unsafe_batch": true,
	}
}

func (l *Library) openIndex() error {
	if l.index.bleve != nil {
		return nil
	}
	if reused, err := l.reuseIndex(); reused || err != nil {
		return err
	}
	path := filepath.Join(l.dir, indexFolder)
	if err := errors.Join(os.RemoveAll(path), os.Mkdir(path, 0o700)); err != nil {
		return err
	}
	fresh, err := bleve.NewUsing(path, bleve.NewIndexMapping(), scorch.Name, scorch.Name, indexOptions())
	if err != nil {
		return err
	}
	l.index.bleve, l.index.revision = fresh, 0
	return nil
}

func (l *Library) reuseIndex() (bool, error) {
	_, newest, err := l.Extent()
	return err == nil && l.index.reuse(filepath.Join(l.dir, indexFolder), newest), err
}

// reuse opens the index on disk, if it is whole and not ahead of the library.
func (x *searchIndex) reuse(path string, newest uint64) bool {
	if !indexIsWhole(filepath.Join(path, "store")) {
		return false
	}
	opened, err := bleve.OpenUsing(path, indexOptions())
	if err != nil {
		return false
	}
	stored, err := opened.GetInternal(markKey)
	if err != nil || len(stored) != 9 || stored[8] != indexVersion || binary.BigEndian.Uint64(stored) > newest {
		_ = opened.Close() // It is about to be deleted.
		return false
	}
	x.bleve, x.revision = opened, binary.BigEndian.Uint64(stored)
	return true
}

// indexIsWhole checks bleve's files first, since bleve trusts them and would
// crash in a goroutine of its own, or give wrong results.
func indexIsWhole(folder string) bool {
	root, err := openStore(filepath.Join(folder, "root.bolt"), bolt.Options{ReadOnly: true})
	if err != nil || errors.Join(root.checkPages(), root.view(hasSegments(folder)), root.close()) != nil {
		return false
	}
	files, err := os.ReadDir(folder)
	for _, file := range files {
		if filepath.Ext(file.Name()) == ".zap" && !segmentIsWhole(filepath.Join(folder, file.Name())) {
			return false
		}
	}
	return err == nil
}

// hasSegments looks for the files of the newest state, since bleve would only log that one is gone.
func hasSegments(folder string) func(*bolt.Tx) error {
	return func(tx *bolt.Tx) error {
		states := tx.Bucket(util.BoltSnapshotsBucket)
		newest, _ := states.Cursor().Last()
		state := states.Bucket(newest)
		return state.ForEachBucket(func(k []byte) error {
			if name := state.Bucket(k).Get(util.BoltPathKey); name != nil && !exists(filepath.Join(folder, string(name))) {
				return errLost
			}
			return nil
		})
	}
}

// segmentIsWhole compares a segment file with the checksum that ends it.
func segmentIsWhole(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return false
	}
	sum := crc32.NewIEEE()
	var stated uint32
	_, err = io.CopyN(sum, file, info.Size()-crc32.Size)
	return err == nil && binary.Read(file, binary.BigEndian, &stated) == nil && stated == sum.Sum32()
}

func (x *searchIndex) close() error {
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.release()
}

func (x *searchIndex) release() error {
	open := x.bleve
	if x.bleve = nil; open == nil {
		return nil
	}
	return open.Close()
}

func readerOf(searcher bleve.Index) (index.IndexReader, error) {
	advanced, err := searcher.Advanced()
	if err != nil {
		return nil, err
	}
	return advanced.Reader()
}

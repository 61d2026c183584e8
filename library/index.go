package library

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch"
	"github.com/blevesearch/bleve/v2/util"
	index "github.com/blevesearch/bleve_index_api"
	bolt "go.etcd.io/bbolt"
)

const (
	// indexVersion changes with the way that words are indexed, which makes
	// every library rebuild its index.
	indexVersion = 1

	wordsField = "words"
	tagField   = "tag"
	topicField = "topic"
	langField  = "lang"
	// headWeight is how many words of the text a word of the title or a tag counts for.
	headWeight = 3

	indexBatchDocuments = 2000
	indexBatchBytes     = 4 << 20
	// segmentDocuments bounds what has to be rewritten to wipe a document.
	segmentDocuments = 16_000
)

var markKey = []byte("mark")

// searchIndex is opened on first use, so that commands that do not search do
// not pay for it.
type searchIndex struct {
	mu    sync.Mutex
	bleve bleve.Index
	// revision is the last change that is indexed.
	revision uint64
	// searcher is the open index, for searches that do not wait for mu.
	searcher atomic.Pointer[bleve.Index]
}

// UpdateIndex brings the search index up to date, and builds it afresh if it
// is absent or damaged. Search does this too, so calling it early only saves a wait.
func (l *Library) UpdateIndex(ctx context.Context) error {
	for {
		if done, err := l.indexSome(ctx); done || err != nil {
			return err
		}
	}
}

func (l *Library) indexSome(ctx context.Context) (done bool, err error) {
	l.index.mu.Lock()
	defer l.index.mu.Unlock()
	if err := l.openIndex(); err != nil {
		return false, fmt.Errorf("cannot open the search index: %w", err)
	}
	l.index.searcher.Store(new(l.index.bleve))
	changes, err := l.Changes(l.index.revision, indexBatchDocuments)
	if err != nil || len(changes) == 0 {
		return true, err
	}
	batch, size, last := l.index.bleve.NewBatch(), 0, uint64(0)
	for _, change := range changes {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		d, err := l.GetWithText(change.ID)
		if errors.Is(err, ErrNotFound) {
			batch.Delete(change.ID.String())
		} else if err != nil {
			return false, err
		} else if err := batch.IndexAdvanced(indexed(&d)); err != nil {
			return false, err
		} else {
			size += len(d.Text.Text)
		}
		if last = change.Revision; size >= indexBatchBytes {
			break
		}
	}
	batch.SetInternal(markKey, mark(last))
	if err := l.index.bleve.Batch(batch); err != nil {
		return false, fmt.Errorf("cannot write the search index: %w", err)
	}
	l.index.revision = last
	return false, nil
}

func mark(revision uint64) []byte { return append(key(revision), indexVersion) }

func indexed(d *Document) *document.Document {
	doc := document.NewDocument(d.ID.String())
	addTerm := func(field, term string) {
		doc.AddField(document.NewTextFieldWithIndexingOptions(field, nil, []byte(term), index.IndexField|index.SkipFreqNorm))
	}
	addTerm(langField, d.Lang)
	tags := d.Tags()
	for _, tag := range tags {
		if tag.State == Rejected {
			continue
		}
		folded, variants := Fold(tag.Phrase), VariantKey(d.Lang, tag.Phrase)
		if addTerm(tagField, folded); variants != folded {
			addTerm(tagField, variants)
		}
	}
	for _, t := range topicsOf(&d.Entry, tags) {
		addTerm(topicField, t.term)
	}
	words := strings.Repeat(head(d), headWeight) + d.Text.Text
	doc.AddField(document.NewTextFieldCustom(wordsField, nil, []byte(words), index.IndexField, wordAnalyzer{}))
	return doc
}

// head is what is searched beside the text: the title, the file's name and the user's tags.
func head(d *Document) string {
	lines := []string{d.Title, d.Source.Record}
	if d.Source.Record == "" {
		lines[1] = filepath.Base(d.Source.Path)
	}
	for _, decision := range d.Decisions {
		if decision.State.Kept() {
			lines = append(lines, decision.Phrase)
		}
	}
	return strings.Join(lines, "\n") + "\n"
}

type wordAnalyzer struct{}

func (wordAnalyzer) Analyze(text []byte) analysis.TokenStream {
	// The index keeps no positions, so every occurrence of a word shares a token.
	tokens := make(map[string]*analysis.Token)
	stream := make(analysis.TokenStream, 0, len(text)/6)
	eachWord(string(text), func(word string) {
		token := tokens[word]
		if token == nil {
			token = &analysis.Token{Term: []byte(word)}
			tokens[word] = token
		}
		stream = append(stream, token)
	})
	return stream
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
	fresh, err := bleve.NewUsing(path, bleve.NewIndexMapping(), scorch.Name, scorch.Name, map[string]any{
		"scorchMergePlanOptions": map[string]int{"MaxSegmentSize": segmentDocuments},
	})
	if err != nil {
		return err
	}
	l.index.bleve, l.index.revision = fresh, 0
	return nil
}

func (l *Library) reuseIndex() (bool, error) {
	newest, err := l.revision()
	return err == nil && l.index.reuse(filepath.Join(l.dir, indexFolder), newest), err
}

// reuse opens the index on disk, if it is whole and not ahead of the library.
func (x *searchIndex) reuse(path string, newest uint64) bool {
	if !indexIsWhole(filepath.Join(path, "store")) {
		return false
	}
	opened, err := bleve.Open(path)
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

package library

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis"
	"github.com/blevesearch/bleve/v2/document"
	index "github.com/blevesearch/bleve_index_api"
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
	shed     shedder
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
	if err = l.index.apply(batch); err != nil && !errors.Is(err, errIndexUnsaved) {
		return false, fmt.Errorf("cannot update the search index: %w", err)
	}
	l.index.revision = last
	l.index.shed.index(l.index.bleve)
	return false, err
}

func mark(revision uint64) []byte { return append(key(revision), indexVersion) }

func indexed(d *Document) *document.Document {
	tags := d.Tags()
	var phrases, topics termList
	for _, tag := range tags {
		if tag.State != Rejected {
			phrases = append(phrases, Fold(tag.Phrase), VariantKey(d.Lang, tag.Phrase))
		}
	}
	for _, t := range topicsOf(&d.Entry, tags) {
		topics = append(topics, t.term)
	}
	doc := document.NewDocument(d.ID.String())
	for i, list := range [...]termList{{d.Lang}, phrases, topics} {
		name := [...]string{langField, tagField, topicField}[i]
		doc.AddField(document.NewTextFieldCustom(name, nil, nil, index.IndexField|index.SkipFreqNorm, list))
	}
	words := strings.Repeat(head(d), headWeight) + d.Text.Text
	doc.AddField(document.NewTextFieldCustom(wordsField, nil, []byte(words), index.IndexField, wordAnalyzer{}))
	return doc
}

// termList is indexed as it is. One field for all its terms costs bleve far less than one for each.
type termList []string

func (list termList) Analyze([]byte) analysis.TokenStream {
	tokens, stream := make([]analysis.Token, len(list)), make(analysis.TokenStream, len(list))
	for i, term := range list {
		tokens[i].Term, stream[i] = []byte(term), &tokens[i]
	}
	return stream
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

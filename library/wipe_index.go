package library

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"

	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/index/scorch"
	"github.com/blevesearch/bleve/v2/index/scorch/mergeplan"
)

const (
	// fillerID names an empty document, which no search finds.
	fillerID = "filler"
	// rewriteTries allows for merges of bleve's own that are under way.
	rewriteTries = 3
)

// wipeIndex rewrites the segments that hold the words of deleted documents, and
// closes the index. Unless the result is seen to be clean, it deletes the index.
func (l *Library) wipeIndex(ids []ID) error {
	x, path := &l.index, filepath.Join(l.dir, indexFolder)
	x.mu.Lock()
	defer x.mu.Unlock()
	clean := (x.bleve != nil || x.reuse(path, math.MaxUint64)) && x.rewriteWithout(ids) == nil
	clean = x.release() == nil && clean
	// Opening it deletes the files of the segments that were replaced.
	clean = clean && x.reuse(path, math.MaxUint64) && x.holdsOnlyLiveDocuments(path)
	if x.release() != nil || !clean {
		return os.RemoveAll(path)
	}
	return nil
}

func (x *searchIndex) rewriteWithout(ids []ID) error {
	engine, err := x.engine()
	if err != nil {
		return err
	}
	// With no budget, every segment is a task of its own, and only those with deletions are run.
	options := mergeplan.SingleSegmentMergePlanOptions
	options.SegmentsPerMergeTask = 1
	options.CalcBudget = func(int64, int64, *mergeplan.MergePlanOptions) int { return 0 }
	for range rewriteTries {
		batch := x.bleve.NewBatch()
		for _, id := range ids {
			batch.Delete(id.String())
		}
		// The planner leaves a lone segment alone, so the filler makes a second.
		err = errors.Join(batch.IndexAdvanced(document.NewDocument(fillerID)), x.bleve.Batch(batch), engine.ForceMerge(context.Background(), &options))
		if _, deletions := x.segments(); err != nil || !deletions {
			break
		}
	}
	// A batch returns once the state that it leads to is on disk.
	batch := x.bleve.NewBatch()
	batch.SetInternal(markKey, mark(x.revision))
	return errors.Join(err, x.bleve.Batch(batch))
}

func (x *searchIndex) holdsOnlyLiveDocuments(path string) bool {
	files, err := os.ReadDir(filepath.Join(path, "store"))
	count, deletions := x.segments()
	return err == nil && !deletions && len(files) == count+1 // The other is root.bolt.
}

// segments counts the segments, and reports whether any may hold a deleted document.
func (x *searchIndex) segments() (count int, deletions bool) {
	reader, err := readerOf(x.bleve)
	if err != nil {
		return 0, true
	}
	defer reader.Close()
	snapshot, ok := reader.(*scorch.IndexSnapshot)
	if !ok {
		return 0, true
	}
	for _, segment := range snapshot.Segments() {
		deletions = deletions || segment.LiveSize() < segment.FullSize()
	}
	return len(snapshot.Segments()), deletions
}

func (x *searchIndex) engine() (*scorch.Scorch, error) {
	advanced, err := x.bleve.Advanced()
	engine, ok := advanced.(*scorch.Scorch)
	if err == nil && !ok {
		err = errors.ErrUnsupported
	}
	return engine, err
}

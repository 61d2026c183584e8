package library

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/blevesearch/bleve/v2"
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
	if x.release() != nil || !clean || pruneSegments(path) != nil {
		return os.RemoveAll(path)
	}
	return nil
}

func (x *searchIndex) rewriteWithout(ids []ID) (err error) {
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
		err = errors.Join(batch.IndexAdvanced(document.NewDocument(fillerID)), x.apply(batch), x.forceMerge(&options))
		if _, deletions := segmentsOf(x.bleve); err != nil || !deletions {
			break
		}
	}
	// This puts the merged state on disk.
	batch := x.bleve.NewBatch()
	batch.SetInternal(markKey, mark(x.revision))
	return errors.Join(err, x.apply(batch))
}

// pruneSegments deletes the files of a closed index's replaced segments. It fails
// if those in use hold a deleted document.
func pruneSegments(path string) error {
	opened, err := bleve.OpenUsing(path, map[string]any{"read_only": true}) // So no merge starts.
	if err != nil {
		return err
	}
	inUse, deletions := segmentsOf(opened)
	if err := opened.Close(); err != nil || deletions {
		return errors.Join(err, errors.New("the index holds deleted documents"))
	}
	files, err := os.ReadDir(filepath.Join(path, "store"))
	for _, file := range files {
		if file.Name() != "root.bolt" && !slices.Contains(inUse, file.Name()) {
			err = errors.Join(err, os.Remove(filepath.Join(path, "store", file.Name())))
		}
	}
	return err
}

// segmentsOf names the segments' files, and reports whether any may hold a deleted document.
func segmentsOf(opened bleve.Index) (files []string, deletions bool) {
	reader, err := readerOf(opened)
	if err != nil {
		return nil, true
	}
	defer reader.Close()
	snapshot, ok := reader.(*scorch.IndexSnapshot)
	if !ok {
		return nil, true
	}
	for _, segment := range snapshot.Segments() {
		if stored, ok := segment.Segment().(interface{ Path() string }); ok {
			files = append(files, filepath.Base(stored.Path()))
		}
		deletions = deletions || segment.LiveSize() < segment.FullSize()
	}
	return files, deletions
}

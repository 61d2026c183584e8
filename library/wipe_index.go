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
	if x.release() != nil || !clean || pruneSegments(path, ids) != nil {
		return os.RemoveAll(path)
	}
	return nil
}

func (x *searchIndex) rewriteWithout(ids []ID) error {
	for range rewriteTries {
		batch := x.bleve.NewBatch()
		for _, id := range ids {
			batch.Delete(id.String())
		}
		// The filler is a segment without deletions, which rewriteOnly needs.
		if err := errors.Join(batch.IndexAdvanced(document.NewDocument(fillerID)), x.apply(batch)); err != nil {
			return err
		}
		files, tainted, err := segmentsOf(x.bleve, ids)
		if err != nil {
			return err
		} else if len(tainted) == 0 {
			break
		}
		if err := x.forceMerge(rewriteOnly(tainted, len(files))); err != nil {
			return err
		}
	}
	// This puts the merged state on disk.
	batch := x.bleve.NewBatch()
	batch.SetInternal(markKey, mark(x.revision))
	return x.apply(batch)
}

// rewriteOnly steers bleve's planner, which takes single segments, the lowest score
// first, and rewrites those with deletions. The first without any meets its budget.
func rewriteOnly(tainted []uint64, segments int) *mergeplan.MergePlanOptions {
	options := mergeplan.SingleSegmentMergePlanOptions
	options.SegmentsPerMergeTask = 1
	options.CalcBudget = func(int64, int64, *mergeplan.MergePlanOptions) int { return segments - 1 }
	options.ScoreSegments = func(one []mergeplan.Segment, _ *mergeplan.MergePlanOptions) float64 {
		if slices.Contains(tainted, one[0].Id()) {
			return -1
		}
		return float64(one[0].FullSize() - one[0].LiveSize())
	}
	return &options
}

// pruneSegments deletes the files of a closed index's replaced segments. It fails
// if those in use hold one of the documents.
func pruneSegments(path string, ids []ID) error {
	opened, err := bleve.OpenUsing(path, map[string]any{"read_only": true}) // So no merge starts.
	if err != nil {
		return err
	}
	inUse, tainted, err := segmentsOf(opened, ids)
	if err = errors.Join(err, opened.Close()); err != nil || len(tainted) > 0 {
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

// segmentsOf names the segments' files, and finds those that hold any state of the documents, deleted or not.
func segmentsOf(opened bleve.Index, ids []ID) (files []string, tainted []uint64, err error) {
	names := make([]string, len(ids))
	for i, id := range ids {
		names[i] = id.String()
	}
	err = eachSegment(opened, func(segment *scorch.SegmentSnapshot) {
		if stored, ok := segment.Segment().(interface{ Path() string }); ok {
			files = append(files, filepath.Base(stored.Path()))
		}
		if held, err := segment.Segment().DocNumbers(names); err != nil || !held.IsEmpty() {
			tainted = append(tainted, segment.Id())
		}
	})
	return files, tainted, err
}

func eachSegment(opened bleve.Index, visit func(*scorch.SegmentSnapshot)) error {
	reader, err := readerOf(opened)
	if err != nil {
		return err
	}
	defer reader.Close()
	snapshot, ok := reader.(*scorch.IndexSnapshot)
	if !ok || snapshot == nil {
		return errors.ErrUnsupported
	}
	for _, segment := range snapshot.Segments() {
		visit(segment)
	}
	return nil
}

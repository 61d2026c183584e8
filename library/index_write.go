package library

import (
	"context"
	"errors"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"
	"github.com/blevesearch/bleve/v2/index/scorch/mergeplan"
)

// retryPause slows bleve, which retries a failed write at once and for ever.
const retryPause, pauseCallback = 200 * time.Millisecond, "pause"

func init() {
	scorch.RegistryAsyncErrorCallbacks[pauseCallback] = func(error, string) { time.Sleep(retryPause) }
}

// errIndexUnsaved leaves the index fit for searches, with its last changes only in memory.
var errIndexUnsaved = errors.New("cannot write the search index; the disk may be full")

// apply returns once the state that a batch leads to is on disk.
func (x *searchIndex) apply(batch *bleve.Batch) error {
	return x.await("TotPersistLoopErr", func(_ *scorch.Scorch, done func(error)) error {
		batch.SetPersistedCallback(done)
		return x.bleve.Batch(batch)
	})
}

// forceMerge leaves a failed merge waiting until the index is closed.
func (x *searchIndex) forceMerge(options *mergeplan.MergePlanOptions) error {
	return x.await("TotFileMergeLoopErr", func(engine *scorch.Scorch, done func(error)) error {
		go func() { done(engine.ForceMerge(context.Background(), options)) }()
		return nil
	})
}

// await starts a write in the background, whose failure shows only in one of bleve's counters.
func (x *searchIndex) await(failures string, start func(engine *scorch.Scorch, done func(error)) error) error {
	advanced, err := x.bleve.Advanced()
	engine, ok := advanced.(*scorch.Scorch)
	if !ok {
		return errors.Join(err, errors.ErrUnsupported)
	}
	before, result := engine.StatsMap()[failures], make(chan error, 1)
	if err := start(engine, func(err error) { result <- err }); err != nil {
		return err
	}
	for {
		select {
		case err := <-result:
			return err
		case <-time.After(retryPause):
			if engine.StatsMap()[failures] != before {
				return errIndexUnsaved
			}
		}
	}
}

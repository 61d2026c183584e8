package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"catchword/core/adapt"
	"catchword/core/meaning"
	"catchword/core/nn"
	"catchword/core/vocab"
	"catchword/library"
)

// smallInbox is how many documents are worth suggesting for twice: by labels alone, and again with vectors.
const smallInbox = 100

// followVocabularies asks for new suggestions if the vocabularies in use have changed since the last.
func (d *Desk) followVocabularies() error {
	if err := d.linkDecisions(&Loaded{}); err != nil {
		return err
	}
	terms, err := d.Terms()
	state, ready := "", true
	for _, e := range terms.all[:terms.used] {
		blocks, blocksErr := d.Library.VectorBlocks(e.info)
		err, ready = cmp.Or(err, blocksErr), ready && blocks == e.Blocks()
		state += fmt.Sprintln(e.info.Checksum, blocks == e.Blocks(), e.excluded)
	}
	done, doneErr := d.Library.DoneFor(library.Suggesting)
	if err = cmp.Or(err, doneErr); err != nil || done == state {
		return err
	}
	if !ready {
		if inbox, err := d.Shelf().where(func(r *row) bool { return !r.reviewed }); err != nil || len(inbox) > smallInbox {
			return err
		}
	}
	if err := d.requestInbox(""); err != nil {
		return err
	}
	return d.Library.MarkDone(library.Suggesting, state)
}

// errWanted stops work that can wait, for documents that cannot.
var errWanted = errors.New("documents await their suggestions")

func (d *Desk) giveWay() error {
	pending, err := d.Library.Pending()
	if len(pending) > 0 {
		return errWanted
	}
	return err
}

// encodeAhead computes the vectors that a vocabulary lacks, or else those that
// retraining will need. It reports whether it did anything, and so should be called again.
func (d *Desk) encodeAhead(ctx context.Context, report func(done, total int)) (worked bool, err error) {
	terms, err := d.Terms()
	proceed := func(done, total int) error {
		report(done, total)
		return d.giveWay()
	}
	for _, e := range terms.all {
		if !worked && err == nil {
			worked, err = d.encodeConcepts(ctx, e, proceed)
		}
	}
	if !worked && err == nil && !terms.Empty() {
		err = d.encodeDecided(ctx, proceed)
	}
	if errors.Is(err, errWanted) || errors.Is(err, library.ErrNoVocabulary) {
		return true, nil
	}
	return worked, err
}

func (d *Desk) backgroundWorkers() int {
	return max(d.Engine.plainCrew().workers-d.Engine.SpareCores, 1)
}

func (d *Desk) encodeConcepts(ctx context.Context, e edition, proceed func(done, total int) error) (worked bool, err error) {
	done, err := d.Library.VectorBlocks(e.info)
	if err != nil || done == e.Blocks() {
		return false, err
	}
	if err := proceed(done*vocab.BlockConcepts, e.Concepts); err != nil {
		return true, err
	}
	known := d.previousVectors(e)
	for blocks := range inOrder(ctx, d.backgroundWorkers(), 0, numbers(done, e.Blocks()), func() func(context.Context, int) Result[[]byte] {
		return func(ctx context.Context, number int) (r Result[[]byte]) {
			r.Value, r.Err = e.EncodeBlock(ctx, number, known)
			return r
		}
	}) {
		if err = blocks[0].Err; err == nil {
			err = d.Library.AppendVectors(e.info, done, blocks[0].Value)
		}
		if done++; err == nil {
			err = proceed(min(done*vocab.BlockConcepts, e.Concepts), e.Concepts)
		}
		if err != nil {
			return true, err
		}
	}
	return true, ctx.Err()
}

// previousVectors finds the vectors of concepts that the last edition had under the same label.
func (d *Desk) previousVectors(e edition) func(vocab.ID) meaning.Vector {
	if e.info.Previous == nil {
		return nil
	}
	old, _ := d.Library.Vocabulary(*e.info.Previous) // What is gone or damaged is computed again.
	vectors, _ := d.Library.Vectors(*e.info.Previous)
	if old == nil || vectors == nil {
		return nil
	}
	return func(id vocab.ID) meaning.Vector {
		if was, found := old.ByURI(e.URI(id)); found && old.Gloss(was) == e.Gloss(id) {
			return meaning.Round(vectors.Unit(make([]float32, nn.Width), was))
		}
		return nil
	}
}

// encodeDecided stores the gists of the documents that were decided on since it last ran.
func (d *Desk) encodeDecided(ctx context.Context, proceed func(done, total int) error) error {
	mark, err := d.Library.DoneFor(library.Encoding)
	since, _ := strconv.ParseUint(mark, 10, 64) // No mark means from the start.
	entries, reached, changesErr := d.decidedSince(since)
	if err = cmp.Or(err, changesErr); err != nil || reached == since {
		return err
	}
	var lacking []int
	for i, e := range entries {
		if gist, err := d.Library.Gist(e.Content); err != nil {
			return err
		} else if !gist.Has(i < adapt.MostLessons) {
			lacking = append(lacking, i)
		}
	}
	done := 0
	if len(lacking) > 0 {
		err = proceed(done, len(lacking))
	}
	if err == nil {
		err = d.eachDecided(ctx, slices.Chunk(lacking, 1), entries, func(ctx context.Context, s *student, i int) error {
			return s.complete(ctx, i < adapt.MostLessons)
		}, func(more int) error {
			done += more
			return proceed(done, len(lacking))
		})
	}
	if err != nil {
		return err
	}
	return d.Library.MarkDone(library.Encoding, strconv.FormatUint(reached, 10))
}

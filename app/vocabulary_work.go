package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"

	"catchword/core/adapt"
	"catchword/core/meaning"
	"catchword/core/method"
	"catchword/core/nn"
	"catchword/core/phrase"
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
	if inbox, err := d.Shelf().where(Inbox.has); err != nil || !ready && len(inbox) > smallInbox {
		return err
	}
	if err := d.requestUnreviewed(); err != nil {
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
		worked, err = d.encodeDecided(ctx, proceed)
	}
	if errors.Is(err, errWanted) || errors.Is(err, library.ErrNoVocabulary) {
		return true, nil
	}
	return worked, err
}

func (d *Desk) backgroundWorkers() int {
	return max(d.Engine.plainCrew().workers-d.Engine.SpareCores, 1)
}

func numbers(first, end int) iter.Seq[[]int] {
	return func(yield func([]int) bool) {
		for i := first; i < end && yield([]int{i}); {
			i++
		}
	}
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

func (d *Desk) encodeDecided(ctx context.Context, proceed func(done, total int) error) (worked bool, err error) {
	entries, err := d.decided()
	var lacking []int
	for i := 0; i < len(entries) && err == nil; i++ {
		var gist adapt.Gist
		if gist, err = d.Library.Gist(entries[i].Content); !gist.Has(i < adapt.MostLessons) {
			lacking = append(lacking, i)
		}
	}
	if err != nil || len(lacking) == 0 {
		return false, err
	}
	done := 0
	if err := proceed(done, len(lacking)); err != nil {
		return false, err
	}
	// A document that fails is left to retraining, which reports it.
	return false, d.eachDecided(ctx, slices.Chunk(lacking, 1), entries, func(ctx context.Context, s *student, i int) error {
		_ = s.complete(ctx, i < adapt.MostLessons)
		return nil
	}, func(more int) error {
		done += more
		return proceed(done, len(lacking))
	})
}

// student is one goroutine's tools, and the document that it is at.
type student struct {
	extractor *method.Extractor
	indexer   *adapt.Indexer
	doc       library.Document
	analysis  *phrase.Analysis
	gist      adapt.Gist
	// fresh says that the gist has more than is stored.
	fresh bool
}

func (s *student) complete(ctx context.Context, parts bool) error {
	if s.gist.Has(parts) {
		return nil
	}
	err := s.indexer.Complete(ctx, &s.gist, s.analysis, parts)
	s.fresh = err == nil
	return err
}

// studied is what became of a document. Its gist is set if it is to be stored.
type studied struct {
	content uint64
	gist    adapt.Gist
	err     error
}

// eachDecided analyses some of the entries for work, in parallel, and stores the gists that it completes.
func (d *Desk) eachDecided(
	ctx context.Context, indexes iter.Seq[[]int], entries []*library.Entry, work func(context.Context, *student, int) error, stored func(count int) error,
) error {
	return inBatches(ctx, func(ctx context.Context) iter.Seq[[]studied] {
		return inOrder(ctx, d.backgroundWorkers(), 0, indexes, func() func(context.Context, int) studied {
			s := &student{extractor: method.NewExtractor()}
			s.indexer = adapt.NewIndexer(s.extractor)
			return func(ctx context.Context, i int) (r studied) {
				defer contain(&r.err)
				if r.err = d.open(ctx, s, entries[i].ID); r.err == nil {
					r.err = work(ctx, s, i)
				}
				if s.fresh {
					r.content, r.gist = s.doc.Content, s.gist
				}
				return r
			}
		})
	}, func(batch []studied) error {
		gists := map[uint64]adapt.Gist{}
		for _, r := range batch {
			if r.err != nil && !errors.Is(r.err, library.ErrNotFound) { // A document may be removed meanwhile.
				return r.err
			} else if r.content != 0 {
				gists[r.content] = r.gist
			}
		}
		return cmp.Or(d.Library.PutGists(gists), stored(len(batch)))
	})
}

func (d *Desk) open(ctx context.Context, s *student, id library.ID) (err error) {
	s.fresh = false
	if s.doc, err = d.Library.GetWithText(id); err != nil {
		return err
	}
	if s.gist, err = d.Library.Gist(s.doc.Content); err != nil {
		return err
	}
	s.analysis, err = s.extractor.Analyse(ctx, s.doc.Text, s.doc.Lang)
	return err
}

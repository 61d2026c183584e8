package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"catchword/core/adapt"
	"catchword/core/method"
	"catchword/library"
)

// ErrTooFewDecisions means that there is too little to retrain on. It is no failure.
var ErrTooFewDecisions = adapt.ErrTooFew

// Training is what came of retraining.
type Training struct {
	library.ModelInfo
	// Switched says that the new model was better, and is now in use.
	Switched bool
}

// Retrain fits a model to the user's decisions. If that is better than the one in
// use it takes its place, and the unreviewed documents are left for Refine.
func (d *Desk) Retrain(ctx context.Context, report func(done, total int)) (Training, error) {
	decided, err := d.decisions()
	if err != nil {
		return Training{}, err
	}
	if len(decided) < adapt.LeastDocuments {
		return Training{}, ErrTooFewDecisions
	}
	prior, priorErr := adapt.BundledPrior()
	current, err := d.Library.Model()
	if err = errors.Join(priorErr, err); err != nil {
		return Training{}, err
	}
	trainer := adapt.NewTrainer(prior, current, decided)
	// Fitting comes last, and takes about a fifth as long as reading.
	total := len(decided) + len(decided)/5 + 1
	report(0, total)
	if err := d.study(ctx, trainer, decided, func(done int) { report(done, total) }); err != nil {
		return Training{}, err
	}
	outcome, err := trainer.Finish(ctx)
	if err != nil {
		return Training{}, err
	}
	report(total, total)
	info := library.ModelInfo{Trained: time.Now().Unix(), Documents: len(outcome.Memos), Before: outcome.Before, After: outcome.After}
	if !outcome.Better() {
		return Training{ModelInfo: info}, nil
	}
	if info, err = d.Library.PutModel(info, outcome.Taste, outcome.Memos); err != nil {
		return Training{}, err
	}
	return Training{info, true}, d.requestUnreviewed()
}

// Rollback returns to the model before the one in use, and leaves the unreviewed
// documents for Refine. It returns the model that is then in use.
func (d *Desk) Rollback() (library.ModelInfo, error) {
	if err := d.Library.DropModel(); err != nil {
		return library.ModelInfo{}, err
	}
	left, err := d.Library.Models()
	return append(left, library.ModelInfo{})[0], errors.Join(err, d.requestUnreviewed())
}

// decisions lists the documents to learn from, the latest decided first.
func (d *Desk) decisions() ([]adapt.Decisions, error) {
	entries, err := d.Shelf().where(func(e *library.Entry) bool { return len(e.Decisions) > 0 && e.Content != 0 })
	decided, latest := make([]adapt.Decisions, len(entries)), map[uint64]int64{}
	for i, e := range entries {
		on := adapt.Decisions{Document: uint64(e.ID), Lang: e.Lang, Reviewed: e.Reviewed}
		for _, decision := range e.Decisions {
			list := &on.Rejected
			if decision.State.Kept() {
				list = &on.Kept
			}
			*list = append(*list, adapt.Tag{Phrase: decision.Phrase, URI: decision.URI})
			latest[on.Document] = max(latest[on.Document], decision.Time)
		}
		decided[i] = on
	}
	slices.SortFunc(decided, func(a, b adapt.Decisions) int {
		return cmp.Or(cmp.Compare(latest[b.Document], latest[a.Document]), cmp.Compare(b.Document, a.Document))
	})
	return decided[:min(len(decided), adapt.MostDocuments)], err
}

func (d *Desk) study(ctx context.Context, trainer *adapt.Trainer, decided []adapt.Decisions, report func(done int)) error {
	indexes := func(yield func([]int) bool) {
		for i := range decided {
			if !yield([]int{i}) {
				return
			}
		}
	}
	workers, done := max(d.Engine.plainCrew().workers-d.Engine.SpareCores, 1), 0
	for errs := range inOrder(ctx, workers, 0, indexes, func() func(context.Context, int) error {
		extractor := method.NewExtractor()
		return func(ctx context.Context, i int) error {
			return d.studyOne(ctx, trainer, extractor, i, library.ID(decided[i].Document))
		}
	}) {
		// A document may be removed meanwhile.
		if err := errs[0]; err != nil && !errors.Is(err, library.ErrNotFound) {
			return err
		}
		done++
		report(done)
	}
	return ctx.Err()
}

func (d *Desk) studyOne(ctx context.Context, trainer *adapt.Trainer, extractor *method.Extractor, i int, id library.ID) (err error) {
	defer contain(&err)
	doc, err := d.Library.GetWithText(id)
	if err != nil {
		return err
	}
	a, err := extractor.Analyse(ctx, doc.Text, doc.Lang)
	if err != nil {
		return err
	}
	req := method.Request{Method: method.Quick, Style: method.Style(doc.Style), Top: adapt.Offers}
	if trainer.Exercises(i) {
		req.Method = d.Engine.DefaultMethod
	}
	offers, err := extractor.List(ctx, a, req)
	if err != nil {
		return err
	}
	return trainer.Study(ctx, i, a, offers.Keyphrases)
}

func (d *Desk) requestUnreviewed() error {
	unreviewed, err := d.Shelf().where(Inbox.has)
	for ids := range slices.Chunk(IDs(unreviewed), maxBatch) {
		err = errors.Join(err, d.Library.Revise(ids, func(doc *library.Document) bool {
			doc.Request(doc.FinalMethod(), false)
			return true
		}, nil))
	}
	return err
}

package app

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"catchword/core/adapt"
	"catchword/core/method"
	"catchword/core/vocab"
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
	decided, _, err := d.decidedSince(0)
	if err != nil {
		return Training{}, err
	}
	if len(decided) < adapt.LeastDocuments {
		return Training{}, ErrTooFewDecisions
	}
	trainer, err := d.newTrainer(ctx, decided, report)
	if err != nil {
		return Training{}, err
	}
	// Fitting comes last, and takes about a fifth as long as reading.
	done, total := 0, len(decided)+len(decided)/5+1
	report(done, total)
	study := func(ctx context.Context, s *student, i int) error { return d.study(ctx, trainer, s, i) }
	err = d.eachDecided(ctx, numbers(0, len(decided)), decided, study, func(count int) error {
		done += count
		report(done, total)
		return nil
	})
	if err != nil {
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
	return Training{info, true}, d.requestInbox("")
}

// Rollback returns to the model before the one in use, and leaves the unreviewed
// documents for Refine. It returns the model that is then in use.
func (d *Desk) Rollback() (library.ModelInfo, error) {
	if err := d.Library.DropModel(); err != nil {
		return library.ModelInfo{}, err
	}
	left, err := d.Library.Models()
	return append(left, library.ModelInfo{})[0], errors.Join(err, d.requestInbox(""))
}

// decidedSince lists the documents to learn from that have changed since a revision, the latest decided first.
func (d *Desk) decidedSince(revision uint64) (entries []*library.Entry, reached uint64, err error) {
	note := func(e *library.Entry) {
		if e == nil || len(e.Decisions) == 0 || e.Content == 0 {
			return
		}
		if entries = append(entries, e); len(entries) > 2*adapt.MostDocuments {
			entries = lastDecided(entries)
		}
	}
	if revision == 0 {
		reached, err = scan(d.Library, d.Library.Entries, note)
	} else {
		reached, err = follow(d.Library, revision, func(_ library.ID, e *library.Entry) { note(e) })
	}
	return lastDecided(entries), reached, err
}

// lastDecided keeps a document once, even if it changed while the library was read.
func lastDecided(entries []*library.Entry) []*library.Entry {
	latest := make(map[library.ID]int64, len(entries))
	for _, e := range entries {
		for _, decision := range e.Decisions {
			latest[e.ID] = max(latest[e.ID], decision.Time)
		}
	}
	slices.SortFunc(entries, func(a, b *library.Entry) int {
		return cmp.Or(cmp.Compare(latest[b.ID], latest[a.ID]), cmp.Compare(b.ID, a.ID), cmp.Compare(b.Revision, a.Revision))
	})
	entries = slices.CompactFunc(entries, func(a, b *library.Entry) bool { return a.ID == b.ID })
	return entries[:min(len(entries), adapt.MostDocuments)]
}

// decisionsOf counts a subdivided heading for its main concept too.
func decisionsOf(e *library.Entry, terms *Terms) adapt.Decisions {
	on := adapt.Decisions{Document: uint64(e.ID), Lang: e.Lang, Reviewed: e.Reviewed}
	for _, decision := range e.Decisions {
		list := &on.Rejected
		if decision.State.Kept() {
			list = &on.Kept
		}
		*list = append(*list, adapt.Tag{Phrase: decision.Phrase, URI: decision.URI})
		if parts := vocab.Subdivisions(decision.Phrase); len(parts) > 1 && decision.URI == "" && decision.State.Kept() {
			if main := terms.Link(library.Decision{Phrase: parts[0]}, e.Lang); main.URI != "" {
				on.Kept = append(on.Kept, adapt.Tag{Phrase: main.Phrase, URI: main.URI})
			}
		}
	}
	return on
}

// newTrainer first finishes the vectors of the vocabularies in use.
func (d *Desk) newTrainer(ctx context.Context, entries []*library.Entry, report func(done, total int)) (*adapt.Trainer, error) {
	terms, err := d.Terms()
	for _, e := range terms.all[:terms.used] {
		if err == nil {
			_, err = d.encodeConcepts(ctx, e, func(done, total int) error {
				report(done, total)
				return nil
			})
		}
	}
	choice, choiceErr := terms.choice()
	prior, priorErr := adapt.BundledPrior()
	decided := make([]adapt.Decisions, len(entries))
	for i, e := range entries {
		decided[i] = decisionsOf(e, terms)
	}
	return adapt.NewTrainer(prior, choice, decided), cmp.Or(err, choiceErr, priorErr)
}

func (d *Desk) study(ctx context.Context, trainer *adapt.Trainer, s *student, i int) error {
	req := method.Request{Method: method.Quick, Style: method.Style(s.doc.Style), Top: adapt.Offers}
	if trainer.NeedsMethod(i) {
		req.Method = d.Engine.DefaultMethod
	}
	offers, err := s.extractor.List(ctx, s.analysis, req)
	if err = cmp.Or(err, s.complete(ctx, trainer.NeedsParts(i))); err != nil {
		return err
	}
	return trainer.Study(ctx, i, s.indexer, s.analysis, s.gist, offers.Keyphrases)
}

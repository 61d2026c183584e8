package adapt

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat"

	"catchword/core/meaning"
	"catchword/core/nn"
	"catchword/core/nn/kernel"
)

// Outcome is a new model, and how it compares with the one in use.
type Outcome struct {
	Taste Taste
	Memos []Memo
	// Before and After are the mean agreement, from 0 to 100, of the two models' lists with
	// the user's decisions. A document is left out of the memory that it is scored
	// with and, for the new model, out of the fitting of the weights.
	Before, After float64
	// Noise is the standard error of their difference.
	Noise float64
}

// Better reports whether the gain is more than chance would often give, and shows in one decimal.
func (o *Outcome) Better() bool { return o.After-o.Before >= max(1.5*o.Noise, 0.1) }

// ErrTooFew means that there is too little to learn from.
var ErrTooFew = errors.New("retraining needs at least 3 documents on which you have accepted, rejected or added a phrase")

// inParallel leaves one core to the user.
func inParallel(n, grain int, work func(first, end int)) {
	kernel.Parallel(runtime.GOMAXPROCS(0)-1, n, grain, work)
}

// Finish fits the model to the documents that were studied, and cross-validates it.
func (t *Trainer) Finish(ctx context.Context) (o Outcome, err error) {
	studies := slices.DeleteFunc(slices.Clone(t.studies), func(s study) bool { return !s.done })
	memory, err := t.remember(ctx, studies)
	if err != nil {
		return o, err
	}
	exercises, scored := t.exercises(ctx, memory, studies)
	if scored < LeastDocuments || ctx.Err() != nil {
		return o, cmp.Or(ctx.Err(), ErrTooFew)
	}
	gains, err := t.validate(ctx, exercises, scored)
	if err != nil {
		return o, err
	}
	for _, e := range exercises[:scored] {
		o.Before += e.before / float64(scored)
	}
	o.After, o.Noise = o.Before+stat.Mean(gains, nil), stat.StdErr(stat.StdDev(gains, nil), float64(scored))
	for _, s := range studies {
		o.Memos = append(o.Memos, s.Memo)
	}
	const epochs = 10
	fitted, err := fitCorrection(ctx, exercises)
	judge, judgeErr := t.choice.Judge.tuned(ctx, exercises, epochs)
	if o.Taste = (Taste{Weights: fitted.named(), Labels: t.labels}); judge != nil {
		o.Taste.Judge = judge.Encode()
	}
	return o, cmp.Or(err, judgeErr)
}

// exercises returns first those that are scored, and their number.
func (t *Trainer) exercises(ctx context.Context, memory *memory, studies []study) (exercises []exercise, scored int) {
	studies = slices.DeleteFunc(slices.Clone(studies), func(s study) bool { return s.sight == nil })
	exercises = make([]exercise, len(studies))
	for _, s := range t.studies[:min(len(t.studies), mostExercises)] {
		scored += int(flag(s.done))
	}
	inParallel(len(studies), 50, func(first, end int) {
		speller := speller{}
		for i := first; i < end && ctx.Err() == nil; i++ {
			s, e := &studies[i], &exercises[i]
			h := memory.hear(s.sight, s.Decisions.Document)
			if e.remembered = h.without; i < scored {
				e.contenders, e.before = h.contenders(), e.agreement(s.before, speller)
				e.priorOdds = t.prior.judge(e.contenders)
			}
			for _, evidence := range s.evidence {
				e.lessons = append(e.lessons, newLesson(evidence, h, t.choice.Judge))
			}
		}
	})
	return exercises, scored
}

// validate returns the gain on each scored exercise, with weights that are fitted to the other folds.
func (t *Trainer) validate(ctx context.Context, exercises []exercise, scored int) ([]float64, error) {
	const folds, epochs = 5, 2
	gains, speller := make([]float64, scored), speller{}
	for fold := range min(folds, scored) {
		var others []exercise
		for i, e := range exercises {
			if i%folds != fold {
				others = append(others, e)
			}
		}
		fitted, err := fitCorrection(ctx, others)
		judge, judgeErr := t.choice.Judge.tuned(ctx, others, epochs)
		if err = cmp.Or(err, judgeErr); err != nil {
			return nil, err
		}
		for i := fold; i < scored; i += folds {
			e := &exercises[i]
			list := fitted.choose(e.contenders, e.priorOdds, Offers)
			var concepts []listed
			for _, l := range e.lessons {
				concepts = append(concepts, l.list(l.candidates, cmp.Or(judge, t.choice.Judge).judge(l.candidates))...)
			}
			gains[i] = e.agreement(merge(t.choice.Thesauri, concepts, list), speller) - e.before
		}
	}
	return gains, nil
}

func (t *Trainer) remember(ctx context.Context, studies []study) (*memory, error) {
	if t.labels == nil {
		if err := t.embedLabels(ctx); err != nil {
			return nil, err
		}
	}
	memos := make([]Memo, len(studies))
	for i := range studies {
		memos[i] = studies[i].Memo
	}
	return newMemory(t.tags, t.labels, memos), nil
}

// knownVector spares the encoder a tag that a vocabulary or the model in use has.
func (t *Trainer) knownVector(tag Tag) Vector {
	for _, thesaurus := range t.choice.Thesauri {
		if id, found := thesaurus.ByURI(tag.URI); found && thesaurus.Vectors != nil {
			return meaning.Round(thesaurus.Vectors.Unit(make([]float32, nn.Width), id))
		}
	}
	if t.choice.Model != nil {
		return t.choice.Model.memory.labels[labelKey(tag)]
	}
	return nil
}

func (t *Trainer) embedLabels(ctx context.Context) (err error) {
	const batchSize = 32
	var mu sync.Mutex
	var texts []string
	labels := map[uint32]Vector{}
	for _, tag := range t.tags.tags {
		if labels[labelKey(tag)] = t.knownVector(tag); labels[labelKey(tag)] == nil {
			texts = append(texts, tag.Phrase)
		}
	}
	inParallel(len(texts), batchSize, func(first, end int) {
		vectors, failure := meaning.Of(ctx, texts[first:end]...)
		mu.Lock()
		defer mu.Unlock()
		err = cmp.Or(err, failure)
		for i, vector := range vectors {
			labels[labelKey(Tag{Phrase: texts[first+i]})] = vector
		}
	})
	if err == nil {
		t.labels = labels
	}
	return err
}

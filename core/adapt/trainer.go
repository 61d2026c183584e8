package adapt

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"catchword/core/method"
	"catchword/core/nn/kernel"
	"catchword/core/phrase"
)

const (
	// LeastDocuments is how many must have decisions, so that some can be held out.
	LeastDocuments = 3
	// MostDocuments is how many a model remembers.
	MostDocuments = 10_000
	// mostExercises is how many the correction is fitted to and scored on.
	mostExercises = 500
	folds         = 5
)

// Trainer makes a model from a user's decisions.
type Trainer struct {
	prior   *Prior
	current *Model
	tags    *tagSet
	studies []study
	labels  map[uint32]Vector
}

type study struct {
	Memo
	done bool
	// These are kept for an exercise only.
	sight  *sight
	before []contender
}

// NewTrainer starts on documents that each have a decision, the latest first.
// Current is the model in use, or nil.
func NewTrainer(prior *Prior, current *Model, decided []Decisions) *Trainer {
	t := &Trainer{prior: prior, current: current, tags: newTagSet(decided), studies: make([]study, len(decided))}
	for i := range decided {
		t.studies[i].Decisions = decided[i]
	}
	return t
}

// Exercises reports whether weights are fitted to document i, whose offers should then
// come from the method in use. The rest are only remembered.
func (t *Trainer) Exercises(i int) bool { return i < mostExercises }

// Study takes in document i, with a method's best Offers.
// Several documents may be studied at once, and any may be left out.
func (t *Trainer) Study(ctx context.Context, i int, a *phrase.Analysis, list []method.Keyphrase) error {
	vectors, err := embed(ctx, opening(a))
	if err != nil {
		return err
	}
	study, s := &t.studies[i], look(a, list, vectors[0], t.tags)
	study.Memo, study.done = newMemo(study.Decisions, s), true
	if !t.Exercises(i) {
		return nil
	}
	study.sight = s
	if t.current != nil {
		study.before = t.current.rank(look(a, list, vectors[0], t.current.memory.tags), study.Decisions.Document, listLength)
		for j := range study.before {
			study.before[j].tag = t.tags.idOf(Tag{study.before[j].Phrase, study.before[j].URI})
		}
		return nil
	}
	for j := range s.offers[:min(len(s.offers), listLength)] {
		study.before = append(study.before, contender{wording: &s.offers[j].wording, tag: noTag})
	}
	return nil
}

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

// Finish fits the model to the documents that were studied, and cross-validates it.
func (t *Trainer) Finish(ctx context.Context) (Outcome, error) {
	studies := slices.DeleteFunc(slices.Clone(t.studies), func(s study) bool { return !s.done })
	memory, err := t.remember(ctx, studies)
	if err != nil {
		return Outcome{}, err
	}
	var exercises []exercise
	var before []float64
	var outcome Outcome
	for i, s := range studies {
		if outcome.Memos = append(outcome.Memos, s.Memo); s.sight != nil {
			contenders := memory.contenders(s.sight, s.Decisions.Document)
			exercises = append(exercises, exercise{memory.documents[i], contenders, t.prior.judge(contenders)})
			before = append(before, memory.documents[i].agreement(s.before))
		}
	}
	if len(exercises) < LeastDocuments {
		return Outcome{}, cmp.Or(ctx.Err(), ErrTooFew)
	}
	after, err := validate(ctx, exercises)
	if err != nil {
		return Outcome{}, err
	}
	outcome.Before, outcome.After = stat.Mean(before, nil), stat.Mean(after, nil)
	floats.Sub(after, before)
	outcome.Noise = stat.StdErr(stat.StdDev(after, nil), float64(len(after)))
	fitted, err := fitCorrection(ctx, exercises)
	outcome.Taste = Taste{Weights: fitted.named(), Labels: t.labels}
	return outcome, err
}

// validate scores each exercise with weights that are fitted to the other folds.
func validate(ctx context.Context, exercises []exercise) ([]float64, error) {
	agreements := make([]float64, len(exercises))
	for fold := range min(folds, len(exercises)) {
		var others []exercise
		for i, e := range exercises {
			if i%folds != fold {
				others = append(others, e)
			}
		}
		fitted, err := fitCorrection(ctx, others)
		if err != nil {
			return nil, err
		}
		for i := fold; i < len(exercises); i += folds {
			agreements[i] = exercises[i].agreement(fitted.choose(exercises[i].contenders, exercises[i].priorOdds, listLength))
		}
	}
	return agreements, nil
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

func (t *Trainer) embedLabels(ctx context.Context) (err error) {
	const batchSize = 32
	var mu sync.Mutex
	tags, labels := t.tags.tags, map[uint32]Vector{}
	// One core is left to the user.
	kernel.Parallel(runtime.GOMAXPROCS(0)-1, len(tags), batchSize, func(first, end int) {
		var texts []string
		for _, tag := range tags[first:end] {
			texts = append(texts, tag.Phrase)
		}
		vectors, failure := embed(ctx, texts...)
		mu.Lock()
		defer mu.Unlock()
		err = cmp.Or(err, failure)
		for i, vector := range vectors {
			labels[labelKey(tags[first+i])] = vector
		}
	})
	if err == nil {
		t.labels = labels
	}
	return err
}

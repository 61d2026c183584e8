package app

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"catchword/core/eval"
	"catchword/core/method"
	"catchword/core/rerank"
)

// ScoredPhrases is the length of the lists that are scored, unless a longer one is asked for.
const ScoredPhrases = 15

// Trial says which methods to score, and on what.
type Trial struct {
	// Corpus is a path. If it is empty, the library's reviewed documents are scored against the user's tags.
	Corpus  string
	Methods []string
	// Style may be empty, for each document's own.
	Style method.Style
	Top   int
	// TrainOn is a corpus on which the methods that learn are retrained first, for this trial only.
	TrainOn string
	// Folds, if above 1, retrains them by cross-validation on the scored documents instead.
	Folds int
	// Report, if set, is told how many lists have been made.
	Report func(done, total int)
	// Failed, if set, is told of each record that cannot be read or worked on. The latter scores 0.
	Failed func(name string, err error)
}

// Scoreboard is what came of a trial.
type Scoreboard struct {
	Style   method.Style
	Methods []MethodScores
	// Documents counts those that have keyphrases to score against.
	Documents int
	// Overlap is how many of their first ten phrases two methods share, on average.
	Overlap   [][]float64
	specimens []specimen
}

// MethodScores are one method's.
type MethodScores struct {
	Method string
	// Sheet gives the figures and their intervals, in the order of eval.Measures.
	Sheet eval.Sheet
	// PerDocument is the whole program's CPU time while the method ran, over the documents.
	PerDocument time.Duration
	// Failures counts the documents that it could not work on, and Err says why for the first.
	Failures int
	Err      error
	lists    [][]eval.Prediction
}

// trialRun is a trial under way.
type trialRun struct {
	Lab
	Trial
	scored, training []specimen
	around           *method.Surroundings
	done, total      int
}

func (l Lab) begin(ctx context.Context, trial Trial) (*trialRun, error) {
	for _, name := range trial.Methods {
		if _, err := method.Describe(name); err != nil {
			return nil, err
		}
	}
	all, err := l.specimens(ctx, trial.Corpus, false, trial.Failed)
	if err != nil {
		return nil, err
	}
	run := &trialRun{Lab: l, Trial: trial, scored: slices.DeleteFunc(slices.Clone(all), func(s specimen) bool { return !s.hasGold() })}
	if trial.TrainOn != "" {
		if run.training, err = l.specimens(ctx, trial.TrainOn, false, trial.Failed); err != nil {
			return nil, err
		}
	}
	if run.around, err = l.around(trial.Corpus, all, run.training); err == nil && trial.Corpus == "" {
		run.around.Retrained = nil // It may have learned these very answers.
	}
	return run, err
}

// Score runs a trial. A method sees neither the answers nor a corpus's stated languages.
func (l Lab) Score(ctx context.Context, trial Trial) (*Scoreboard, error) {
	run, err := l.begin(ctx, trial)
	if err != nil {
		return nil, err
	}
	if trial.Folds > 1 {
		run.scored = shuffled(run.scored)
	}
	run.total = len(trial.Methods) * len(run.scored)
	board := &Scoreboard{Style: trial.Style, Documents: len(run.scored), specimens: run.scored}
	for _, name := range trial.Methods {
		scores := MethodScores{Method: name}
		if err := run.eachFold(ctx, &scores); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		scores.PerDocument /= time.Duration(max(len(run.scored), 1))
		board.Methods = append(board.Methods, scores)
	}
	return board, board.judge(ctx)
}

func (run *trialRun) eachFold(ctx context.Context, scores *MethodScores) error {
	info, err := method.Describe(scores.Method)
	switch {
	case err != nil:
		return err
	case !info.Learns || run.Folds < 2 && run.training == nil:
		return run.list(ctx, scores, run.scored, run.around)
	case run.Folds < 2:
		return run.learnAndList(ctx, scores, info, run.training, run.scored)
	}
	folds := min(run.Folds, len(run.scored))
	for fold := range folds {
		start, end := fold*len(run.scored)/folds, (fold+1)*len(run.scored)/folds
		if err := run.learnAndList(ctx, scores, info, slices.Concat(run.scored[:start], run.scored[end:]), run.scored[start:end]); err != nil {
			return err
		}
	}
	return nil
}

func (run *trialRun) learnAndList(ctx context.Context, scores *MethodScores, info method.Info, training, scored []specimen) error {
	model, err := learnMethod(run.engine.Training(ctx), scores.Method, examplesOf(training, info), run.around)
	if err != nil {
		return err
	}
	return run.list(ctx, scores, scored, run.around.With(model))
}

// list adds the method's list for each specimen to the scores.
func (run *trialRun) list(ctx context.Context, scores *MethodScores, specimens []specimen, around *method.Surroundings) error {
	c, err := run.engine.crewFor(ctx, scores.Method, func() (pieces int) {
		for _, s := range specimens {
			pieces += rerank.EstimatePieces(int64(len(s.doc.Text)))
		}
		return pieces
	})
	if err != nil {
		return err
	}
	start := cpuTime()
	for chunk := range inOrder(ctx, c.workers, 0, slices.Chunk(specimens, min(c.chunk, 1+len(specimens)/100)), func() func(context.Context, specimen) Result[[]eval.Prediction] {
		extractor := c.newExtractor()
		return func(ctx context.Context, s specimen) Result[[]eval.Prediction] {
			req := method.Request{Method: scores.Method, Style: cmp.Or(run.Style, s.style), Top: max(run.Top, ScoredPhrases), Surroundings: around}
			return predict(ctx, extractor, s, req)
		}
	}) {
		for _, r := range chunk {
			if scores.lists = append(scores.lists, r.Value); r.Err != nil {
				if scores.Failures, scores.Err = scores.Failures+1, cmp.Or(scores.Err, r.Err); run.Failed != nil {
					run.Failed(r.Name, r.Err)
				}
			}
		}
		if run.done += len(chunk); run.Report != nil {
			run.Report(run.done, run.total)
		}
	}
	scores.PerDocument += cpuTime() - start
	return ctx.Err()
}

func predict(ctx context.Context, extractor Extractor, s specimen, req method.Request) (r Result[[]eval.Prediction]) {
	defer contain(&r.Err)
	doc := *s.doc
	if r.Name = s.name; s.id == 0 {
		doc.Lang = ""
	}
	var result method.Result
	result, r.Err = extractor.Extract(ctx, &doc, req)
	for _, k := range result.Keyphrases {
		r.Value = append(r.Value, eval.Prediction{Phrase: k.Phrase, Selected: k.Selected})
	}
	return r
}

func (b *Scoreboard) judge(ctx context.Context) error {
	for range b.Methods {
		b.Overlap = append(b.Overlap, make([]float64, len(b.Methods)))
	}
	var judge eval.Judge
	for i, s := range b.specimens {
		gold := judge.Gold(s.gold)
		for m := range b.Methods {
			scores := &b.Methods[m]
			scores.Sheet = append(scores.Sheet, gold.Score(scores.lists[i]))
			for other := range m + 1 {
				b.Overlap[m][other] += gold.Shared(scores.lists[i], b.Methods[other].lists[i]) / float64(b.Documents)
				b.Overlap[other][m] = b.Overlap[m][other]
			}
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
	}
	return nil
}

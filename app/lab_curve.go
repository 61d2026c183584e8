package app

import (
	"context"
	"errors"
	"math/bits"

	"catchword/core/eval"
	"catchword/core/method"
)

// CurvePoint is a method's scores after learning from so many documents.
type CurvePoint struct {
	Method    string
	Documents int
	Sheet     eval.Sheet
}

// Curves are learning curves: each method's points, from the fewest documents.
type Curves []CurvePoint

// curveSteps is the most points of a curve. Each has twice the documents of the one before.
const curveSteps = 6

// Curves retrains each method on more and more documents: those of Trial.TrainOn,
// or else two thirds of the trial's own, and then the other third is scored.
func (l Lab) Curves(ctx context.Context, trial Trial) (curves Curves, err error) {
	run, err := l.begin(ctx, trial)
	if err != nil {
		return nil, err
	}
	if run.training = shuffled(run.training); len(run.training) == 0 {
		all := shuffled(run.scored)
		third := (len(all) + 2) / 3
		run.scored, run.training = all[:third], all[third:]
	}
	steps := min(curveSteps, max(bits.Len(uint(len(run.training))), 1))
	run.total = len(trial.Methods) * steps * len(run.scored)
	board := Scoreboard{Documents: len(run.scored), specimens: run.scored}
	for _, name := range trial.Methods {
		info, _ := method.Describe(name) // begin has checked it.
		for step := steps - 1; step >= 0; step-- {
			scores, training := MethodScores{Method: name}, run.training[:len(run.training)>>step]
			if err := run.learnAndList(ctx, &scores, info, training, run.scored); errors.Is(err, method.ErrTooLittle) && step > 0 {
				run.done += len(run.scored)
				continue
			} else if err != nil {
				return nil, err
			}
			board.Methods, curves = append(board.Methods, scores), append(curves, CurvePoint{Method: name, Documents: len(training)})
		}
	}
	err = board.judge(ctx)
	for i := range curves {
		curves[i].Sheet = board.Methods[i].Sheet
	}
	return curves, err
}

// Table has a row for each point and each of the named measures, or all.
func (curves Curves) Table(measures ...string) Table {
	table := Table{Columns: []string{"method", "training documents", "measure", "value", "low", "high"}}
	for _, point := range curves {
		estimates := point.Sheet.Estimates()
		for m, measure := range chosenMeasures(measures) {
			e := estimates[m]
			table.Rows = append(table.Rows, append([]Cell{{Text: point.Method}, whole(point.Documents), {Text: measure.Name}}, measured(measure, e.Value, e.Low, e.High)...))
		}
	}
	return table
}

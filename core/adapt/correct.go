package adapt

import (
	"context"
	"math"

	"catchword/core/boost"
	"catchword/core/method"
	"catchword/core/nn"
	"catchword/core/nn/learn"
)

const (
	// A phrase that was passed over weighs 1. One that was rejected says more.
	rejectedWeight = 2
	// An unlabelled phrase is held to the prior's opinion of it, or else a user
	// who only ever accepts would teach the model to accept everything.
	unlabelledWeight = 0.3
	// shrinkage is how much evidence it takes to move a weight from 0.
	shrinkage = 100
	// negligibleOdds are the log odds below which a phrase that nobody wanted teaches nothing.
	negligibleOdds = -6
)

// exercise is a decided document, as the model would see it if it were new.
type exercise struct {
	*remembered
	// contenders are nil if only its concepts are learned from.
	contenders []contender
	priorOdds  []float32
	lessons    []lesson
	// before is how the model in use does on it.
	before float64
}

// verdict is 1 for a phrase that the user kept, -1 for one rejected, and otherwise 0.
func (d *remembered) verdict(uri string, form uint32) float32 {
	if uri != "" && holds(d.keptConcepts, conceptKey(uri)) || uri == "" && holds(d.keptForms, form) {
		return 1
	}
	return -flag(holds(d.rejectedForms, form) || uri != "" && holds(d.rejectedConcepts, conceptKey(uri)))
}

func (e *exercise) label(i int) outcome {
	c := &e.contenders[i]
	verdict := max(e.verdict(c.URI, c.form), 2*flag(e.has(c.tag))-1)
	if verdict == 0 && e.priorOdds[i] < negligibleOdds {
		return outcome{}
	}
	return e.outcome(verdict, e.priorOdds[i])
}

func (d *remembered) outcome(verdict, priorOdds float32) outcome {
	switch {
	case verdict > 0:
		return outcome{1, 1}
	case verdict < 0:
		return outcome{0, rejectedWeight}
	case d.Decisions.Reviewed:
		return outcome{0, 1}
	}
	return outcome{boost.Probability(priorOdds), unlabelledWeight}
}

// fitCorrection is a logistic regression of the user's verdicts, from the prior's log odds.
func fitCorrection(ctx context.Context, exercises []exercise) (c correction, err error) {
	const steps, rate = 60, 0.05
	x, start := &nn.Tensor{Cols: int(signalCount)}, &nn.Tensor{Cols: 1}
	var targets, weights []float32
	add := func(s *signals, odds, target, weight float32) {
		x.Data, start.Data, targets, weights = append(x.Data, s[:]...), append(start.Data, odds), append(targets, target), append(weights, weight)
		x.Rows, start.Rows = x.Rows+1, start.Rows+1
	}
	for _, e := range exercises {
		for i := range e.contenders {
			if o := e.label(i); o.weight > 0 {
				add(&e.contenders[i].signals, e.priorOdds[i], o.target, o.weight)
			}
		}
	}
	// Two undecided examples for each signal are a penalty on the square of its weight.
	for s := range signalCount {
		for _, value := range [...]float32{-1, 1} {
			var alone signals
			alone[s] = value
			add(&alone, 0, 0.5, shrinkage)
		}
	}
	layer := nn.NewDense("correction", int(signalCount), 1, nil)
	group := &learn.Group{Params: []*nn.Param{layer}}
	trainer := learn.New(0, group)
	trainer.Mode, trainer.Solver.Clip, trainer.Solver.Beta1 = nn.Mode{}, 0, 0.7
	for step := range steps {
		group.Rate = rate * (1 - float64(step)/steps)
		g := trainer.Begin()
		if err := descend(ctx, trainer, g.CrossEntropy(g.Add(start, g.Dense(layer, x)), targets, weights)); err != nil {
			return c, err
		}
	}
	return correction(layer.Data), nil
}

// listLength is how much of a list is scored.
const listLength = 10

// agreement scores a list from 0 to 100: its discounted gain, on a scale from the
// worst list to the best. With no rejections it is nDCG.
func (d *remembered) agreement(list []method.Keyphrase, speller speller) float64 {
	var gain, best, worst float64
	for rank := range listLength {
		discount := 1 / math.Log2(float64(rank+2))
		if rank < len(list) {
			gain += discount * float64(d.verdict(list[rank].URI, speller.spell(d.Decisions.Lang, list[rank].Phrase).form))
		}
		best, worst = best+discount*float64(flag(rank < len(d.kept))), worst-discount*float64(flag(rank < len(d.rejectedForms)))
	}
	return 100 * min(1, (gain-worst)/(best-worst))
}

// Package learn trains networks written with package nn. Each fused op becomes one node of a gorgonia
// graph, which gorgonia differentiates and runs.
package learn

import (
	"fmt"
	"runtime"

	"gorgonia.org/gorgonia"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
)

// A Trainer takes steps of three calls: Begin, Backward and Step. Repeating the first two sums the
// gradients of several batches. The same seed and batches give the same weights on any number of threads.
type Trainer struct {
	Solver *AdamW
	// Mode starts as Everything.
	Mode nn.Mode

	seed    uint64
	steps   int
	batches int // in this step
	graph   nn.Graph
	sums    map[*nn.Param]*gradientSum
	pending []gorgonia.ValueGrad
}

// gradientSum shows a parameter to a gorgonia Solver.
type gradientSum struct {
	param   *nn.Param
	sum     *nn.Tensor
	pending bool
}

func (s *gradientSum) Name() string                  { return s.param.Name }
func (s *gradientSum) Value() gorgonia.Value         { return flat(s.param.Use()) }
func (s *gradientSum) Grad() (gorgonia.Value, error) { return flat(s.sum), nil }

// Everything is every core, and bfloat16 where that is faster.
func Everything() nn.Mode { return nn.Mode{Threads: runtime.GOMAXPROCS(0), Precision: kernel.BFloat16} }

// New returns a trainer of the groups' parameters. The seed is dropout's.
func New(seed uint64, groups ...*Group) *Trainer {
	t := &Trainer{
		Solver: NewAdamW(groups...), Mode: Everything(),
		seed: seed, sums: map[*nn.Param]*gradientSum{},
	}
	for _, s := range t.Solver.states {
		t.sums[s.param] = &gradientSum{param: s.param, sum: nn.NewParam("", 1, len(s.param.Data)).Use()}
	}
	return t
}

// Steps counts the calls of Step, including those before a loaded checkpoint.
func (t *Trainer) Steps() int { return t.steps }

// Begin returns the graph to describe a batch on, and ends the life of the last batch's tensors.
// The results of its ops have no values until Backward.
func (t *Trainer) Begin() *nn.Graph {
	t.graph.Mode = t.Mode
	t.graph.Record(t.seed<<40 ^ uint64(t.batches)<<28 ^ uint64(t.steps))
	t.batches++
	return &t.graph
}

// Backward runs the batch, adds its gradients to those of the step, and returns the value of the loss.
// It adds nothing if it fails.
func (t *Trainer) Backward(loss *nn.Tensor) (float64, error) {
	gradients, err := Gradients(&t.graph, loss)
	if err != nil {
		return 0, err
	}
	if !finite(float64(loss.Data[0])) {
		return 0, ErrNotFinite
	}
	for _, g := range gradients {
		if t.sums[g.Param] == nil {
			return 0, fmt.Errorf("parameter %s is neither frozen nor in a group", g.Param.Name)
		}
	}
	for _, g := range gradients {
		s := t.sums[g.Param]
		kernel.AddScaled(s.sum.Data, g.Values, 1)
		if !s.pending {
			s.pending, t.pending = true, append(t.pending, s)
		}
	}
	return float64(loss.Data[0]), nil
}

// Step updates the parameters that have gradients. After ErrNotFinite training can go on.
func (t *Trainer) Step() error {
	err := t.Solver.Step(t.pending)
	for _, s := range t.sums {
		s.pending = false
	}
	t.pending, t.batches = t.pending[:0], 0
	t.steps++
	return err
}

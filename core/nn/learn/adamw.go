package learn

import (
	"errors"
	"fmt"
	"math"

	"gorgonia.org/gorgonia"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
)

// ErrNotFinite means that a loss or a gradient overflowed. The weights are as they were.
var ErrNotFinite = errors.New("a loss or a gradient is not finite")

// A Group is parameters that share settings, which may change between steps.
type Group struct {
	Params []*nn.Param
	Rate   float64
	Decay  float64 // of each parameter's first Decayed values, as a share of Rate
}

// AdamW is Adam with decoupled weight decay (Loshchilov and Hutter, 2019), as a gorgonia Solver.
// It knows a value by its name, which must be that of a parameter in one of its groups.
type AdamW struct {
	Beta1, Beta2, Epsilon float64
	// Clip limits the length of the whole gradient, unless it is zero.
	Clip float64
	// Norm is that length at the last step, before clipping.
	Norm float64

	states []*state
	byName map[string]*state
}

var _ gorgonia.Solver = (*AdamW)(nil)

type state struct {
	param        *nn.Param
	group        *Group
	mean, square []float32
	steps        int32
}

// NewAdamW returns a solver with PyTorch's defaults and a Clip of 1. It panics if two parameters share a name.
func NewAdamW(groups ...*Group) *AdamW {
	a := &AdamW{Beta1: 0.9, Beta2: 0.999, Epsilon: 1e-8, Clip: 1, byName: map[string]*state{}}
	for _, group := range groups {
		for _, p := range group.Params {
			if a.byName[p.Name] != nil {
				panic("learn: two parameters are named " + p.Name)
			}
			s := &state{param: p, group: group, mean: make([]float32, len(p.Data)), square: make([]float32, len(p.Data))}
			a.states, a.byName[p.Name] = append(a.states, s), s
		}
	}
	return a
}

type update struct {
	*state
	weights, grad []float32
}

// Step updates the values and zeroes their gradients.
func (a *AdamW) Step(model []gorgonia.ValueGrad) error {
	updates := make([]update, len(model))
	squares := 0.0
	for i, v := range model {
		named, ok := v.(gorgonia.Namer)
		if !ok || a.byName[named.Name()] == nil {
			return fmt.Errorf("value %d is in none of the solver's groups", i)
		}
		grad, err := v.Grad()
		if err != nil {
			return err
		}
		s := a.byName[named.Name()]
		updates[i] = update{s, floats(v.Value())[:len(s.mean)], floats(grad)[:len(s.mean)]}
		defer clear(updates[i].grad)
		squares += float64(kernel.Dot(updates[i].grad, updates[i].grad))
	}
	if a.Norm = math.Sqrt(squares); !finite(a.Norm) {
		return ErrNotFinite
	}
	scale := 1.0
	if a.Clip > 0 && a.Norm > a.Clip {
		scale = a.Clip / a.Norm
	}
	for _, u := range updates {
		a.apply(u, scale)
	}
	return nil
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

func (a *AdamW) apply(u update, scale float64) {
	u.steps++
	first, second := 1-math.Pow(a.Beta1, float64(u.steps)), math.Sqrt(1-math.Pow(a.Beta2, float64(u.steps)))
	step := kernel.AdamStep{
		GradScale: float32(scale), Beta1: float32(a.Beta1), Beta2: float32(a.Beta2),
		Rate: float32(u.group.Rate * second / first), Epsilon: float32(a.Epsilon * second),
		Keep: float32(1 - u.group.Rate*u.group.Decay),
	}
	n := u.param.Decayed
	step.Apply(u.weights[:n], u.grad, u.mean, u.square)
	step.Keep = 1
	step.Apply(u.weights[n:], u.grad[n:], u.mean[n:], u.square[n:])
}

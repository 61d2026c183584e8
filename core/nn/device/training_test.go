package device_test

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"catchword/core/nn"
	"catchword/core/nn/device"
	"catchword/core/nn/internal/reference"
	"catchword/core/nn/kernel"
	"catchword/core/nn/learn"
)

// A tagger learns, with the encoder's first layer, which pieces are even.
type tagger struct {
	stack *nn.FloatStack
	head  *nn.Param
}

func newTagger() tagger {
	return tagger{nn.Bundled().Stack.Float(1), nn.NewDense("head", nn.Width, 1, rand.New(rand.NewPCG(1, 1)))}
}

func (m tagger) loss(g *nn.Graph, pieces int, r *rand.Rand) *nn.Tensor {
	sequence, targets := make([]int32, pieces), make([]float32, pieces)
	for i := range sequence {
		sequence[i] = 100 + r.Int32N(20)
		targets[i] = float32(sequence[i] % 2)
	}
	x := reference.Float(g, m.stack, [][]int32{sequence})
	return g.CrossEntropy(g.Dense(m.head, x), targets, slices.Repeat([]float32{1 / float32(pieces)}, pieces))
}

func TestOpenCLGradientsAreTheCPUs(t *testing.T) {
	multiplier, err := device.NewMultiplier(t.Context(), device.Options{Choice: device.GPU, OnFailure: func(err error) { t.Error(err) }})
	device.SkipWithoutOpenCL(t, err)
	defer multiplier.Close()
	m := newTagger()
	gradients := func(mode nn.Mode) (all []float32) {
		g := &nn.Graph{Mode: mode}
		g.Record(1)
		found, err := learn.Gradients(g, m.loss(g, 131, rand.New(rand.NewPCG(2, 2))))
		if err != nil {
			t.Fatal(err)
		}
		for _, gradient := range found {
			all = append(all, gradient.Values...)
		}
		return all
	}
	want, got := gradients(nn.Mode{}), gradients(nn.Mode{Multiplier: multiplier})
	if !slices.Equal(got, gradients(nn.Mode{Multiplier: multiplier})) {
		t.Error("a second run gave other gradients")
	}
	kernel.AddScaled(got, want, -1)
	if off := math.Sqrt(float64(kernel.Dot(got, got) / kernel.Dot(want, want))); !(off < 1e-4) {
		t.Errorf("the gradient is off by %g of its length", off)
	}
}

func TestACourseLearnsOnOpenCLAndOutlivesIt(t *testing.T) {
	const epochs, killedAfter = 4, 3
	m := newTagger()
	var multiplier nn.Multiplier
	var failures []error
	var losses []float64
	course := learn.Course{Epochs: epochs, Batch: 1, Rate: 1e-3, Patience: epochs, Report: func(p learn.Progress) {
		if losses = append(losses, p.Loss); p.Epoch == killedAfter && len(failures) == 0 {
			multiplier.(*device.Multiplier).KillWorker()
		}
	}}
	ctx := learn.WithDevice(t.Context(), device.Options{Choice: device.GPU, OnFailure: func(err error) {
		if failures = append(failures, err); len(losses) != killedAfter {
			t.Errorf("after %d epochs: %v", len(losses), err)
		}
	}})
	device.SkipWithoutOpenCL(t, course.Teach(ctx, learn.Pupil{
		Params: append(m.stack.Layers, m.head), Lessons: 4,
		Loss: func(g *nn.Graph, _ []int, r *rand.Rand) *nn.Tensor {
			multiplier = g.Mode.Multiplier
			return m.loss(g, 60, r)
		},
	}))
	if len(failures) != 1 || !strings.Contains(failures[0].Error(), "the CPU took over") {
		t.Errorf("failures %v", failures)
	}
	if !(losses[killedAfter-1] < losses[0]/4 && losses[epochs-1] < losses[0]/4) {
		t.Errorf("losses %v", losses)
	}
}

func TestACourseRefusesAChoiceThatCannotBeMet(t *testing.T) {
	ctx := learn.WithDevice(t.Context(), device.Options{Choice: "tpu"})
	err := learn.Course{Batch: 1}.Teach(ctx, learn.Pupil{Exam: func(context.Context) (float64, error) {
		t.Error("the course began")
		return 0, nil
	}})
	if err == nil {
		t.Error("no error")
	}
}

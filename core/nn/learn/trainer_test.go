package learn

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"catchword/core/nn"
	"catchword/core/nn/internal/reference"
	"catchword/core/nn/kernel"
)

// A tagger learns, on the bundled encoder's first layers, which pieces are even.
type tagger struct {
	*Trainer
	stack *nn.FloatStack
	head  *nn.Param
}

func newTagger(layers, threads int) tagger {
	m := tagger{stack: nn.Bundled().Stack.Float(layers), head: nn.NewDense("head", nn.Width, 1, rand.New(rand.NewPCG(1, 1)))}
	m.stack.Dropout = 0.1
	m.Trainer = New(1, &Group{m.stack.Layers, 2e-4, 0.01}, &Group{[]*nn.Param{m.head}, 1e-2, 0.01})
	m.Mode.Threads = threads
	return m
}

func (m tagger) step(t testing.TB, sequences, length int) float64 {
	r := rand.New(rand.NewPCG(2, uint64(m.Steps())))
	batch := make([][]int32, sequences)
	var targets []float32
	for i := range batch {
		for range length - 10 + r.IntN(21) {
			id := 100 + r.Int32N(20)
			batch[i], targets = append(batch[i], id), append(targets, float32(id%2))
		}
	}
	g := m.Begin()
	weights := slices.Repeat([]float32{1 / float32(len(targets))}, len(targets))
	loss, err := m.Backward(g.CrossEntropy(g.Dense(m.head, reference.Float(g, m.stack, batch)), targets, weights))
	if err := errors.Join(err, m.Step()); err != nil {
		t.Fatal(err)
	}
	return loss
}

func TestTrainingLearnsAndResumesExactlyOnOtherThreads(t *testing.T) {
	whole, resumed, path := newTagger(1, 1), newTagger(1, 3), filepath.Join(t.TempDir(), "checkpoint")
	first, last := whole.step(t, 3, 80), 0.0
	if err := errors.Join(whole.Save(path), resumed.Load(path)); err != nil {
		t.Fatal(err)
	}
	for range 8 {
		last = whole.step(t, 3, 80)
		resumed.step(t, 3, 80)
	}
	if !(last < first/4) {
		t.Errorf("the loss went from %g to %g", first, last)
	}
	if !slices.Equal(nn.MarshalParams(whole.params()), nn.MarshalParams(resumed.params())) {
		t.Error("the resumed run ended with other weights")
	}
	if err := New(1, &Group{Params: []*nn.Param{whole.head}}).Load(path); err == nil {
		t.Error("another model's checkpoint was accepted")
	}
}

func TestAdamWFollowsItsDefinition(t *testing.T) {
	p := random(rand.New(rand.NewPCG(1, 1)), "p", 1, 20)
	p.Decayed = 17
	group := &Group{Params: []*nn.Param{p}, Decay: 0.5}
	trainer := New(1, group)
	var want, mean, square [20]float64
	for i, v := range p.Data {
		want[i] = float64(v)
	}
	for step := 1.0; step <= 4; step++ {
		group.Rate = 0.1 / step
		for range 2 { // two batches a step
			g := trainer.Begin()
			if _, err := trainer.Backward(g.CrossEntropy(p.Use(), make([]float32, 20), slices.Repeat([]float32{float32(step) / 12}, 20))); err != nil {
				t.Fatal(err)
			}
		}
		if err := trainer.Step(); err != nil {
			t.Fatal(err)
		}
		var grad [20]float64
		norm := 0.0
		for i, w := range want {
			grad[i] = nn.Sigmoid(w) * step / 6
			norm = math.Hypot(norm, grad[i])
		}
		for i := range want {
			g := grad[i] / max(norm, 1)
			mean[i], square[i] = 0.9*mean[i]+0.1*g, 0.999*square[i]+0.001*g*g
			if i < p.Decayed {
				want[i] *= 1 - group.Rate*0.5
			}
			want[i] -= group.Rate * mean[i] / (1 - math.Pow(0.9, step)) / (math.Sqrt(square[i]/(1-math.Pow(0.999, step))) + 1e-8)
			if math.Abs(want[i]-float64(p.Data[i])) > 1e-4 {
				t.Fatalf("step %g: [%d] = %g, want %g", step, i, p.Data[i], want[i])
			}
		}
	}
}

func TestOverflowLeavesTheWeightsAlone(t *testing.T) {
	p := nn.NewParam("p", 1, 1)
	trainer := New(1, &Group{Params: []*nn.Param{p}, Rate: 1})
	for _, weight := range []float32{float32(math.Inf(1)), 1e30} {
		g := trainer.Begin()
		_, err := trainer.Backward(g.CrossEntropy(p.Use(), []float32{1}, []float32{weight}))
		if err = errors.Join(err, trainer.Step()); !errors.Is(err, ErrNotFinite) || p.Data[0] != 0 {
			t.Errorf("weight %g: error %v, value %g", weight, err, p.Data[0])
		}
	}
}

// BenchmarkStep fine-tunes three layers on batches of 8 sequences of about 300 pieces.
func BenchmarkStep(b *testing.B) {
	for _, mode := range []nn.Mode{{Threads: 1}, {Threads: 1, Precision: kernel.BFloat16}, {Threads: 2, Precision: kernel.BFloat16}} {
		b.Run(fmt.Sprintf("threads=%d,bfloat16=%t", mode.Threads, mode.Precision == kernel.BFloat16), func(b *testing.B) {
			m := newTagger(3, mode.Threads)
			m.Mode = mode
			m.step(b, 8, 300)
			m.step(b, 8, 300)
			b.ReportAllocs()
			for b.Loop() {
				m.step(b, 8, 300)
			}
			b.ReportMetric(8*300*float64(b.N)/b.Elapsed().Seconds(), "pieces/s")
		})
	}
}

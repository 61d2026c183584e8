package nn

import (
	"context"
	"fmt"
	"slices"

	"catchword/core/nn/kernel"
)

// A Tensor is a matrix stored by rows. One that a Graph made is valid until that graph's Reset.
type Tensor struct {
	Rows, Cols int
	Data       []float32
	learns     bool // it depends on a parameter that is being trained
	param      *Param
}

// Row is row i, on the tensor's memory.
func (t *Tensor) Row(i int) []float32 { return t.Data[i*t.Cols:][:t.Cols] }

// Param is the parameter whose values t holds, or nil.
func (t *Tensor) Param() *Param { return t.param }

// Learns reports whether training needs t's gradient.
func (t *Tensor) Learns() bool { return t.learns || t.param != nil && !t.param.Frozen }

// view gives the zero View for nil, which stands for a gradient that nobody needs.
func (t *Tensor) view() kernel.View {
	if t == nil {
		return kernel.View{}
	}
	return kernel.Dense(t.Data, t.Rows, t.Cols)
}

func (t *Tensor) mustBe(rows, cols int) {
	if t.Rows != rows || t.Cols != cols {
		panic(fmt.Sprintf("nn: got a tensor of %d×%d, want %d×%d", t.Rows, t.Cols, rows, cols))
	}
}

// An Op is a fused operation. The same Forward serves inference and training.
type Op interface {
	// Forward sets every value of out.
	Forward(g *Graph, out *Tensor, in []*Tensor)
	// Backward fills the inputs' gradients, which start as zeros, from that of the output.
	// A gradient that is not needed is nil, but at least one is. It runs once, after Forward.
	Backward(g *Graph, grad *Tensor, in, grads []*Tensor)
}

// A Step is one recorded use of an op.
type Step struct {
	Op  Op
	Out *Tensor
	In  []*Tensor
}

// A Mode says how products are computed. Results do not depend on Threads.
type Mode struct {
	Threads   int
	Precision kernel.Precision
	// Multiplier, if set, takes the products of whole batches. Those of one recurrent step
	// or one of the encoder's attention heads are too small to leave the CPU.
	Multiplier Multiplier
}

// A Multiplier does what kernel.Gemm does, perhaps on another device and with other rounding.
type Multiplier interface {
	Multiply(c, start, a, b kernel.View, precision kernel.Precision, threads int)
}

// A Graph runs ops and owns their results. The zero value computes each op at once, on one thread, with
// no dropout. Its methods panic on shapes that do not fit. It is not safe for concurrent use.
type Graph struct {
	Mode Mode

	recording bool
	steps     []Step
	seed      uint64
	masks     map[float64][]float32

	memory []float32
	used   int // of memory
	wanted int // since the last Reset
}

// Reset forgets every tensor, to use its memory again. Call it before each document or batch.
func (g *Graph) Reset() {
	if g.wanted > len(g.memory) {
		g.memory = kernel.Grow([]float32(nil), g.wanted+g.wanted/4)
	}
	clear(g.steps)
	g.steps, g.recording, g.used, g.wanted = g.steps[:0], false, 0, 0
}

// Record resets g for training, with dropout drawn from the seed. Ops that depend on a parameter which is
// not frozen are then only recorded, so their arguments must not change until the steps have run.
func (g *Graph) Record(seed uint64) {
	g.Reset()
	g.recording, g.seed = true, seed
}

// Steps lists the recorded ops in order.
func (g *Graph) Steps() []Step { return g.steps }

// floats lends memory with undefined contents.
func (g *Graph) floats(n int) []float32 {
	size := kernel.RoundUp(max(n, 1), 16)
	g.wanted += size
	if g.used+size > len(g.memory) {
		return kernel.Grow([]float32(nil), size)[:n:size]
	}
	g.used += size
	return g.memory[g.used-size : g.used-size+n : g.used]
}

func (g *Graph) matrix(rows, cols int) kernel.View {
	return kernel.Dense(g.floats(rows*cols), rows, cols)
}

func (g *Graph) tensor(rows, cols int) *Tensor {
	return &Tensor{Rows: rows, Cols: cols, Data: g.floats(rows * cols)}
}

// Input is a tensor of zeros for the caller to fill.
func (g *Graph) Input(rows, cols int) *Tensor {
	t := g.tensor(rows, cols)
	clear(t.Data)
	return t
}

// Apply runs or records an op whose output has the given shape.
func (g *Graph) Apply(op Op, rows, cols int, in ...*Tensor) *Tensor {
	out := g.tensor(rows, cols)
	if out.learns = g.recording && slices.ContainsFunc(in, (*Tensor).Learns); out.learns {
		g.steps = append(g.steps, Step{op, out, slices.Clone(in)})
	} else {
		op.Forward(g, out, in)
	}
	return out
}

// Encode gives one row for each piece of the sequences. No gradient flows into the encoder.
func (g *Graph) Encode(ctx context.Context, encoder Encoder, sequences [][]int32) (*Tensor, error) {
	out := g.tensor(Rows(sequences), Width)
	return out, encoder.Encode(ctx, out.Data, sequences)
}

// Static gives, for each list of pieces, the mean of their static vectors, or zeros if it is empty.
func (g *Graph) Static(e *Embeddings, lists [][]int32) *Tensor {
	out, piece := g.Input(len(lists), e.Width()), g.floats(e.Width())
	for i, list := range lists {
		for _, id := range list {
			e.Piece(piece, id)
			kernel.AddScaled(out.Row(i), piece, 1/float32(len(list)))
		}
	}
	return out
}

// multiply sets c = start + a·b.
func (g *Graph) multiply(c, start, a, b kernel.View) {
	if g.Mode.Multiplier != nil {
		g.Mode.Multiplier.Multiply(c, start, a, b, g.Mode.Precision, g.Mode.Threads)
		return
	}
	kernel.Gemm(c, start, a, b, g.Mode.Precision, g.Mode.Threads)
}

// eachRow shares out work on separate rows.
func (g *Graph) eachRow(rows int, work func(i int)) {
	const grain = 64
	kernel.Parallel(g.Mode.Threads, rows, grain, func(first, end int) {
		for i := first; i < end; i++ {
			work(i)
		}
	})
}

package nn

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"catchword/core/nn/kernel"
)

// Ways is the number of directions in which a recurrent layer reads.
type Ways int

// The ways.
const (
	Forwards Ways = 1
	BothWays Ways = 2
)

// A Recurrent layer is an LSTM or a GRU.
type Recurrent struct {
	// Input is a dense layer to every direction's gates. State has a block of rows for each direction.
	Input, State *Param
	cell         cell
	ways         int
}

// NewLSTM returns a layer with so many units each way, drawn from r as in NewDense.
func NewLSTM(name string, inputs, units int, ways Ways, r *rand.Rand) *Recurrent {
	l := newRecurrent(lstm{}, name, inputs, units, int(ways), r)
	// It starts out remembering (Jozefowicz, Zaremba and Sutskever 2015).
	for bias := range slices.Chunk(l.Input.Row(inputs), 4*units) {
		kernel.Affine(bias[units:2*units], bias[units:], 0, 1)
	}
	return l
}

// NewGRU is NewLSTM for gated recurrent units.
func NewGRU(name string, inputs, units int, ways Ways, r *rand.Rand) *Recurrent {
	return newRecurrent(gru{}, name, inputs, units, int(ways), r)
}

func newRecurrent(c cell, name string, inputs, units, ways int, r *rand.Rand) *Recurrent {
	state := NewParam(name+" state", ways*units, c.gates()*units)
	if state.Decayed = len(state.Data); r != nil {
		state.Randomize(r, state.Decayed, 1/math.Sqrt(float64(units)))
	}
	return &Recurrent{NewDense(name+" input", inputs, ways*state.Cols, r), state, c, ways}
}

// Params lists what the layer is made of.
func (l *Recurrent) Params() []*Param { return []*Param{l.Input, l.State} }

// Width is the length of a row of the layer's states.
func (l *Recurrent) Width() int { return l.State.Rows }

// Recur gives the layer's states at each row of x, the forward ones first. The spans must cover x. Start
// has the states before each span, or is nil for zeros; an LSTM's memory always starts at zero.
func (g *Graph) Recur(l *Recurrent, x *Tensor, spans []Span, start *Tensor) *Tensor {
	if start == nil {
		start = g.Input(len(spans), l.Width())
	}
	start.mustBe(len(spans), l.Width())
	return g.Apply(newRecurrentOp(l, spans), x.Rows, l.Width(), g.Dense(l.Input, x), l.State.Use(), start)
}

// Ends gives a row for each span from the states of a layer that read both ways: the last state of each way.
func (g *Graph) Ends(states *Tensor, spans []Span) *Tensor {
	firsts, lasts, units := make([]int, len(spans)), make([]int, len(spans)), states.Cols/2
	for i, s := range spans {
		if firsts[i], lasts[i] = s.Start, s.End-1; s.Len() == 0 {
			firsts[i], lasts[i] = -1, -1
		}
	}
	return g.Concat(g.Columns(g.Gather(states, lasts), 0, units), g.Columns(g.Gather(states, firsts), units, units))
}

// recurrentOp takes all sequences a step at a time, the longest first, so that a step is one product.
type recurrentOp struct {
	*Recurrent
	spans []Span
	order []int  // of the spans
	steps []Span // rows of the passes' matrices
	rows  int

	passes []pass
}

// A pass is what one direction keeps, with the rows of a step together.
type pass struct{ sums, memories, earlierStates kernel.View }

func newRecurrentOp(l *Recurrent, spans []Span) *recurrentOp {
	op := &recurrentOp{Recurrent: l, spans: spans, order: Span{0, len(spans)}.Rows()}
	slices.SortStableFunc(op.order, func(a, b int) int { return cmp.Compare(spans[b].Len(), spans[a].Len()) })
	for going := len(spans); going > 0; {
		if spans[op.order[going-1]].Len() <= len(op.steps) {
			going--
			continue
		}
		op.steps, op.rows = append(op.steps, Span{op.rows, op.rows + going}), op.rows+going
	}
	return op
}

// row is where the sequence of a rank is at a step.
func (op *recurrentOp) row(way, step, rank int) int {
	if s := op.spans[op.order[rank]]; way == 1 {
		return s.End - 1 - step
	}
	return op.spans[op.order[rank]].Start + step
}

func (op *recurrentOp) units() int { return op.Width() / op.ways }

// part picks one direction's columns.
func (op *recurrentOp) part(t *Tensor, way int) kernel.View {
	return t.view().ColRange(way*t.Cols/op.ways, t.Cols/op.ways)
}

func (op *recurrentOp) weights(t *Tensor, way int) kernel.View {
	return t.view().RowRange(way*op.units(), op.units())
}

func (op *recurrentOp) moment(p pass, step, rank int) moment {
	// The last row of the memories is the zeros before every sequence.
	at, earlier := op.steps[step].Start+rank, op.rows
	if step > 0 {
		earlier = op.steps[step-1].Start + rank
	}
	return moment{p.sums.Row(at), p.memories.Row(at), p.earlierStates.Row(at), p.memories.Row(earlier)}
}

func (op *recurrentOp) Forward(g *Graph, out *Tensor, in []*Tensor) {
	for range op.ways {
		p := pass{g.matrix(op.rows, op.State.Cols), g.matrix(op.rows+1, op.units()), g.matrix(op.rows, op.units())}
		clear(p.memories.Row(op.rows))
		op.passes = append(op.passes, p)
	}
	kernel.Parallel(g.Mode.Threads, op.ways, 1, func(way, _ int) {
		p, inputs, starts, states := op.passes[way], op.part(in[0], way), op.part(in[2], way), op.part(out, way)
		weights := kernel.Borrow(op.weights(in[1], way), g.Mode.Precision)
		defer weights.Return()
		for step, rows := range op.steps {
			earlier := p.earlierStates.RowRange(rows.Start, rows.Len())
			for rank := range rows.Len() {
				if step == 0 {
					copy(earlier.Row(rank), starts.Row(op.order[rank]))
				} else {
					copy(earlier.Row(rank), states.Row(op.row(way, step-1, rank)))
				}
			}
			kernel.Multiply(p.sums.RowRange(rows.Start, rows.Len()), kernel.View{}, earlier, weights)
			for rank := range rows.Len() {
				row := op.row(way, step, rank)
				op.cell.forward(op.moment(p, step, rank), inputs.Row(row), states.Row(row))
			}
		}
	})
}

func (op *recurrentOp) Backward(g *Graph, grad *Tensor, in, grads []*Tensor) {
	inputGrads, startGrads := grads[0], grads[2]
	if inputGrads == nil {
		inputGrads = g.tensor(in[0].Rows, in[0].Cols)
	}
	// What flows back along each sequence, by rank.
	allStates, allMemories := g.Input(len(op.spans), op.Width()), g.Input(len(op.spans), op.Width())
	kernel.Parallel(g.Mode.Threads, op.ways, 1, func(way, _ int) {
		p, inputs, outputs := op.passes[way], op.part(inputGrads, way), op.part(grad, way)
		states, memories := op.part(allStates, way), op.part(allMemories, way)
		weights := kernel.Borrow(op.weights(in[1], way).T(), g.Mode.Precision)
		defer weights.Return()
		for step, rows := range slices.Backward(op.steps) {
			for rank := range rows.Len() {
				row := op.row(way, step, rank)
				kernel.AddScaled(states.Row(rank), outputs.Row(row), 1)
				op.cell.backward(op.moment(p, step, rank), inputs.Row(row), states.Row(rank), memories.Row(rank))
			}
			going := states.RowRange(0, rows.Len())
			kernel.Multiply(going, going, p.sums.RowRange(rows.Start, rows.Len()), weights)
		}
		if grads[1] != nil {
			kernel.Gemm(op.weights(grads[1], way), kernel.View{}, p.earlierStates.T(), p.sums, g.Mode.Precision, 1)
		}
	})
	for rank := 0; rank < len(op.order) && startGrads != nil; rank++ {
		copy(startGrads.Row(op.order[rank]), allStates.Row(rank))
	}
}

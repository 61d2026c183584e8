package nn

import "catchword/core/nn/kernel"

// maskStarts is the number of different rows that a mask has.
const maskStarts = 1 << 14

// A mask gives each row a stretch, chosen at random, of one random table of zeros and compensating
// factors. That costs one product a value, where drawing each value would cost more than the layer.
type mask struct {
	table  []float32
	starts uint64 // a power of two
	cols   int
	seed   uint64
}

// scramble is the SplitMix64 generator at position i of the stream of a seed.
func scramble(seed uint64, i int) uint64 {
	x := seed + uint64(i+1)*0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// newMask is all ones outside training.
func (g *Graph) newMask(rate float64, cols int) mask {
	starts := maskStarts
	if !g.recording || rate == 0 {
		rate, starts = 0, 1
	}
	if g.masks == nil {
		g.masks = map[float64][]float32{}
	}
	table := g.masks[rate]
	for i := len(table); i < starts+cols; i++ {
		var factor float32
		if float64(scramble(0, i)>>11)/(1<<53) >= rate {
			factor = float32(1 / (1 - rate))
		}
		table = append(table, factor)
	}
	g.masks[rate], g.seed = table, scramble(g.seed, -2)
	return mask{table, uint64(starts), cols, g.seed}
}

func (m mask) row(i int) []float32 { return m.table[scramble(m.seed, i)&(m.starts-1):][:m.cols] }

// Dropout zeroes the given share of x in training, and scales up the rest. Otherwise it returns x.
func (g *Graph) Dropout(x *Tensor, rate float64) *Tensor {
	if !g.recording || rate == 0 {
		return x
	}
	return g.Apply(dropoutOp{g.newMask(rate, x.Cols)}, x.Rows, x.Cols, x)
}

type dropoutOp struct{ mask mask }

func (op dropoutOp) Forward(g *Graph, out *Tensor, in []*Tensor) {
	g.eachRow(out.Rows, func(i int) { kernel.Mul(out.Row(i), in[0].Row(i), op.mask.row(i)) })
}

func (op dropoutOp) Backward(g *Graph, grad *Tensor, _, grads []*Tensor) {
	op.Forward(g, grads[0], []*Tensor{grad})
}

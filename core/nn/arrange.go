package nn

import "catchword/core/nn/kernel"

// Concat sets tensors with the same number of rows side by side.
func (g *Graph) Concat(parts ...*Tensor) *Tensor {
	cols := 0
	for _, t := range parts {
		t.mustBe(parts[0].Rows, t.Cols)
		cols += t.Cols
	}
	return g.Apply(concatOp{}, parts[0].Rows, cols, parts...)
}

type concatOp struct{}

func (concatOp) Forward(g *Graph, out *Tensor, in []*Tensor) {
	g.eachRow(out.Rows, func(i int) {
		row := out.Row(i)
		for _, t := range in {
			row = row[copy(row, t.Row(i)):]
		}
	})
}

func (concatOp) Backward(g *Graph, grad *Tensor, in, grads []*Tensor) {
	g.eachRow(grad.Rows, func(i int) {
		row := grad.Row(i)
		for j, t := range grads {
			if t != nil {
				copy(t.Row(i), row)
			}
			row = row[in[j].Cols:]
		}
	})
}

// Columns picks some neighbouring columns of x.
func (g *Graph) Columns(x *Tensor, first, count int) *Tensor {
	return g.Apply(columnsOp(first), x.Rows, count, x)
}

type columnsOp int

func (op columnsOp) Forward(_ *Graph, out *Tensor, in []*Tensor) {
	for i := range out.Rows {
		copy(out.Row(i), in[0].Row(i)[op:int(op)+out.Cols])
	}
}

func (op columnsOp) Backward(_ *Graph, grad *Tensor, _, grads []*Tensor) {
	for i := range grad.Rows {
		copy(grads[0].Row(i)[op:], grad.Row(i))
	}
}

// Gather picks rows of x, in any order and any number of times. A negative row gives zeros.
func (g *Graph) Gather(x *Tensor, rows []int) *Tensor {
	return g.Apply(gatherOp(rows), len(rows), x.Cols, x)
}

// gatherOp writes the rows one after another, whatever the shape of its output.
type gatherOp []int

func (op gatherOp) Forward(g *Graph, out *Tensor, in []*Tensor) {
	out = &Tensor{Rows: len(op), Cols: in[0].Cols, Data: out.Data}
	g.eachRow(out.Rows, func(i int) {
		if op[i] < 0 {
			clear(out.Row(i))
		} else {
			copy(out.Row(i), in[0].Row(op[i]))
		}
	})
}

func (op gatherOp) Backward(_ *Graph, grad *Tensor, _, grads []*Tensor) {
	for i, row := range op {
		if row >= 0 {
			kernel.AddScaled(grads[0].Row(row), grad.Data[i*grads[0].Cols:], 1)
		}
	}
}

// Mean gives, for each list, the mean of those rows of x, or zeros if it is empty.
func (g *Graph) Mean(x *Tensor, lists [][]int) *Tensor {
	return g.Apply(meanOp(lists), len(lists), x.Cols, x)
}

type meanOp [][]int

func (op meanOp) Forward(g *Graph, out *Tensor, in []*Tensor) {
	g.eachRow(out.Rows, func(i int) {
		clear(out.Row(i))
		for _, row := range op[i] {
			kernel.AddScaled(out.Row(i), in[0].Row(row), 1/float32(len(op[i])))
		}
	})
}

func (op meanOp) Backward(_ *Graph, grad *Tensor, _, grads []*Tensor) {
	for i, list := range op {
		for _, row := range list {
			kernel.AddScaled(grads[0].Row(row), grad.Row(i), 1/float32(len(list)))
		}
	}
}

// Max gives, for each list, the largest value of each column in those rows of x, or zeros if it is empty.
func (g *Graph) Max(x *Tensor, lists [][]int) *Tensor {
	return g.Apply(maxOp(lists), len(lists), x.Cols, x)
}

type maxOp [][]int

func (op maxOp) Forward(g *Graph, out *Tensor, in []*Tensor) {
	g.eachRow(out.Rows, func(i int) {
		if len(op[i]) == 0 {
			clear(out.Row(i))
			return
		}
		copy(out.Row(i), in[0].Row(op[i][0]))
		for _, row := range op[i][1:] {
			kernel.Maximum(out.Row(i), in[0].Row(row))
		}
	})
}

// Backward credits the first of equal values.
func (op maxOp) Backward(_ *Graph, grad *Tensor, in, grads []*Tensor) {
	x, cols := in[0].Data, grad.Cols
	for i, list := range op {
		if len(list) == 0 {
			continue
		}
		for col, d := range grad.Row(i) {
			best := list[0]*cols + col
			for _, row := range list[1:] {
				if at := row*cols + col; x[at] > x[best] {
					best = at
				}
			}
			grads[0].Data[best] += d
		}
	}
}

// SoFar gives each row the sum of the earlier rows of its span. The spans must cover x.
func (g *Graph) SoFar(x *Tensor, spans []Span) *Tensor {
	return g.Apply(soFarOp(spans), x.Rows, x.Cols, x)
}

type soFarOp []Span

func (op soFarOp) Forward(_ *Graph, out *Tensor, in []*Tensor) {
	clear(out.Data)
	for _, s := range op {
		for i := s.Start + 1; i < s.End; i++ {
			copy(out.Row(i), out.Row(i-1))
			kernel.AddScaled(out.Row(i), in[0].Row(i-1), 1)
		}
	}
}

func (op soFarOp) Backward(_ *Graph, grad *Tensor, _, grads []*Tensor) {
	for _, s := range op {
		for i := s.End - 2; i >= s.Start; i-- {
			copy(grads[0].Row(i), grads[0].Row(i+1))
			kernel.AddScaled(grads[0].Row(i), grad.Row(i+1), 1)
		}
	}
}

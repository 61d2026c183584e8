package kernel

import "math"

// Int8 weights are stored in groups of 16 columns, and within a group four rows at a time, so that one
// cache line feeds one dot-product instruction of any of the instruction sets.
const (
	groupWidth = 16
	groupDepth = 4
)

// Int8Unit is the multiple of rows and of columns that int8 weights must have.
const Int8Unit = 64

// Int8Weights is the right factor of an int8 product, with a bias. For an input row stored as
// code*step + zero, output j is (Σ code*weight * step + Total[j]*zero) * Scale[j] + Bias[j].
type Int8Weights struct {
	Rows, Cols         int
	Codes              []byte
	Scale, Total, Bias []float32
}

func (w *Int8Weights) index(row, col int) int {
	return col/groupWidth*groupWidth*w.Rows + row/groupDepth*groupDepth*groupWidth + col%groupWidth*groupDepth + row%groupDepth
}

// Code is the weight at the given place, in units of its column's scale.
func (w *Int8Weights) Code(row, col int) int8 { return int8(w.Codes[w.index(row, col)]) }

// QuantizeWeights rounds each column of weights, which is stored by rows, to 255 levels.
func QuantizeWeights(weights View, bias []float32) Int8Weights {
	w := Int8Weights{
		Rows: weights.Rows, Cols: weights.Cols, Codes: Grow([]byte(nil), weights.Rows*weights.Cols),
		Scale: make([]float32, weights.Cols), Total: make([]float32, weights.Cols), Bias: bias,
	}
	for i := range w.Rows {
		for j, v := range weights.Row(i) {
			w.Scale[j] = max(w.Scale[j], v/math.MaxInt8, -v/math.MaxInt8)
		}
	}
	for i := range w.Rows {
		for j, v := range weights.Row(i) {
			if w.Scale[j] > 0 {
				code := int8(math.Round(float64(v / w.Scale[j])))
				w.Codes[w.index(i, j)] = byte(code)
				w.Total[j] += float32(code)
			}
		}
	}
	return w
}

// Int8Rows is the left factor of an int8 product. The zero value is ready for Reset.
type Int8Rows struct {
	rows, cols int
	codes      []byte
	ranges     []float32 // the step and the zero of each row
}

// Reset gives r a shape. Every row must then be set.
func (r *Int8Rows) Reset(rows, cols int) {
	if cols == 0 || cols%Int8Unit != 0 {
		panic("kernel: int8 rows have the wrong length")
	}
	r.rows, r.cols = rows, cols
	r.codes, r.ranges = Grow(r.codes, rows*cols), Grow(r.ranges, 2*rows)
}

// Set spreads the codes of row i evenly between the extremes of x.
func (r *Int8Rows) Set(i int, x []float32) {
	x = x[:r.cols]
	least, largest := active.extremes(x)
	// The floor keeps the rounding error of a nearly constant row from leaving the range of codes.
	step := max(largest-least, max(largest, -least)/256, 1e-20) / math.MaxUint8
	if active.largestPair > 0 {
		last := len(x) - vectorLength
		pair := max(active.largestSum(x[:last], x[1:]), active.largestSum(x[last-1:len(x)-1], x[last:]))
		// Each of the two codes may be rounded up by a half.
		step = max(step, (pair-2*least)/(active.largestPair-1))
	}
	zero := least - active.leastCode*step
	active.quantize(x, r.codes[i*r.cols:][:r.cols], 1/step, -zero/step)
	r.ranges[2*i], r.ranges[2*i+1] = step, zero
}

// MultiplyInt8 sets c = a·w + w.Bias.
func MultiplyInt8(c View, a *Int8Rows, w *Int8Weights) {
	c.check(a.rows, w.Cols)
	if c.Transposed || a.cols != w.Rows || w.Cols%Int8Unit != 0 {
		panic("kernel: an int8 matrix has the wrong shape")
	}
	for col := 0; col < w.Cols && a.rows > 0; col += active.int8Width {
		end := col + active.int8Width
		active.panelInt8(c.Data[col:], a.ranges, w.Scale[col:end], w.Total[col:end], w.Bias[col:end],
			a.codes, w.Codes[col*w.Rows:end*w.Rows], c.Step, a.rows, w.Rows)
	}
}

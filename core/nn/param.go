package nn

import (
	"math/rand/v2"

	"catchword/core/nn/kernel"
	"catchword/core/nn/section"
)

const paramsKind = "catchword parameters 1"

// A Param is a matrix that training changes.
type Param struct {
	Tensor
	Name string
	// Decayed is how many of the first values are subject to weight decay. Biases and norms come after them.
	Decayed int
	// Frozen keeps training from computing a gradient for it.
	Frozen bool

	packed *kernel.Packed
}

// NewParam returns zeros, none of them subject to decay. The name identifies it in files.
func NewParam(name string, rows, cols int) *Param {
	p := &Param{Rows: rows, Cols: cols, Data: kernel.Grow([]float32(nil), rows*cols), Name: name}
	p.param = p
	return p
}

// Use is the parameter as an input of ops.
func (p *Param) Use() *Tensor { return &p.Tensor }

// Randomize draws the first n values evenly from between -bound and bound.
func (p *Param) Randomize(r *rand.Rand, n int, bound float64) {
	for i := range p.Data[:n] {
		p.Data[i] = float32((2*r.Float64() - 1) * bound)
	}
}

// MarshalParams returns a file of the parameters' names and exact values.
func MarshalParams(params []*Param) []byte {
	file := section.New(paramsKind)
	for _, p := range params {
		file = section.Append(section.Append(file, []byte(p.Name)), p.Data)
	}
	return file
}

// UnmarshalParams sets parameters of the same names, sizes and order from a file. On failure it sets none.
func UnmarshalParams(file []byte, params []*Param) error {
	r := section.Open(file, paramsKind)
	values := make([][]float32, len(params))
	for i, p := range params {
		r.Require(string(section.Next[byte](r)) == p.Name)
		values[i] = section.Exactly[float32](r, len(p.Data))
	}
	if err := r.Close(); err != nil {
		return err
	}
	for i, p := range params {
		copy(p.Data, values[i])
	}
	return nil
}

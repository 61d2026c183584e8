package nn

import (
	"math"
	"math/rand/v2"
)

// A Convolution is a bank of filters that slide along sequences.
type Convolution struct {
	Filters       *Param
	Width, Stride int
}

// NewConvolution returns filters over so many rows at a time, drawn from r as in NewDense.
func NewConvolution(name string, inputs, filters, width, stride int, r *rand.Rand) Convolution {
	return Convolution{NewDense(name, width*inputs, filters, r), width, stride}
}

// Convolve gives a row for each place of the filters, and the spans of those rows. A sequence is
// filled up with zeros to a whole last window, so that each row counts and none is too short.
func (g *Graph) Convolve(c Convolution, x *Tensor, spans []Span) (*Tensor, []Span) {
	windows, places := slide(spans, c.Width, c.Stride)
	rows := make([]int, 0, len(windows)*c.Width)
	for _, window := range windows {
		rows = append(rows, window.Rows()...)
		for range c.Width - window.Len() {
			rows = append(rows, -1)
		}
	}
	return g.Dense(c.Filters, g.Apply(gatherOp(rows), len(windows), c.Width*x.Cols, x)), places
}

// Pool gives the maximum of every so many rows of each sequence, and the spans of the results.
func (g *Graph) Pool(x *Tensor, spans []Span, size int) (*Tensor, []Span) {
	windows, places := slide(spans, size, size)
	return g.Max(x, Lists(windows)), places
}

// slide returns windows that cover each span, and which of them belong to each.
func slide(spans []Span, width, stride int) (windows, places []Span) {
	for _, s := range spans {
		first := len(windows)
		for start, end := s.Start, math.MinInt; end < s.End; start += stride {
			end = min(start+width, s.End)
			windows = append(windows, Span{start, end})
		}
		places = append(places, Span{first, len(windows)})
	}
	return windows, places
}

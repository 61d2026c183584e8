package nn

import (
	"context"
	"fmt"
	"sync"

	"catchword/core/nn/kernel"
	"catchword/core/nn/section"
)

const (
	stackKind = "catchword int8 layers 1"
	// Short sequences are packed up to batchRows pieces, and go through the feed-forward network
	// feedRows at a time. Both keep the work in the second-level cache.
	batchRows = 256
	feedRows  = 60
)

// A Shape gives the sizes of a transformer layer.
type Shape struct{ Width, Hidden, Heads int }

// The four products of a layer, in the order that they run.
const (
	QueryKeyValue = iota
	AttentionOutput
	Expand
	Contract
	products
)

// sizes gives the rows and columns of a product's weights.
func (s Shape) sizes(product int) (rows, cols int) {
	size := [products][2]int{{s.Width, 3 * s.Width}, {s.Width, s.Width}, {s.Width, s.Hidden}, {s.Hidden, s.Width}}[product]
	return size[0], size[1]
}

// A Norm is the parameters of a layer normalisation.
type Norm struct{ Gain, Bias []float32 }

// A Layer is a post-norm transformer layer with int8 weights.
type Layer struct {
	Products [products]kernel.Int8Weights
	Norms    [2]Norm // after attention, and after the feed-forward network
}

// A Stack is the Encoder that runs on the CPU, in int8, on the calling goroutine.
type Stack struct {
	Shape      Shape
	Embeddings *Embeddings
	Layers     []Layer
}

// Marshal returns the file of the layers, without the embeddings.
func (s *Stack) Marshal() []byte {
	file := section.Append(section.New(stackKind),
		[]int32{int32(s.Shape.Width), int32(s.Shape.Hidden), int32(s.Shape.Heads), int32(len(s.Layers))})
	for _, layer := range s.Layers {
		for _, w := range layer.Products {
			file = section.Append(file, w.Codes)
			for _, values := range [][]float32{w.Scale, w.Total, w.Bias} {
				file = section.Append(file, values)
			}
		}
		for _, n := range layer.Norms {
			file = section.Append(section.Append(file, n.Gain), n.Bias)
		}
	}
	return file
}

// ParseStack opens a file that Marshal made, without copying it.
func ParseStack(file []byte, embeddings *Embeddings) (*Stack, error) {
	r := section.Open(file, stackKind)
	header := section.Exactly[int32](r, 4)
	if header == nil {
		return nil, r.Close()
	}
	shape := Shape{int(header[0]), int(header[1]), int(header[2])}
	s := &Stack{Shape: shape, Embeddings: embeddings}
	sound := shape.Width == embeddings.Width() && shape.Heads > 0 && shape.Width%shape.Heads == 0 &&
		shape.Hidden > 0 && shape.Width%kernel.Int8Unit == 0 && shape.Hidden%kernel.Int8Unit == 0
	for r.Require(sound) && len(s.Layers) < int(header[3]) {
		var layer Layer
		floats := func(n int) []float32 { return section.Exactly[float32](r, n) }
		for i := range layer.Products {
			rows, cols := shape.sizes(i)
			layer.Products[i] = kernel.Int8Weights{
				Rows: rows, Cols: cols, Codes: section.Exactly[byte](r, rows*cols),
				Scale: floats(cols), Total: floats(cols), Bias: floats(cols),
			}
		}
		for i := range layer.Norms {
			layer.Norms[i] = Norm{floats(shape.Width), floats(shape.Width)}
		}
		s.Layers = append(s.Layers, layer)
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	return s, nil
}

// Check reports arguments that Encode cannot take.
func (s *Stack) Check(out []float32, sequences [][]int32) error {
	if want := Rows(sequences) * s.Shape.Width; len(out) != want {
		return fmt.Errorf("the encoder's output needs %d values, not %d", want, len(out))
	}
	return s.Embeddings.Check(sequences)
}

type stackMemory struct {
	codes                kernel.Int8Rows
	qkv, mixed, expanded []float32
}

var stackMemories = sync.Pool{New: func() any { return new(stackMemory) }}

// Encode implements Encoder. A sequence's vectors are the same to the bit in any batch.
func (s *Stack) Encode(ctx context.Context, out []float32, sequences [][]int32) error {
	if err := s.Check(out, sequences); err != nil {
		return err
	}
	m := stackMemories.Get().(*stackMemory)
	defer stackMemories.Put(m)
	for len(sequences) > 0 {
		if err := ctx.Err(); err != nil {
			return err
		}
		batch := sequences[:Leading(sequences, batchRows)]
		x := kernel.Dense(out, Rows(batch), s.Shape.Width)
		s.Embeddings.Embed(x.Data, batch)
		for i := range s.Layers {
			m.feed(&s.Layers[i], s.Shape, x, m.mix(&s.Layers[i], s.Shape, x, batch))
		}
		out, sequences = out[len(x.Data):], sequences[len(batch):]
	}
	return nil
}

// mix is a layer's attention.
func (m *stackMemory) mix(layer *Layer, shape Shape, x kernel.View, sequences [][]int32) kernel.View {
	qkv, mixed := padded(&m.qkv, x.Rows, 3*shape.Width), padded(&m.mixed, x.Rows, shape.Width)
	m.multiply(qkv, x, &layer.Products[QueryKeyValue])
	attend(mixed, qkv, shape, sequences, Mode{})
	return mixed
}

// feed is the rest of a layer, in which rows know nothing of each other.
func (m *stackMemory) feed(layer *Layer, shape Shape, x, mixed kernel.View) {
	for first := 0; first < x.Rows; first += feedRows {
		rows, change := x.RowRange(first, feedRows), mixed.RowRange(first, feedRows)
		m.multiply(change, change, &layer.Products[AttentionOutput])
		addNorm(rows, change, layer.Norms[0])
		expanded := padded(&m.expanded, rows.Rows, shape.Hidden)
		m.multiply(expanded, rows, &layer.Products[Expand])
		for i := range expanded.Rows {
			kernel.GELU(expanded.Row(i), expanded.Row(i))
		}
		m.multiply(change, expanded, &layer.Products[Contract])
		addNorm(rows, change, layer.Norms[1])
	}
}

func (m *stackMemory) multiply(out, x kernel.View, w *kernel.Int8Weights) {
	m.codes.Reset(x.Rows, x.Cols)
	for i := range x.Rows {
		m.codes.Set(i, x.Row(i))
	}
	kernel.MultiplyInt8(out, &m.codes, w)
}

func addNorm(x, change kernel.View, norm Norm) {
	for i := range x.Rows {
		row := x.Row(i)
		kernel.AddScaled(row, change.Row(i), 1)
		kernel.LayerNorm(row, row, norm.Gain, norm.Bias)
	}
}

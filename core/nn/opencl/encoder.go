package opencl

import (
	_ "embed" // for Source
	"fmt"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
)

//go:embed encoder.cl
var encoderSource string

// Source is the text of the encoder's kernels.
func Source() string { return tileSource + encoderSource }

// BatchRows is the most pieces on the device at once. It fills a large GPU and takes about 75 MB.
const BatchRows = 8192

const (
	rowThreads = 64
	// headUnit is the multiple of head sizes that the attention kernel's threads can share out.
	headUnit = 16
	jobSize  = 4
)

// What a product does with its result.
const (
	endStore int32 = iota
	endGELU
	endAdd
)

type product struct {
	codes, scale, bias handle
	rows, cols         int
}

type norm struct{ gain, bias handle }

type layer struct {
	products []product
	norms    []norm
}

// A tierStart says where a tier lies in the buffers that hold all tiers.
type tierStart struct{ rows, levels int }

// An Encoder is a stack whose weights are on a device. It is not safe for concurrent use,
// and after a failure of the device it only fails.
type Encoder struct {
	*session
	stack *nn.Stack

	embed, layerNorm, product, attend handle // kernels

	embedding []handle // the constant arguments of embed
	tiers     []tierStart
	firstNorm norm
	layers    []layer

	jobs, x, mixed, wide handle
}

// Load compiles the kernels for the device and copies the stack to it.
func (d Device) Load(stack *nn.Stack) (*Encoder, error) {
	shape := stack.Shape
	head := shape.Width / shape.Heads
	if head%headUnit != 0 {
		return nil, fmt.Errorf("the kernels do not take heads of size %d", head)
	}
	s := newSession(d, Source(), fmt.Sprintf(
		"-DWIDTH=%d -DHEAD=%d -DROW_THREADS=%d -DEND_GELU=%d -DEND_ADD=%d -DEPSILON=%ef",
		shape.Width, head, rowThreads, endGELU, endAdd, kernel.NormEpsilon))
	e := &Encoder{
		session: s, stack: stack,
		embed: s.kernel("embed"), layerNorm: s.kernel("layerNorm"), product: s.kernel("product"), attend: s.kernel("attend"),
		jobs: s.allocate(BatchRows * jobSize), x: s.allocate(BatchRows * shape.Width), mixed: s.allocate(BatchRows * shape.Width),
		wide: s.allocate(BatchRows * max(shape.Hidden, 3*shape.Width)),
	}
	e.uploadEmbeddings(stack.Embeddings)
	for _, from := range stack.Layers {
		var to layer
		for _, w := range from.Products {
			to.products = append(to.products, product{upload(s, w.Codes), upload(s, w.Scale), upload(s, w.Bias), w.Rows, w.Cols})
		}
		for _, n := range from.Norms {
			to.norms = append(to.norms, norm{upload(s, n.Gain), upload(s, n.Bias)})
		}
		e.layers = append(e.layers, to)
	}
	if s.err != nil {
		return nil, s.err
	}
	return e, nil
}

func (e *Encoder) uploadEmbeddings(from *nn.Embeddings) {
	var table []byte
	var levels []float32
	for _, tier := range from.Tiers {
		e.tiers = append(e.tiers, tierStart{len(table), len(levels)})
		table, levels = append(table, tier.Rows...), append(levels, tier.Levels...)
	}
	s := e.session
	e.embedding = []handle{upload(s, table), upload(s, levels), upload(s, from.Spread), upload(s, from.Mean), upload(s, from.Positions)}
	e.firstNorm = norm{upload(s, from.Gain), upload(s, from.Bias)}
}

// Encode does what nn.Encoder's does, but cannot be interrupted.
func (e *Encoder) Encode(out []float32, sequences [][]int32) error {
	if err := e.stack.Check(out, sequences); err != nil {
		return err
	}
	for len(out) > 0 {
		batch := sequences[:nn.Leading(sequences, BatchRows)]
		size := nn.Rows(batch) * e.stack.Shape.Width
		e.forward(batch)
		e.read(out[:size], e.x, 0)
		out, sequences = out[size:], sequences[len(batch):]
	}
	return e.err
}

// describe lists the jobs of the embedding kernel and those of the attention kernel.
func (e *Encoder) describe(batch [][]int32) (pieces, queries []int32) {
	embeddings := e.stack.Embeddings
	for _, sequence := range batch {
		for first := 0; first < len(sequence); first += tile {
			queries = append(queries, int32(len(pieces)/jobSize), int32(len(sequence)), int32(first), 0)
		}
		for position, id := range sequence {
			tier, offset := embeddings.Locate(id)
			start := e.tiers[tier]
			pieces = append(pieces, int32(start.rows+offset), int32(start.levels), int32(embeddings.Tiers[tier].Bits), int32(position))
		}
	}
	return pieces, queries
}

func (e *Encoder) forward(batch [][]int32) {
	pieces, queries := e.describe(batch)
	rows := len(pieces) / jobSize
	eachRow := grid{rowThreads, rows, 1}
	normalise := func(n norm) { e.run(e.layerNorm, eachRow, []handle{e.x, n.gain, n.bias}) }
	multiply := func(out, in handle, p product, ending int32) {
		e.run(e.product, tiles(rows, p.cols), []handle{out, in, p.codes, p.scale, p.bias}, int32(p.rows), int32(p.cols), ending)
	}
	write(e.session, e.jobs, pieces)
	e.run(e.embed, eachRow, append([]handle{e.x, e.jobs}, e.embedding...))
	normalise(e.firstNorm)
	write(e.session, e.jobs, queries)
	for _, l := range e.layers {
		multiply(e.wide, e.x, l.products[nn.QueryKeyValue], endStore)
		e.run(e.attend, grid{tile, len(queries) / jobSize, e.stack.Shape.Heads}, []handle{e.mixed, e.wide, e.jobs})
		multiply(e.x, e.mixed, l.products[nn.AttentionOutput], endAdd)
		normalise(l.norms[0])
		multiply(e.wide, e.x, l.products[nn.Expand], endGELU)
		multiply(e.x, e.wide, l.products[nn.Contract], endAdd)
		normalise(l.norms[1])
	}
}

package kernel

import "sync"

// A Precision says how a product may round its factors. Sums are always in float32.
type Precision int

const (
	// Float32 keeps the factors as they are.
	Float32 Precision = iota
	// BFloat16 rounds them to 8 significant bits where the CPU then multiplies faster.
	BFloat16
)

// A block of the left factor stays in the second-level cache while every panel of the right passes over it.
const (
	blockRows  = 192
	blockDepth = 384
)

var zeros [blockRows]float32

// Packed is the right factor of a product, arranged for the kernels: in blocks of depth, each cut into
// panels of columns. The zero value is ready for Pack, and packing again reuses its memory.
type Packed struct {
	data       []float32
	rows, cols int
	fold       int // rows of the factor in each packed row: 2 for bfloat16
}

type scratch struct{ factor, edge []float32 }

var (
	scratches = sync.Pool{New: func() any { return new(scratch) }}
	packeds   = sync.Pool{New: func() any { return new(Packed) }}
)

func ceilDiv(a, b int) int { return (a + b - 1) / b }

// RoundUp is the least multiple of unit that is not below n.
func RoundUp(n, unit int) int { return ceilDiv(n, unit) * unit }

// Pack arranges b for Multiply.
func (p *Packed) Pack(b View, precision Precision) {
	p.reset(b, precision)
	p.packColumns(b, 0, b.Cols)
}

// Borrow is Pack into memory that is shared between uses. Return it afterwards.
func Borrow(b View, precision Precision) *Packed {
	p := packeds.Get().(*Packed)
	p.Pack(b, precision)
	return p
}

// Return gives back what Borrow lent.
func (p *Packed) Return() { packeds.Put(p) }

func (p *Packed) reset(b View, precision Precision) {
	b.check(b.Rows, b.Cols)
	p.rows, p.cols, p.fold = b.Rows, b.Cols, 1
	if precision == BFloat16 && active.panelBF16 != nil {
		p.fold = 2
	}
	p.data = Grow(p.data, ceilDiv(b.Rows, p.fold)*RoundUp(b.Cols, active.width))
}

// panel is the packed form of the block that starts at the factor's given row and column.
func (p *Packed) panel(row, col int) View {
	depth := min(blockDepth, ceilDiv(p.rows-row, p.fold))
	return Dense(p.data[row/p.fold*RoundUp(p.cols, active.width)+col*depth:], depth, active.width)
}

func (p *Packed) packColumns(b View, first, end int) {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	for row := 0; row < b.Rows; row += blockDepth * p.fold {
		for col := first; col < end; col += active.width {
			from, to := b.Block(row, col, blockDepth*p.fold, active.width), p.panel(row, col)
			if from.Cols < to.Cols {
				clear(to.Data)
			}
			switch {
			case p.fold == 1:
				copyView(to, from)
			case from.Transposed:
				copyView(to, s.paired(from))
			default:
				pairRows(to, from)
			}
		}
	}
}

// matrix lends a matrix whose lines are an odd number of cache lines apart, so that they spread over the cache.
func (s *scratch) matrix(rows, cols int, transposed bool) View {
	if transposed {
		return s.matrix(cols, rows, false).T()
	}
	step := (ceilDiv(cols, vectorLength) | 1) * vectorLength
	s.factor = Grow(s.factor, rows*step)
	return View{Data: s.factor, Rows: rows, Cols: cols, Step: step}
}

func (s *scratch) paired(v View) View {
	to := s.matrix(ceilDiv(v.Rows, 2), v.Cols, v.Transposed)
	pairRows(to, v)
	return to
}

// left readies a block of the left factor, which the kernels mostly read where it lies.
func (s *scratch) left(a View, fold int) (View, floatPanel) {
	if fold == 2 {
		return s.paired(a.T()).T(), active.panelBF16
	}
	if a.Transposed && a.Step%(2*vectorLength) == 0 {
		to := s.matrix(a.Rows, a.Cols, true)
		copyView(to.T(), a.T())
		return to, active.panel
	}
	return a, active.panel
}

// Multiply sets c = start + a·b. Start may be c itself, a repeated bias, or the zero View for none.
// Neither it nor c may be transposed.
func Multiply(c, start, a View, b *Packed) {
	a.check(c.Rows, b.rows)
	c.check(a.Rows, b.cols)
	if start.Data != nil {
		start.check(c.Rows, c.Cols)
	}
	if c.Transposed || start.Transposed {
		panic("kernel: a product cannot be stored transposed")
	}
	if b.rows == 0 {
		fill(c, start)
		return
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	for row := 0; row < c.Rows; row += blockRows {
		to, from := c.RowRange(row, blockRows), start.RowRange(row, blockRows)
		for k := 0; k < b.rows; k += blockDepth * b.fold {
			s.multiplyBlock(to, from, a.Block(row, k, blockRows, blockDepth*b.fold), b, k)
			from = to
		}
	}
}

func fill(c, start View) {
	if start.Data != nil {
		copyView(c, start)
		return
	}
	for i := range c.Rows {
		clear(c.Row(i))
	}
}

func (s *scratch) multiplyBlock(c, start, a View, b *Packed, k int) {
	a, panel := s.left(a, b.fold)
	aStep, depthStep := a.steps()
	width := active.width
	for col := 0; col < c.Cols; col += width {
		from, weights := zeros[:], b.panel(k, col).Data
		if start.Data != nil {
			from = start.Data[col:]
		}
		if col+width <= c.Cols {
			panel(c.Data[col:], from, a.Data, weights, c.Step, start.Step, aStep, depthStep, a.Rows, a.Cols)
			continue
		}
		// The last panel is narrower than the kernel writes.
		s.edge = Grow(s.edge, c.Rows*width)
		edge, startStep := Dense(s.edge, c.Rows, width).ColRange(0, c.Cols-col), 0
		if start.Data != nil {
			copyView(edge, start.ColRange(col, width))
			from, startStep = s.edge, width
		}
		panel(s.edge, from, a.Data, weights, width, startStep, aStep, depthStep, a.Rows, a.Cols)
		copyView(c.ColRange(col, width), edge)
	}
}

// Gemm is Multiply for a right factor that is used once, on up to the given number of threads.
func Gemm(c, start, a, b View, precision Precision, threads int) {
	p := packeds.Get().(*Packed)
	defer packeds.Put(p)
	if threads <= 1 {
		p.Pack(b, precision)
		Multiply(c, start, a, p)
		return
	}
	p.reset(b, precision)
	Parallel(threads, b.Cols, 4*active.width, func(first, end int) { p.packColumns(b, first, end) })
	Parallel(threads, c.Rows, blockRows, func(first, end int) {
		rows := end - first
		Multiply(c.RowRange(first, rows), start.RowRange(first, rows), a.RowRange(first, rows), p)
	})
}

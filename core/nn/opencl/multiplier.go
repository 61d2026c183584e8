package opencl

import (
	_ "embed" // for the kernel
	"fmt"

	"catchword/core/nn/kernel"
)

//go:embed multiplier.cl
var multiplierSource string

// A Product describes c = a·b, where the three matrices lie one after another with no gaps.
type Product struct {
	Rows, Cols, Depth int
	// A factor that is transposed is stored by columns.
	TransposedA, TransposedB bool
}

// Size counts the values of all three matrices.
func (p Product) Size() int { return (p.Rows+p.Cols)*p.Depth + p.Rows*p.Cols }

// Views finds the matrices in their memory.
func (p Product) Views(memory []float32) (c, a, b kernel.View) {
	take := func(rows, cols int, transposed bool) kernel.View {
		data := memory
		if memory = memory[rows*cols:]; transposed {
			return kernel.Dense(data, cols, rows).T()
		}
		return kernel.Dense(data, rows, cols)
	}
	a, b = take(p.Rows, p.Depth, p.TransposedA), take(p.Depth, p.Cols, p.TransposedB)
	return take(p.Rows, p.Cols, false), a, b
}

// A Multiplier computes float32 products on a device. It is not safe for concurrent use,
// and after a failure of the device it only fails.
type Multiplier struct {
	*session
	memory           []float32
	multiply, buffer handle
}

// NewMultiplier compiles the kernel for the device, for products that lie at the start of memory.
func (d Device) NewMultiplier(memory []float32) (*Multiplier, error) {
	s := newSession(d, tileSource+multiplierSource, "")
	m := &Multiplier{s, memory, s.kernel("multiply"), s.allocate(len(memory))}
	if s.err != nil {
		return nil, s.err
	}
	return m, nil
}

// Multiply sets c in the memory.
func (m *Multiplier) Multiply(p Product) error {
	if min(p.Rows, p.Cols, p.Depth) < 1 || p.Size() > len(m.memory) {
		return fmt.Errorf("the product %+v does not fit the device", p)
	}
	factors, bit := p.Size()-p.Rows*p.Cols, map[bool]int32{true: 1}
	write(m.session, m.buffer, m.memory[:factors])
	m.run(m.multiply, tiles(p.Rows, p.Cols), []handle{m.buffer},
		int32(p.Rows), int32(p.Cols), int32(p.Depth), bit[!p.TransposedA], bit[p.TransposedB])
	m.read(m.memory[factors:p.Size()], m.buffer, factors)
	return m.err
}

package device

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"catchword/core/nn/kernel"
	"catchword/core/nn/section"
	"catchword/core/worker"
)

const (
	// A device's error may be this share of the product of the factors' norms. That is above
	// float32's rounding, and about what the CPU's own products lose in bfloat16, or less.
	tolerance = 2e-5
	// Outside these norms, the check itself would overflow or underflow.
	leastNorm, largestNorm = 1e-12, 1e12
)

// A bridge takes products to a device, through memory that it shares with the driver.
type bridge struct {
	name   string
	driver driver
	memory *worker.Memory
	random *rand.Rand
}

// openBridge returns one only if the device gets a sample right. It has room for so many values.
func openBridge(ctx context.Context, d driver, index int, name string, room int) (*bridge, error) {
	memory, err := worker.NewMemory(4 * room)
	if err != nil {
		return nil, fmt.Errorf("sharing memory with the driver: %w", err)
	}
	b := &bridge{name, d, memory, rand.New(rand.NewPCG(1, 1))}
	if err = d.attach(ctx, index, memory); err == nil {
		err = b.sample(ctx)
	}
	if err != nil {
		b.close()
		return nil, err
	}
	return b, nil
}

// sample multiplies factors that are stored each way, and end inside the kernel's tiles.
func (b *bridge) sample(ctx context.Context) error {
	const rows, depth = 67, 37
	x, c := kernel.Dense(b.noise(rows*depth), rows, depth), make([]float32, rows*rows)
	if err := b.multiply(ctx, product{c: kernel.Dense(c, rows, rows), a: x, b: x.T()}); err != nil {
		return err
	}
	return b.multiply(ctx, product{c: kernel.Dense(c, depth, depth), a: x.T(), b: x})
}

func (b *bridge) close() {
	b.driver.stop()
	b.memory.Close()
}

func (b *bridge) fits(p product) bool { return 4*p.layout().Size() <= len(b.memory.Data) }

// multiply does a product that fits. If it fails, it has changed nothing.
func (b *bridge) multiply(ctx context.Context, p product) error {
	result, left, right := p.layout().Views(section.View[float32](b.memory.Data))
	normA, normB := stage(left, p.a), stage(right, p.b)
	if checkable := min(normA, normB) > leastNorm && max(normA, normB) < largestNorm; !checkable {
		p.onCPU()
		return nil
	}
	if err := b.driver.multiply(ctx, p.layout()); err != nil {
		return err
	}
	// Freivalds's check (1977) reads each matrix once: (a·b)·x = a·(b·x) for a random x.
	x, squares := b.noise(result.Cols), 0.0
	want := times(p.a, times(p.b, x))
	for i, got := range times(result, x) {
		off := float64(got - want[i])
		squares += off * off
	}
	if agrees := math.Sqrt(squares) <= tolerance*normA*normB; !agrees {
		return errors.New("its product differs from the CPU's")
	}
	p.finish(result)
	return nil
}

// noise keeps away from zero, which would hide a column from the check.
func (b *bridge) noise(n int) []float32 {
	values := make([]float32, n)
	for i := range values {
		u := 2*b.random.Float64() - 1
		values[i] = float32(u + math.Copysign(0.5, u))
	}
	return values
}

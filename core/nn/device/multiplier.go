package device

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"catchword/core/nn/kernel"
	"catchword/core/nn/opencl"
)

const (
	// leastProduct is the multiplications below which a core is done before a device could answer.
	leastProduct = 1 << 24
	// productRoom is the values that go to a device at once, 32 MB. A larger product goes in parts.
	productRoom = 1 << 23
	// leastTraining is how long the CPU works on large products before Auto looks for a GPU.
	leastTraining = 2 * time.Second
)

// A Multiplier is the nn.Multiplier of one run of training. It sends large products to a device and
// checks each result. The CPU does the rest, and everything once the device has failed.
// It is safe for concurrent use: a caller that finds it busy uses the CPU.
type Multiplier struct {
	ctx     context.Context
	cancel  context.CancelFunc
	options Options
	driver  driver
	room    int

	opening sync.WaitGroup
	bridge  atomic.Pointer[bridge] // nil while no device is in use

	mu    sync.Mutex
	wait  time.Duration // that is left of leastTraining
	races map[class]*race
}

// NewMultiplier starts a device at once only if the choice is GPU, and fails if that cannot be met.
// After the end of ctx the CPU does the work. The caller closes it.
func NewMultiplier(ctx context.Context, options Options) (*Multiplier, error) {
	return newMultiplier(ctx, options, newWorkerDriver(), productRoom)
}

func newMultiplier(ctx context.Context, options Options, d driver, room int) (*Multiplier, error) {
	m := &Multiplier{options: options, driver: d, room: room, races: map[class]*race{}}
	m.ctx, m.cancel = context.WithCancel(ctx)
	err := options.Choice.check()
	if options.Choice == GPU {
		err = options.Choice.unmet(ctx, m.open())
	} else if options.Choice != CPU {
		m.wait = leastTraining
	}
	if err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

func (m *Multiplier) open() error {
	var b *bridge
	name, err := search(m.ctx, m.driver, m.options.Choice, func(index int, info opencl.Info) (err error) {
		b, err = openBridge(m.ctx, m.driver, index, info.Name, m.room)
		return err
	})
	if err != nil {
		return err
	}
	if m.options.OnTraining != nil {
		m.options.OnTraining(name)
	}
	m.bridge.Store(b)
	return nil
}

// Multiply implements nn.Multiplier.
func (m *Multiplier) Multiply(c, start, a, b kernel.View, precision kernel.Precision, threads int) {
	p := product{c, start, a, b, precision, threads}
	if p.work() < leastProduct || !m.mu.TryLock() {
		p.onCPU()
		return
	}
	defer m.mu.Unlock()
	switch {
	case m.bridge.Load() == nil:
		m.bide(p)
	case m.options.Choice == GPU:
		m.onDevice(p)
	default:
		m.onFasterSide(p)
	}
}

// bide uses the CPU. Once the run has proved long, it looks for a GPU without waiting for it.
func (m *Multiplier) bide(p product) {
	began := time.Now()
	if p.onCPU(); m.wait <= 0 {
		return
	}
	if m.wait -= time.Since(began); m.wait <= 0 {
		m.opening.Go(func() { _ = m.open() }) // To Auto, having no GPU is no failure.
	}
}

func (m *Multiplier) onFasterSide(p product) {
	class := classOf(p)
	if m.races[class] == nil {
		m.races[class] = new(race)
	}
	side, began := m.races[class].next(), time.Now()
	if side == deviceSide {
		m.onDevice(p)
	} else {
		p.onCPU()
	}
	m.races[class].record(side, p.work(), time.Since(began).Seconds())
}

func (m *Multiplier) onDevice(p product) {
	switch b := m.bridge.Load(); {
	case b == nil:
		p.onCPU()
	case !b.fits(p):
		first, second := p.halves()
		m.onDevice(first)
		m.onDevice(second)
	default:
		if err := b.multiply(m.ctx, p); err != nil {
			m.bridge.Swap(nil).close()
			if m.ctx.Err() == nil {
				m.options.failed(tookOver(b.name, err))
			}
			p.onCPU()
		}
	}
}

// Close stops the worker. Later products are the CPU's.
func (m *Multiplier) Close() {
	m.cancel()
	m.mu.Lock()
	defer m.mu.Unlock()
	m.opening.Wait()
	if b := m.bridge.Swap(nil); b != nil {
		b.close()
	}
}

package device

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"catchword/core/nn/kernel"
	"catchword/core/nn/opencl"
	"catchword/core/nn/section"
	"catchword/core/worker"
)

func (d *double) attach(_ context.Context, _ int, memory *worker.Memory) error {
	d.loads++
	d.memory = section.View[float32](memory.Data)
	return nil
}

func (d *double) multiply(ctx context.Context, p opencl.Product) error {
	d.batches.Add(1)
	c, a, b := p.Views(d.memory)
	if kernel.Gemm(c, kernel.View{}, a, b, kernel.Float32, 1); d.spoil != nil {
		return d.spoil(c.Data)
	}
	return ctx.Err()
}

// multiplierOn collects the failures in use.
func multiplierOn(t testing.TB, choice Choice, d driver, room int) (*Multiplier, *[]error) {
	failures := new([]error)
	m, err := newMultiplier(t.Context(), Options{Choice: choice, OnFailure: func(err error) { *failures = append(*failures, err) }}, d, room)
	skipWithoutOpenCL(t, err)
	t.Cleanup(m.Close)
	return m, failures
}

// randomProduct has gaps between its lines, factors that are stored either way, and any kind of start.
func randomProduct(r *rand.Rand, rows, cols, depth int) product {
	matrix := func(rows, cols int) kernel.View {
		data := make([]float32, rows*(cols+3))
		for i := range data {
			data[i] = r.Float32() - 0.4
		}
		return kernel.Dense(data, rows, cols+3).ColRange(1, cols)
	}
	factor := func(rows, cols int) kernel.View {
		if r.IntN(2) == 0 {
			return matrix(cols, rows).T()
		}
		return matrix(rows, cols)
	}
	p := product{c: matrix(rows, cols), a: factor(rows, depth), b: factor(depth, cols), threads: 1}
	p.start = []kernel.View{{}, p.c, matrix(rows, cols), kernel.Repeat(matrix(1, cols).Row(0), rows)}[r.IntN(4)]
	return p
}

func largeProduct(seed uint64) product {
	return randomProduct(rand.New(rand.NewPCG(seed, 1)), 260, 270, 280)
}

func (m *Multiplier) offer(p product) { m.Multiply(p.c, p.start, p.a, p.b, p.precision, p.threads) }

// mustMatchCPU also sees whether the gaps of c were left alone.
func mustMatchCPU(t *testing.T, p product, multiply func(product)) {
	t.Helper()
	want := p
	want.c.Data = slices.Clone(p.c.Data)
	want.onCPU()
	multiply(p)
	for i, v := range want.c.Data {
		if got := p.c.Data[i]; !(math.Abs(float64(got-v)) <= 1e-3) {
			t.Fatalf("%+v: value %d is %g, want %g", p.layout(), i, got, v)
		}
	}
}

func TestOpenCLMultipliesAnyShapeWholeOrInParts(t *testing.T) {
	m, failures := multiplierOn(t, GPU, newWorkerDriver(), 20_000)
	r := rand.New(rand.NewPCG(1, 2))
	side := func() int { return []int{1, 15, 16, 17, 63, 64, 65, 130, 301}[r.IntN(9)] }
	for range 200 {
		mustMatchCPU(t, randomProduct(r, side(), side(), side()), m.onDevice)
	}
	if len(*failures) > 0 {
		t.Error(*failures)
	}
}

func TestAWrongProductNeverReachesTraining(t *testing.T) {
	for name, spoil := range map[string]func([]float32) error{
		"one value":    func(c []float32) error { c[len(c)/2] += 3; return nil },
		"not a number": func(c []float32) error { c[0] = float32(math.NaN()); return nil },
		"zeros":        func(c []float32) error { clear(c); return nil },
		"a little":     func(c []float32) error { kernel.Affine(c, c, 1.002, 0); return nil },
		"a crash":      func([]float32) error { return worker.ErrCrashed },
	} {
		for _, room := range []int{300_000, 100_000} {
			driver := new(double)
			m, failures := multiplierOn(t, GPU, driver, room)
			driver.batches.Store(0)
			driver.spoil = spoil
			for seed := range uint64(2) {
				mustMatchCPU(t, largeProduct(seed), m.offer)
			}
			if len(*failures) != 1 || driver.batches.Load() != 1 {
				t.Errorf("%s: %d products were sent; failures %v", name, driver.batches.Load(), *failures)
			}
		}
		_, err := newMultiplier(t.Context(), Options{Choice: GPU}, &double{spoil: spoil}, 20_000)
		if err == nil || !strings.Contains(err.Error(), "cannot use a GPU: Double: ") {
			t.Errorf("%s at the start: error %v", name, err)
		}
	}
}

func TestOnlyTheDevicesFaultsAreFailures(t *testing.T) {
	m, failures := multiplierOn(t, GPU, new(double), 300_000)
	for _, scale := range []float32{0, 1e-40, 1e-22, 1e-10, 1e8, 1e30, float32(math.Inf(1))} {
		p := largeProduct(1)
		kernel.Affine(p.a.Data, p.a.Data, scale, 0)
		m.offer(p)
	}
	m.cancel()
	if mustMatchCPU(t, largeProduct(2), m.offer); len(*failures) > 0 {
		t.Error(*failures)
	}
}

func TestAutoLooksForAGPUOnlyInALongRun(t *testing.T) {
	for name, c := range map[string]struct {
		choice       Choice
		gpu, long    bool
		lists, loads int
	}{
		"cpu":         {CPU, true, true, 0, 0},
		"short":       {Auto, true, false, 0, 0},
		"no real GPU": {Auto, false, true, 1, 0},
		"long":        {Auto, true, true, 1, 1},
	} {
		driver := &double{gpu: c.gpu}
		m, failures := multiplierOn(t, c.choice, driver, 300_000)
		if m.wait *= 1000; c.long {
			m.wait = min(m.wait, 1)
		}
		// Windows's clock may not move during one product.
		for seed := uint64(0); seed == 0 || c.long && m.wait > 0; seed++ {
			m.offer(largeProduct(seed))
		}
		m.opening.Wait()
		driver.batches.Store(0)
		for range 20 {
			m.offer(randomProduct(rand.New(rand.NewPCG(1, 1)), 30, 30, 30))
		}
		small := driver.batches.Load()
		for seed := range uint64(20) {
			mustMatchCPU(t, largeProduct(seed), m.offer)
		}
		if sent := driver.batches.Load(); driver.lists != c.lists || driver.loads != c.loads || small > 0 || (sent > 0) != (c.loads > 0) || len(*failures) > 0 {
			t.Errorf("%s: %d lists, %d loads, %d products of which %d small, failures %v", name, driver.lists, driver.loads, sent, small, *failures)
		}
	}
}

func TestARaceStaysCloseToTheFasterSide(t *testing.T) {
	const products = 20_000
	for name, deviceTime := range map[string]func(i int) float64{
		"far slower":  func(int) float64 { return 50 },
		"just slower": func(int) float64 { return 1.1 },
		"faster":      func(int) float64 { return 0.2 },
		"slow to warm": func(i int) float64 {
			return map[bool]float64{true: 2, false: 0.5}[i < 50]
		},
		"busy for a while": func(i int) float64 {
			return map[bool]float64{true: 3, false: 0.5}[i > 5000 && i < 10_000]
		},
	} {
		var r race
		random, spent, best := rand.New(rand.NewPCG(1, 1)), 0.0, 0.0
		for i := range products {
			work, noise := 1+random.Float64(), 1+random.Float64()/10
			s, seconds := r.next(), [2]float64{work * noise, deviceTime(i) * work * noise}
			r.record(s, work, seconds[s])
			spent, best = spent+seconds[s], best+min(seconds[0], seconds[1])
		}
		if spent > 1.025*best {
			t.Errorf("%s: %.3f times the least possible", name, spent/best)
		}
	}
}

// BenchmarkProduct is the largest of fine-tuning, on one core of the CPU and through the worker. The
// host's part is what this process spends on copying and checking, which no GPU can save.
func BenchmarkProduct(b *testing.B) {
	p := randomProduct(rand.New(rand.NewPCG(1, 1)), 2400, 1536, 384)
	p.start = kernel.View{}
	run := func(multiply func(product)) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				multiply(p)
			}
		}
	}
	b.Run("cpu", run(product.onCPU))
	done := new(double)
	m, _ := multiplierOn(b, GPU, done, productRoom)
	m.offer(p)
	m.bridge.Load().driver = instant{done}
	b.Run("host", run(m.offer))
	m, _ = multiplierOn(b, GPU, newWorkerDriver(), productRoom)
	b.Run("opencl", run(m.offer))
}

// instant leaves the last result in the memory.
type instant struct{ driver }

func (instant) multiply(context.Context, opencl.Product) error { return nil }

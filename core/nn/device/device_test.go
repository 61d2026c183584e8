package device

import (
	"context"
	"errors"
	"math"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"catchword/core/nn"
	"catchword/core/nn/opencl"
	"catchword/core/worker"
)

func TestMain(m *testing.M) {
	worker.Main()
	os.Exit(m.Run())
}

const largeWork = 1 << 30

func firstLayers(n int) *nn.Stack {
	stack := *nn.Bundled().Stack
	stack.Layers = stack.Layers[:n]
	return &stack
}

// double stands in for a GPU, and computes on the CPU.
type double struct {
	gpu          bool
	stack        *nn.Stack
	memory       []float32
	spoil        func(vectors []float32) error
	lists, loads int
	batches      atomic.Int32
}

func (d *double) list(context.Context) ([]opencl.Info, error) {
	d.lists++
	return []opencl.Info{{Name: "Double", GPU: d.gpu}}, nil
}

func (d *double) load(_ context.Context, _ int, stack *nn.Stack) error {
	d.loads++
	d.stack = stack
	return nil
}

func (d *double) encode(ctx context.Context, sequences [][]int32) ([]float32, error) {
	d.batches.Add(1)
	vectors := make([]float32, nn.Rows(sequences)*nn.Width)
	err := d.stack.Encode(ctx, vectors, sequences)
	if err == nil && d.spoil != nil {
		err = d.spoil(vectors)
	}
	return vectors, err
}

func (d *double) stop() {}

func onDouble(t *testing.T, options Options, driver *double) *Device {
	d := New(firstLayers(1), options)
	d.driver = driver
	t.Cleanup(d.Close)
	return d
}

func mustOpen(t testing.TB, d *Device, pieces int) nn.Encoder {
	t.Helper()
	encoder, err := d.Encoder(t.Context(), pieces)
	if err != nil {
		t.Fatal(err)
	}
	return encoder
}

func encode(t testing.TB, e nn.Encoder, sequences [][]int32) []float32 {
	t.Helper()
	out := make([]float32, nn.Rows(sequences)*nn.Width)
	if err := e.Encode(t.Context(), out, sequences); err != nil {
		t.Error(err)
	}
	return out
}

func TestAutoFollowsTheRememberedVerdict(t *testing.T) {
	fast := verdict{Start: 2, Device: 1e-6, CPU: 1e-5}
	for name, c := range map[string]struct {
		choice       Choice
		gpu          bool
		verdict      verdict
		pieces       int
		lists, loads int
		reason       string
	}{
		"cpu":                {CPU, true, fast, largeWork, 0, 0, ""},
		"one abstract":       {Auto, true, fast, 300, 0, 0, ""},
		"less than a start":  {Auto, true, fast, leastWork, 1, 0, "too small"},
		"large work":         {Auto, true, fast, largeWork, 1, 1, ""},
		"no real GPU":        {Auto, false, fast, largeWork, 1, 0, "not a GPU"},
		"slow":               {Auto, true, verdict{Device: 2, CPU: 1}, largeWork, 1, 0, "no faster"},
		"failed before":      {Auto, true, verdict{Failure: "smoke"}, largeWork, 1, 0, "smoke"},
		"gpu takes anything": {GPU, false, verdict{Failure: "smoke"}, 1, 1, 1, ""},
	} {
		t.Run(name, func(t *testing.T) {
			driver := &double{gpu: c.gpu}
			d := onDouble(t, Options{Choice: c.choice, Cache: t.TempDir()}, driver)
			remember(d.verdictPath(opencl.Info{Name: "Double", GPU: c.gpu}), c.verdict)
			_, onCPU := mustOpen(t, d, c.pieces).(*nn.Stack)
			status := d.Status()
			if driver.lists != c.lists || driver.loads != c.loads || onCPU != (c.loads == 0) || status.GPU == onCPU ||
				!strings.Contains(status.Reason, c.reason) {
				t.Errorf("%d lists, %d loads, on the CPU: %t, status %+v", driver.lists, driver.loads, onCPU, status)
			}
		})
	}
}

func TestABadDeviceIsCheckedOnce(t *testing.T) {
	for reason, spoil := range map[string]func([]float32) error{
		"differ":    func(v []float32) error { slices.Reverse(v[:nn.Width]); return nil },
		"stopped":   func([]float32) error { return worker.ErrCrashed },
		"no faster": func([]float32) error { time.Sleep(200 * time.Millisecond); return nil },
	} {
		options, driver := Options{Cache: t.TempDir()}, &double{gpu: true, spoil: spoil}
		for range 2 {
			d := onDouble(t, options, driver)
			mustOpen(t, d, largeWork)
			if status := d.Status(); status.GPU || !strings.Contains(status.Reason, reason) || driver.loads != 1 {
				t.Errorf("%s: status %+v after %d loads", reason, status, driver.loads)
			}
		}
	}
}

func TestAnInterruptedCheckIsNotRemembered(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cache := t.TempDir()
	d := onDouble(t, Options{Cache: cache}, &double{gpu: true, spoil: func([]float32) error { cancel(); return ctx.Err() }})
	_, err := d.Encoder(ctx, largeWork)
	if files, _ := os.ReadDir(cache); !errors.Is(err, context.Canceled) || len(files) > 0 || d.refusal != nil {
		t.Errorf("error %v, %d files, refusal %v", err, len(files), d.refusal)
	}
}

func TestGPUSaysWhyItCannot(t *testing.T) {
	d := onDouble(t, Options{Choice: GPU}, &double{spoil: func(v []float32) error { clear(v); return nil }})
	if _, err := d.Encoder(t.Context(), 1); err == nil || !strings.Contains(err.Error(), "cannot use a GPU: Double: it returned") {
		t.Errorf("error %v", err)
	}
	if _, err := New(d.stack, Options{Choice: "tpu"}).Encoder(t.Context(), 1); err == nil {
		t.Error("an unknown choice was accepted")
	}
}

func TestCallersShareBatchesAndLoseNothingToAFailure(t *testing.T) {
	const callers = 12
	for _, fails := range []bool{false, true} {
		var failures atomic.Int32
		driver := new(double)
		d := onDouble(t, Options{Choice: GPU, OnFailure: func(error) { failures.Add(1) }}, driver)
		encoder := mustOpen(t, d, 1)
		driver.batches.Store(0)
		driver.spoil = func(v []float32) error {
			time.Sleep(100 * time.Millisecond) // the other callers queue up
			if fails {
				v[len(v)-1] = float32(math.NaN())
			}
			return nil
		}
		var all sync.WaitGroup
		for i := range callers {
			all.Go(func() {
				sequences := probe(d.stack, 1+i, 0, 20)
				if !slices.Equal(encode(t, encoder, sequences), encode(t, d.stack, sequences)) {
					t.Errorf("caller %d got other vectors", i)
				}
			})
		}
		all.Wait()
		if n := driver.batches.Load(); n >= callers || d.Status().GPU == fails || (failures.Load() == 1) != fails {
			t.Errorf("%d batches, %d failures, status %+v", n, failures.Load(), d.Status())
		}
	}
}

func TestACallerThatGivesUpLeavesTheDeviceWorking(t *testing.T) {
	driver := new(double)
	d := onDouble(t, Options{Choice: GPU}, driver)
	encoder, sequences := mustOpen(t, d, 1), probe(d.stack, 9)
	ctx, cancel := context.WithCancel(t.Context())
	release := make(chan struct{})
	driver.spoil = func([]float32) error { cancel(); <-release; return nil }
	if err := encoder.Encode(ctx, make([]float32, 9*nn.Width), sequences); !errors.Is(err, context.Canceled) {
		t.Errorf("error %v", err)
	}
	close(release)
	if !slices.Equal(encode(t, encoder, sequences), encode(t, d.stack, sequences)) || !d.Status().GPU {
		t.Errorf("status %+v", d.Status())
	}
}

package device

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"catchword/core/nn"
	"catchword/core/nn/internal/reference"
	"catchword/core/nn/kernel"
	"catchword/core/nn/opencl"
)

// skipWithoutOpenCL skips only where there is no device at all. One that is there must work.
func skipWithoutOpenCL(t testing.TB, err error) {
	t.Helper()
	if err == nil {
		return
	}
	if strings.Contains(err.Error(), opencl.ErrNoDriver.Error()) || strings.Contains(err.Error(), opencl.ErrNoDevice.Error()) {
		t.Skip(err)
	}
	t.Fatal(err)
}

func onOpenCL(t testing.TB, stack *nn.Stack) (*Device, nn.Encoder) {
	d := New(stack, Options{Choice: GPU})
	t.Cleanup(d.Close)
	encoder, err := d.Encoder(t.Context(), 1)
	skipWithoutOpenCL(t, err)
	return d, encoder
}

func TestOpenCL(t *testing.T) {
	stack := firstLayers(3)
	d, encoder := onOpenCL(t, stack)
	sequences := probe(stack, 1, 512, 0, 65, 16)
	got := encode(t, encoder, sequences)

	t.Run("matches the CPU in float32", func(t *testing.T) {
		want := reference.Float(new(nn.Graph), stack.Float(3), sequences)
		kernel.AddScaled(want.Data, got, -1)
		if worst := max(slices.Max(want.Data), -slices.Min(want.Data)); !(worst < 1e-3) || !d.Status().GPU {
			t.Errorf("a value is off by %g; status %+v", worst, d.Status())
		}
	})
	t.Run("does not depend on the batch", func(t *testing.T) {
		if alone := encode(t, encoder, sequences[3:4]); !slices.Equal(alone, got[513*nn.Width:][:len(alone)]) {
			t.Error("a sequence has other vectors alone")
		}
	})
	t.Run("goes on when the worker dies", func(t *testing.T) {
		d.driver.stop()
		if !slices.Equal(encode(t, encoder, sequences), encode(t, stack, sequences)) || !strings.Contains(d.Status().Reason, "the CPU took over") {
			t.Errorf("status %+v", d.Status())
		}
	})
}

func TestOpenCLTakesMoreThanOneBatch(t *testing.T) {
	stack := firstLayers(0)
	d, encoder := onOpenCL(t, stack)
	sequences := probe(stack, slices.Repeat([]int{500}, 2*opencl.BatchRows/500)...)
	direct, err := d.driver.encode(t.Context(), sequences)
	if err != nil {
		t.Fatal(err)
	}
	got := encode(t, encoder, sequences)
	if cosine := kernel.Cosine(got, encode(t, stack, sequences)); !(cosine > 0.9999) || !slices.Equal(got, direct) || !d.Status().GPU {
		t.Errorf("cosine %g, status %+v", cosine, d.Status())
	}
}

func TestNoDriverIsAReasonAndNoFailureOfAuto(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux's loader can be told to find no driver")
	}
	t.Setenv("OCL_ICD_VENDORS", t.TempDir())
	t.Setenv("OCL_ICD_FILENAMES", "")
	if _, err := New(firstLayers(1), Options{Choice: GPU}).Encoder(t.Context(), 1); err == nil || !strings.Contains(err.Error(), "OpenCL") {
		t.Errorf("error %v", err)
	}
	d := New(firstLayers(1), Options{Cache: t.TempDir()})
	if _, onCPU := mustOpen(t, d, largeWork).(*nn.Stack); !onCPU || !strings.Contains(d.Status().Reason, "OpenCL") {
		t.Errorf("status %+v", d.Status())
	}
}

// BenchmarkOpenCL runs three layers over 8 abstracts, through the worker.
func BenchmarkOpenCL(b *testing.B) {
	stack := firstLayers(3)
	_, encoder := onOpenCL(b, stack)
	sequences := probe(stack, slices.Repeat([]int{220}, 8)...)
	for b.Loop() {
		encode(b, encoder, sequences)
	}
	b.ReportMetric(float64(nn.Rows(sequences)*b.N)/b.Elapsed().Seconds(), "pieces/s")
}

package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// eachSet runs a test or a benchmark once for every set that this CPU supports.
func eachSet[T interface{ Run(string, func(T)) bool }](t T, run func(T)) {
	defer func(chosen set) { active = chosen }(active)
	for _, active = range supported() {
		t.Run(active.name, run)
	}
}

func noise(r *rand.Rand, n int, deviation float64) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = float32(r.NormFloat64() * deviation)
	}
	return x
}

func near(got, want float32, tolerance float64) bool {
	return math.Abs(float64(got-want)) <= tolerance*(1+math.Abs(float64(want)))
}

func TestVectorFunctionsMatchPlainGo(t *testing.T) {
	functions := map[string]func(a, b, c, d []float32){
		"Sum":           func(a, b, _, _ []float32) { a[0] = Sum(b) },
		"Dot":           func(a, b, c, _ []float32) { a[0] = Dot(b, c) / 10 },
		"Affine":        func(a, b, _, _ []float32) { Affine(a, b, 1.5, -2) },
		"AddScaled":     func(a, b, _, _ []float32) { AddScaled(a, b, -0.3) },
		"Mul":           func(a, b, c, _ []float32) { Mul(a, b, c) },
		"MulAdd":        MulAdd,
		"Maximum":       func(a, b, _, _ []float32) { Maximum(a, b) },
		"GELU":          func(a, b, _, _ []float32) { b[0] = -1e6; GELU(a, b) },
		"GELUGrad":      func(a, b, c, _ []float32) { GELUGrad(a, b, c) },
		"Logistic":      func(a, b, _, _ []float32) { b[0] = -1e6; Logistic(a, b) },
		"Tanh":          func(a, b, _, _ []float32) { b[0] = 1e6; Tanh(a, b) },
		"Softmax":       func(a, _, _, _ []float32) { Softmax(a, 7) },
		"Softmax, mask": func(a, _, _, _ []float32) { a[len(a)/2] = float32(math.Inf(-1)); a[0] = 1; Softmax(a, 0.2) },
		"SoftmaxGrad":   func(a, b, _, _ []float32) { Softmax(b, 1); SoftmaxGrad(a, b, 0.5) },
		"LayerNorm":     func(a, b, c, d []float32) { d[0] = LayerNorm(a, b, c, d) },
		"LayerNormGrad": func(a, b, c, d []float32) { LayerNormGrad(a, b, c, d, 0.1) },
		"pair":          func(a, b, c, _ []float32) { pair(a, b, c) },
		"Adam":          func(a, b, c, d []float32) { Mul(d, d, d); AdamStep{0.5, 0.9, 0.99, 0.1, 1e-3, 0.98}.Apply(a, b, c, d) },
	}
	run := func(s set, f func(a, b, c, d []float32), n int) []float32 {
		active = s
		x := noise(rand.New(rand.NewPCG(1, uint64(n))), 4*(n+1), 3)
		part := func(i int) []float32 { return x[i*(n+1):][:n:n] }
		f(part(0), part(1), part(2), part(3))
		return x
	}
	eachSet(t, func(t *testing.T) {
		tested := active
		for name, f := range functions {
			for _, n := range []int{1, 15, 16, 17, 48, 100, 384} {
				want, got := run(plain(), f, n), run(tested, f, n)
				for i := range want {
					if !near(got[i], want[i], 5e-5) {
						t.Fatalf("%s of %d values: [%d] = %g, want %g", name, n, i, got[i], want[i])
					}
				}
			}
		}
	})
}

func (v View) at(i, j int) float32 {
	rowStep, colStep := v.steps()
	return v.Data[i*rowStep+j*colStep]
}

// eighths makes a padded matrix of numbers whose products and sums are exact, even in bfloat16.
func eighths(r *rand.Rand, rows, cols int, transposed bool) View {
	if transposed {
		return eighths(r, cols, rows, false).T()
	}
	step := cols + r.IntN(3)
	data := make([]float32, rows*step)
	for i := range data {
		data[i] = float32(r.IntN(65)-32) / 8
	}
	return View{Data: data, Rows: rows, Cols: cols, Step: step}
}

func TestGemmIsExactOnExactNumbers(t *testing.T) {
	eachSet(t, func(t *testing.T) {
		rapid.Check(t, func(t *rapid.T) {
			r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
			size := [3]int{r.IntN(40), r.IntN(70), r.IntN(40)}
			long := r.IntN(3)
			size[long] += r.IntN(2) * r.IntN([]int{400, 300, 1700}[long])
			m, n, k := size[0], size[1], size[2]
			a, b, c := eighths(r, m, k, r.IntN(2) == 0), eighths(r, k, n, r.IntN(2) == 0), eighths(r, m, n, false)
			start := []View{{}, c, Repeat(eighths(r, 1, n, false).Row(0), m)}[r.IntN(3)]
			want := slices.Clone(c.Data)
			for i := range m * n {
				var sum float32
				if start.Data != nil {
					sum = start.at(i/n, i%n)
				}
				for l := range k {
					sum += a.at(i/n, l) * b.at(l, i%n)
				}
				want[i/n*c.Step+i%n] = sum
			}
			Gemm(c, start, a, b, Precision(r.IntN(2)), 1+r.IntN(3))
			if !slices.Equal(c.Data, want) {
				t.Fatalf("the product of %d×%d and %d×%d is wrong", m, k, k, n)
			}
		})
	})
}

func TestInt8ProductIsCloseAndIndependentOfOtherRows(t *testing.T) {
	const m, n, k = 23, 128, 192
	r := rand.New(rand.NewPCG(2, 0))
	a, b, bias := Dense(noise(r, m*k, 1), m, k), Dense(noise(r, k*n, 0.07), k, n), noise(r, n, 1)
	clear(a.Row(3))
	Affine(a.Row(4), a.Row(4), 1e-7, 2)
	// Extreme codes on both sides overflow a kernel that saturates.
	for i := range k {
		a.Row(5)[i], b.Row(i)[0] = float32(min(i, 1)), 0.1
	}
	w, want := QuantizeWeights(b, bias), Dense(make([]float32, m*n), m, n)
	Gemm(want, Repeat(bias, m), a, b, Float32, 1)
	product := func(a View) []float32 {
		var rows Int8Rows
		rows.Reset(a.Rows, k)
		for i := range a.Rows {
			rows.Set(i, a.Row(i))
		}
		c := make([]float32, a.Rows*n)
		MultiplyInt8(Dense(c, a.Rows, n), &rows, &w)
		return c
	}
	eachSet(t, func(t *testing.T) {
		got := product(a)
		for i := range got {
			if !near(got[i], want.Data[i], 0.05) {
				t.Fatalf("[%d, %d] = %g, want %g", i/n, i%n, got[i], want.Data[i])
			}
		}
		for i := range m {
			if !slices.Equal(product(a.RowRange(i, 1)), got[i*n:][:n]) {
				t.Errorf("row %d differs when multiplied alone", i)
			}
		}
	})
}

func TestInt8PanelMatchesPlainGo(t *testing.T) {
	const m, n, k = 17, 64, 128
	r := rand.New(rand.NewPCG(3, 0))
	w := QuantizeWeights(Dense(noise(r, k*n, 1), k, n), noise(r, n, 1))
	a := Int8Rows{rows: m, cols: k, codes: make([]byte, m*k), ranges: noise(r, 2*m, 0.01)}
	for i := range a.codes {
		a.codes[i] = byte(r.IntN(128))
	}
	var want []float32
	eachSet(t, func(t *testing.T) {
		got := make([]float32, m*n)
		MultiplyInt8(Dense(got, m, n), &a, &w)
		if want == nil {
			want = got // the plain set comes first
		}
		if !slices.EqualFunc(got, want, func(x, y float32) bool { return near(x, y, 1e-6) }) {
			t.Error("the products differ")
		}
	})
}

func TestAShortSlicePanicsBeforeAssemblyReadsIt(t *testing.T) {
	long, short := make([]float32, 64), make([]float32, 16)
	for name, misuse := range map[string]func(){
		"vector": func() { Mul(long, long, short) },
		"matrix": func() { Gemm(Dense(long, 8, 8), View{}, View{short, 8, 8, 8, false}, Dense(long, 8, 8), Float32, 1) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			misuse()
		})
	}
}

// BenchmarkProduct times the encoder's widest product, with packing or quantising of what varies.
func BenchmarkProduct(b *testing.B) {
	const m, k, n = 256, 384, 1536
	r := rand.New(rand.NewPCG(4, 0))
	x, w, c := Dense(noise(r, m*k, 1), m, k), Dense(noise(r, k*n, 1), k, n), Dense(Grow([]float32(nil), m*n), m, n)
	codes := QuantizeWeights(w, make([]float32, n))
	var rows Int8Rows
	var packed Packed
	eachSet(b, func(b *testing.B) {
		measure := func(name string, product func()) {
			b.Run(name, func(b *testing.B) {
				for b.Loop() {
					product()
				}
				b.ReportMetric(2*m*k*n*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "GFLOPS")
			})
		}
		measure("float32", func() { Gemm(c, View{}, x, w, Float32, 1) })
		packed.Pack(w, Float32)
		measure("float32 prepacked", func() { Multiply(c, View{}, x, &packed) })
		if active.panelBF16 != nil {
			measure("bfloat16", func() { Gemm(c, View{}, x, w, BFloat16, 1) })
		}
		measure("int8", func() {
			rows.Reset(m, k)
			for i := range m {
				rows.Set(i, x.Row(i))
			}
			MultiplyInt8(c, &rows, &codes)
		})
	})
}

package nn_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"catchword/core/nn"
	"catchword/core/nn/internal/reference"
	"catchword/core/nn/kernel"
	"catchword/core/nn/section"
)

func firstLayers(n int) *nn.Stack {
	stack := *nn.Bundled().Stack
	stack.Layers = stack.Layers[:n]
	return &stack
}

func randomSequences(lengths ...int) [][]int32 {
	r := rand.New(rand.NewPCG(1, 2))
	sequences := make([][]int32, len(lengths))
	for i, length := range lengths {
		for range length {
			sequences[i] = append(sequences[i], r.Int32N(250_000))
		}
	}
	return sequences
}

func encode(t testing.TB, stack *nn.Stack, sequences ...[]int32) []float32 {
	t.Helper()
	out, err := new(nn.Graph).Encode(t.Context(), stack, sequences)
	if err != nil {
		t.Fatal(err)
	}
	return out.Data
}

func TestBundledEncoderMatchesPyTorch(t *testing.T) {
	m := nn.Bundled()
	tokenizer := m.Pieces.NewTokenizer()
	for _, c := range reference.Cases(t) {
		sequence := nn.Sequence(tokenizer.Append(nil, c.Text))
		if !slices.Equal(sequence, c.Pieces) {
			t.Fatalf("%.20s: pieces %v, want %v", c.Text, sequence, c.Pieces)
		}
		c.Compare(t, encode(t, m.Stack, sequence), 0.99)
	}
}

func TestVectorsDoNotDependOnTheBatch(t *testing.T) {
	stack, sequences := firstLayers(2), randomSequences(3, 0, 1, 70, 33, 2, 5, 300, 17, 97)
	together := encode(t, stack, sequences...)
	for i, sequence := range slices.Backward(sequences) {
		alone := encode(t, stack, sequence)
		if !slices.Equal(alone, together[nn.Rows(sequences[:i])*nn.Width:][:len(alone)]) {
			t.Errorf("sequence %d has other vectors alone", i)
		}
	}
}

func TestEncodeRefusesWhatItCannotDo(t *testing.T) {
	stack := firstLayers(1)
	for name, sequences := range map[string][][]int32{
		"too long": randomSequences(nn.MaxPieces + 3), "negative piece": {{-1}}, "no such piece": {{1 << 20}},
	} {
		if _, err := new(nn.Graph).Encode(t.Context(), stack, sequences); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	if stack.Encode(t.Context(), make([]float32, 1), randomSequences(2)) == nil {
		t.Error("short output: no error")
	}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := new(nn.Graph).Encode(ended, stack, randomSequences(2)); !errors.Is(err, context.Canceled) {
		t.Errorf("after cancelling: %v", err)
	}
}

func TestAStackSurvivesTrainingFormAndExport(t *testing.T) {
	stack, sequences := firstLayers(1), randomSequences(20, 9)
	want, float := encode(t, stack, sequences...), stack.Float(1)
	float.Dropout = 0.5 // which only training applies
	file := float.Quantize().Marshal()
	parsed, err := nn.ParseStack(file, stack.Embeddings)
	if err != nil {
		t.Fatal(err)
	}
	for name, got := range map[string][]float32{
		"float": reference.Float(new(nn.Graph), float, sequences).Data, "exported": encode(t, parsed, sequences...),
	} {
		if cosine := kernel.Cosine(got, want); !(cosine > 0.998) {
			t.Errorf("%s: cosine %g", name, cosine)
		}
	}
	for _, size := range []int{0, 100, 150, len(file) / 2, len(file) - 1} {
		if _, err := nn.ParseStack(file[:size], stack.Embeddings); !errors.Is(err, section.ErrDamaged) {
			t.Errorf("the first %d bytes: %v", size, err)
		}
	}
}

func TestOpsComputeWhatTheySay(t *testing.T) {
	var g nn.Graph
	x, dense := g.Input(3, 2), nn.NewDense("dense", 2, 1, nil)
	copy(x.Data, []float32{1, -2, 3, -4, -5, -6})
	copy(dense.Data, []float32{10, 1, 0.5})
	lists := [][]int{{0, 1}, {}, {2}}
	for name, c := range map[string]struct {
		got  *nn.Tensor
		want []float32
	}{
		"dense":   {g.Dense(dense, x), []float32{8.5, 26.5, -55.5}},
		"relu":    {g.ReLU(x), []float32{1, 0, 3, 0, 0, 0}},
		"gelu":    {g.GELU(x), []float32{0.84134, -0.0455, 2.99595, -0.00013, 0, 0}},
		"dropout": {g.Dropout(x, 0.9), x.Data},
		"add":     {g.Add(x, x, x), []float32{3, -6, 9, -12, -15, -18}},
		"mul":     {g.Mul(x, x), []float32{1, 4, 9, 16, 25, 36}},
		"concat":  {g.Concat(g.Input(3, 1), x), []float32{0, 1, -2, 0, 3, -4, 0, -5, -6}},
		"gather":  {g.Gather(x, []int{1, -1, 1}), []float32{3, -4, 0, 0, 3, -4}},
		"mean":    {g.Mean(x, lists), []float32{2, -3, 0, 0, -5, -6}},
		"max":     {g.Max(x, lists), []float32{3, -2, 0, 0, -5, -6}},
		"loss":    {g.CrossEntropy(g.Gather(x, []int{0}), []float32{1, 1}, []float32{2, 1}), []float32{2.75345}},
	} {
		if !slices.EqualFunc(c.got.Data, c.want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
			t.Errorf("%s = %v, want %v", name, c.got.Data, c.want)
		}
	}
}

func TestStaticAveragesPieces(t *testing.T) {
	var g nn.Graph
	x := g.Static(nn.Bundled().Embeddings, [][]int32{{100}, {200}, {100, 200}, {}})
	want := g.Mean(x, [][]int{{0, 1}, {}})
	if !slices.Equal(x.Data[2*nn.Width:], want.Data) || slices.Equal(x.Row(0), x.Row(1)) {
		t.Error("the means are wrong")
	}
}

func TestDropoutKeepsTheMeanAndFollowsItsSeed(t *testing.T) {
	drop := func(seed uint64) (first, second []float32) {
		var g nn.Graph
		g.Record(seed)
		ones := g.Input(500, 100)
		kernel.Affine(ones.Data, ones.Data, 0, 1)
		return g.Dropout(ones, 0.2).Data, g.Dropout(ones, 0.2).Data
	}
	first, second := drop(1)
	again, _ := drop(1)
	other, _ := drop(2)
	if mean := kernel.Sum(first) / float32(len(first)); mean < 0.98 || mean > 1.02 || slices.Max(first) != 1.25 {
		t.Errorf("mean %g, largest %g", mean, slices.Max(first))
	}
	if !slices.Equal(first, again) || slices.Equal(first, second) || slices.Equal(first, other) {
		t.Error("masks must repeat with the seed, and only then")
	}
}

func TestParamsLoadOnlyIntoTheirLike(t *testing.T) {
	saved := nn.NewDense("a", 3, 2, rand.New(rand.NewPCG(1, 1)))
	file := nn.MarshalParams([]*nn.Param{saved})
	for i, params := range [][]*nn.Param{
		{nn.NewDense("a", 3, 2, nil)},
		{nn.NewDense("b", 3, 2, nil)},
		{nn.NewDense("a", 4, 2, nil)},
		{nn.NewDense("a", 3, 2, nil), nn.NewParam("more", 1, 1)},
	} {
		err := nn.UnmarshalParams(file, params)
		if loaded := slices.Equal(params[0].Data, saved.Data); loaded != (i == 0) || (err == nil) != loaded {
			t.Errorf("case %d: loaded %t, error %v", i, loaded, err)
		}
	}
}

// BenchmarkEncode runs three layers over an abstract, a full sequence, and 100 short phrases.
func BenchmarkEncode(b *testing.B) {
	stack := firstLayers(3)
	for _, lengths := range [][]int{{220}, {512}, slices.Repeat([]int{6}, 100)} {
		sequences := randomSequences(lengths...)
		out := kernel.Grow([]float32(nil), nn.Rows(sequences)*nn.Width)
		b.Run(fmt.Sprintf("%d×%d", len(lengths), lengths[0]), func(b *testing.B) {
			for b.Loop() {
				if err := stack.Encode(b.Context(), out, sequences); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

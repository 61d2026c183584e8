package learn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
)

func random(r *rand.Rand, name string, rows, cols int) *nn.Param {
	p := nn.NewParam(name, rows, cols)
	p.Randomize(r, len(p.Data), 1)
	return p
}

// lossOf ends a network in cross-entropy, so that every case checks that op too.
func lossOf(g *nn.Graph, out *nn.Tensor) *nn.Tensor {
	targets, weights := make([]float32, len(out.Data)), make([]float32, len(out.Data))
	for i := range targets {
		targets[i], weights[i] = float32(i*7%5)/4, float32(1+i%3)/float32(len(targets))
	}
	return g.CrossEntropy(out, targets, weights)
}

func differentiate(t *testing.T, mode nn.Mode, network func(*nn.Graph) *nn.Tensor) (float64, []Gradient) {
	t.Helper()
	g := &nn.Graph{Mode: mode}
	g.Record(7)
	loss := lossOf(g, network(g))
	gradients, err := Gradients(g, loss)
	if err != nil {
		t.Fatal(err)
	}
	return float64(loss.Data[0]), gradients
}

// checkSlope compares the gradient of part of a parameter with a central difference, along a direction
// that follows the gradient's signs so that the slope stands clear of rounding.
func checkSlope(t *testing.T, r *rand.Rand, network func(*nn.Graph) *nn.Tensor, values, grad []float32) {
	t.Helper()
	direction := make([]float32, len(values))
	for i := range direction {
		direction[i] = float32(math.Copysign(r.Float64(), float64(grad[i])) / math.Sqrt(float64(len(values))))
	}
	const h = 0.02
	before := slices.Clone(values)
	lossAt := func(offset float32) float64 {
		defer copy(values, before)
		kernel.AddScaled(values, direction, offset)
		loss, _ := differentiate(t, nn.Mode{}, network)
		return loss
	}
	numeric, analytic := (lossAt(h)-lossAt(-h))/(2*h), float64(kernel.Dot(direction, grad))
	if analytic == 0 || math.Abs(numeric-analytic) > 0.02*analytic+1e-5 {
		t.Errorf("the slope is %g, but the gradient says %g", numeric, analytic)
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	a, b, dense := random(r, "a", 5, 19), random(r, "b", 5, 19), nn.NewDense("dense", 19, 7, r)
	x, y, lists := a.Use(), b.Use(), [][]int{{0, 2, 2}, {}, {4}, {1, 0, 3}}
	for name, c := range map[string]struct {
		params  int
		network func(g *nn.Graph) *nn.Tensor
	}{
		"dense":    {2, func(g *nn.Graph) *nn.Tensor { return g.Dense(dense, x) }},
		"gelu":     {1, func(g *nn.Graph) *nn.Tensor { return g.GELU(x) }},
		"relu":     {1, func(g *nn.Graph) *nn.Tensor { return g.ReLU(x) }},
		"dropout":  {1, func(g *nn.Graph) *nn.Tensor { return g.Dropout(x, 0.3) }},
		"concat":   {2, func(g *nn.Graph) *nn.Tensor { return g.Concat(x, g.Input(5, 2), y) }},
		"add":      {2, func(g *nn.Graph) *nn.Tensor { return g.Add(x, y, x) }},
		"mul":      {2, func(g *nn.Graph) *nn.Tensor { return g.Mul(x, y) }},
		"square":   {1, func(g *nn.Graph) *nn.Tensor { return g.Mul(x, x) }},
		"gather":   {1, func(g *nn.Graph) *nn.Tensor { return g.Gather(x, []int{3, -1, 3, 0}) }},
		"mean":     {1, func(g *nn.Graph) *nn.Tensor { return g.Mean(x, lists) }},
		"max":      {1, func(g *nn.Graph) *nn.Tensor { return g.Max(x, lists) }},
		"tanh":     {1, func(g *nn.Graph) *nn.Tensor { return g.Tanh(x) }},
		"logistic": {1, func(g *nn.Graph) *nn.Tensor { return g.Logistic(x) }},
		"columns":  {1, func(g *nn.Graph) *nn.Tensor { return g.Columns(x, 2, 9) }},
		"scale":    {2, func(g *nn.Graph) *nn.Tensor { return g.Scale(x, g.Columns(y, 0, 1)) }},
		"cosine":   {2, func(g *nn.Graph) *nn.Tensor { return g.Cosine(x, y) }},
		"shared, empty and unused": {2, func(g *nn.Graph) *nn.Tensor {
			h := g.Dense(dense, x)
			g.GELU(y)
			none := g.Max(g.Dense(dense, g.Gather(x, nil)), make([][]int, 5))
			return g.Add(g.GELU(h), g.Mul(h, g.Dense(dense, g.GELU(x))), none)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			_, gradients := differentiate(t, nn.Mode{}, c.network)
			if len(gradients) != c.params {
				t.Fatalf("%d parameters have gradients, want %d", len(gradients), c.params)
			}
			for _, g := range slices.Repeat(gradients, 3) {
				checkSlope(t, r, c.network, g.Param.Data, g.Values)
			}
		})
	}
}

// smallStack is two layers over sequences of which one spans several blocks of queries.
func smallStack(r *rand.Rand) (*nn.FloatStack, func(*nn.Graph) *nn.Tensor) {
	stack := nn.NewFloatStack(nn.Shape{Width: 24, Hidden: 40, Heads: 2}, nil, 2)
	stack.Dropout = 0.1
	for _, p := range stack.Layers {
		p.Randomize(r, len(p.Data), 1)
		p.Randomize(r, p.Decayed, 0.4)
	}
	sequences := [][]int32{make([]int32, 5), nil, make([]int32, 1), make([]int32, 203)}
	x := random(r, "x", nn.Rows(sequences), 24)
	return stack, func(g *nn.Graph) *nn.Tensor { return g.Layers(stack, x.Use(), sequences) }
}

func TestLayerGradientsMatchFiniteDifferences(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	stack, network := smallStack(r)
	_, gradients := differentiate(t, nn.Mode{}, network)
	checkSlope(t, r, network, gradients[0].Param.Data, gradients[0].Values)
	for _, g := range gradients[1:] {
		values, grad := stack.Shape.Split(g.Param.Data), stack.Shape.Split(g.Values)
		for i, p := range values.Products {
			checkSlope(t, r, network, p.Weights.Data, grad.Products[i].Weights.Data)
			checkSlope(t, r, network, p.Bias, grad.Products[i].Bias)
		}
		for i, n := range values.Norms {
			checkSlope(t, r, network, n.Gain, grad.Norms[i].Gain)
			checkSlope(t, r, network, n.Bias, grad.Norms[i].Bias)
		}
	}
	stack.Layers[1].Frozen = true
	if _, some := differentiate(t, nn.Mode{}, network); len(some) != 2 || !slices.Equal(some[1].Values, gradients[1].Values) {
		t.Error("freezing the second layer did not leave just the other gradients")
	}
}

func TestBFloat16GradientsPointTheSameWay(t *testing.T) {
	_, network := smallStack(rand.New(rand.NewPCG(5, 6)))
	_, exact := differentiate(t, nn.Mode{}, network)
	_, rounded := differentiate(t, nn.Mode{Precision: kernel.BFloat16}, network)
	for i := range exact {
		a, b := exact[i].Values, rounded[i].Values
		if cosine := kernel.Cosine(a, b); !(cosine > 0.9995) {
			t.Errorf("%s: cosine %g", exact[i].Param.Name, cosine)
		}
	}
}

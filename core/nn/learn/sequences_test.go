package learn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"catchword/core/nn"
)

func TestSequenceGradientsMatchFiniteDifferences(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	spans := nn.Spans(3, 0, 7, 1, 5)
	x, start, queries := random(r, "x", 16, 6).Use(), random(r, "start", 5, 36).Use(), random(r, "queries", 6, 6).Use()
	lstm, gru := nn.NewLSTM("lstm", 6, 18, nn.BothWays, r), nn.NewGRU("gru", 6, 18, nn.BothWays, r)
	decoder, convolution := nn.NewGRU("decoder", 6, 36, nn.Forwards, r), nn.NewConvolution("filters", 6, 4, 4, 2, r)
	transitions, ones := random(r, "transitions", 7, 6), slices.Repeat([]float32{0.1}, 96)
	gazes := []nn.Gaze{{Queries: nn.Span{Start: 0, End: 2}, Keys: spans[2]}, {Queries: nn.Span{Start: 2, End: 3}, Keys: spans[1]}, {Queries: nn.Span{Start: 3, End: 6}, Keys: nn.Span{Start: 2, End: 5}}}
	for name, c := range map[string]struct {
		params  int
		network func(g *nn.Graph) *nn.Tensor
	}{
		"lstm":    {4, func(g *nn.Graph) *nn.Tensor { return g.Recur(lstm, x, spans, start) }},
		"gru":     {4, func(g *nn.Graph) *nn.Tensor { return g.Recur(gru, x, spans, start) }},
		"decoder": {4, func(g *nn.Graph) *nn.Tensor { return g.Recur(decoder, x, spans, start) }},
		"ends":    {3, func(g *nn.Graph) *nn.Tensor { return g.Ends(g.Recur(lstm, x, spans, nil), spans) }},
		"convolution": {2, func(g *nn.Graph) *nn.Tensor {
			y, _ := g.Convolve(convolution, x, spans)
			return y
		}},
		"pooling": {1, func(g *nn.Graph) *nn.Tensor {
			y, _ := g.Pool(x, spans, 2)
			return y
		}},
		"attention": {2, func(g *nn.Graph) *nn.Tensor { return g.Mix(g.Softmax(g.Match(queries, x, gazes)), x, gazes) }},
		"copy": {2, func(g *nn.Graph) *nn.Tensor {
			return g.Choice(g.Concat(queries, g.Match(queries, x, gazes)), [][]int{{0, 7}, {12}, {3}, {6, 8}, {1}, {5, 7}}, ones)
		}},
		"crf": {2, func(g *nn.Graph) *nn.Tensor {
			return g.ChainLoss(transitions, x, spans, []int{0, 1, 2, 3, 4, 5, 0, 0, 1, 1, 2, 5, 4, 3, 3, 0}, 0.03)
		}},
		"running sum":   {1, func(g *nn.Graph) *nn.Tensor { return g.SoFar(x, spans) }},
		"log logistic":  {1, func(g *nn.Graph) *nn.Tensor { return g.LogLogistic(x) }},
		"squared error": {1, func(g *nn.Graph) *nn.Tensor { return g.SquaredError(queries, x.Data, ones) }},
	} {
		t.Run(name, func(t *testing.T) {
			_, gradients := differentiate(t, nn.Mode{}, c.network)
			if len(gradients) != c.params {
				t.Fatalf("%d parameters have gradients, want %d", len(gradients), c.params)
			}
			_, threaded := differentiate(t, nn.Mode{Threads: 3}, c.network)
			for i, g := range gradients {
				if !slices.Equal(g.Values, threaded[i].Values) {
					t.Errorf("the gradient of %s depends on the threads", g.Param.Name)
				}
				checkSlope(t, r, c.network, g.Param.Data, g.Values)
			}
		})
	}
}

func TestRecurrentCellsFollowTheirFormulas(t *testing.T) {
	logistic := nn.Sigmoid
	// Every weight is 0.5 and the input is 1, then -1, so all gates have the same sum.
	lstmFirst := logistic(1) * math.Tanh(1)
	lstmSum := 0.5 * logistic(1) * math.Tanh(lstmFirst)
	gruFirst := (1 - logistic(1)) * math.Tanh(1)
	gruGate := logistic(0.5 * gruFirst)
	for name, c := range map[string]struct {
		layer *nn.Recurrent
		want  float64
	}{
		"lstm": {nn.NewLSTM("", 1, 1, nn.Forwards, nil), logistic(lstmSum) * math.Tanh(logistic(lstmSum)*(lstmFirst+math.Tanh(lstmSum)))},
		"gru":  {nn.NewGRU("", 1, 1, nn.Forwards, nil), gruGate*gruFirst + (1-gruGate)*math.Tanh(gruGate*0.5*gruFirst)},
	} {
		for _, p := range c.layer.Params() {
			copy(p.Data, slices.Repeat([]float32{0.5}, len(p.Data)))
		}
		var g nn.Graph
		x := g.Input(2, 1)
		x.Data[0], x.Data[1] = 1, -1
		if got := g.Recur(c.layer, x, nn.Spans(2), nil).Data[1]; math.Abs(float64(got)-c.want) > 1e-5 {
			t.Errorf("%s: the second state is %g, want %g", name, got, c.want)
		}
	}
}

func TestSequencesInABatchDoNotMeet(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	x, layer, spans := random(r, "x", 12, 5).Use(), nn.NewLSTM("lstm", 5, 20, nn.BothWays, r), nn.Spans(2, 6, 4)
	var g nn.Graph
	together := g.Recur(layer, x, spans, nil)
	for _, s := range spans {
		if alone := g.Recur(layer, g.Gather(x, s.Rows()), nn.Spans(s.Len()), nil); !slices.Equal(alone.Data, g.Gather(together, s.Rows()).Data) {
			t.Errorf("rows %v differ in a batch", s)
		}
	}
}

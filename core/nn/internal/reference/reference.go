// Package reference gives tests what the published encoder computes for a few texts, by transformers 5 and
// PyTorch in float32, rounded to three decimals, and our own float32 layers to compare with.
package reference

import (
	_ "embed" // for the cases
	"encoding/json"
	"strings"
	"testing"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
)

//go:embed pytorch.jsonl
var lines string

// A Case is a text, its sequence, and the last layer's vectors for two of the pieces.
type Case struct {
	Text          string
	Pieces        []int32
	First, Middle []float32
}

// Cases lists them all.
func Cases(t testing.TB) []Case {
	var cases []Case
	for line := range strings.Lines(lines) {
		var c Case
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases
}

// Float gives one row for each piece of the sequences, as an nn.Encoder does, but in float32.
func Float(g *nn.Graph, stack *nn.FloatStack, sequences [][]int32) *nn.Tensor {
	x := g.Input(nn.Rows(sequences), stack.Shape.Width)
	stack.Embeddings.Embed(x.Data, sequences)
	return g.Layers(stack, x, sequences)
}

// Compare fails the test unless the case's vectors have at least the given cosine with the reference.
func (c Case) Compare(t testing.TB, vectors []float32, least float64) {
	t.Helper()
	first, middle := kernel.Cosine(c.First, vectors), kernel.Cosine(c.Middle, vectors[len(c.Pieces)/2*len(c.Middle):])
	t.Logf("%.20s: cosines %.7f and %.7f", c.Text, first, middle)
	if !(first >= least && middle >= least) {
		t.Errorf("want at least %g", least)
	}
}

package meaning

import (
	"slices"
	"strings"
	"testing"

	"catchword/core/nn"
)

// Stored vectors came from the whole last layer, and new ones must agree with them.
func TestAVectorIsTheEncodersFirstRow(t *testing.T) {
	texts, model := []string{"bees", "", strings.Repeat("Honey is made by bees. ", 30), strings.Repeat("Wasps sting. ", 40), "Imkerei"}, nn.Bundled()
	vectors, err := Of(t.Context(), texts...)
	if err != nil {
		t.Fatal(err)
	}
	for i, text := range texts {
		sequence := nn.Sequence(model.Pieces.NewTokenizer().Append(nil, text))
		states := make([]float32, len(sequence)*nn.Width)
		if err := model.Stack.Encode(t.Context(), states, [][]int32{sequence}); err != nil || !slices.Equal(vectors[i], Round(states[:nn.Width])) {
			t.Errorf("text %d has another vector: %v", i, err)
		}
	}
}

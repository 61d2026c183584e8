package adapt

import (
	"context"
	"math"
	"slices"
	"strings"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/phrase"
)

// Vector is the direction of a text's meaning, a signed byte to a dimension.
type Vector []byte

// openingPieces is how much of a document stands for the whole.
const openingPieces = 254

func opening(a *phrase.Analysis) string {
	const enough = 16 * openingPieces
	var text strings.Builder
	for _, section := range a.Doc.Sections {
		if section.Kind.Content() && text.Len() < enough {
			text.WriteString(a.Doc.Text[section.Start:min(section.End, section.Start+enough)] + "\n")
		}
	}
	return text.String()
}

func embed(ctx context.Context, texts ...string) ([]Vector, error) {
	model := nn.Bundled()
	tokenizer, sequences := model.Pieces.NewTokenizer(), make([][]int32, len(texts))
	for i, text := range texts {
		pieces := tokenizer.Append(nil, text)
		sequences[i] = nn.Sequence(pieces[:min(len(pieces), openingPieces)])
	}
	states, vectors := make([]float32, nn.Rows(sequences)*nn.Width), make([]Vector, len(texts))
	if err := model.Stack.Encode(ctx, states, sequences); err != nil {
		return nil, err
	}
	for i, sequence := range sequences {
		whole := states[:nn.Width]
		scale := math.MaxInt8 / float64(max(slices.Max(whole), -slices.Min(whole)))
		for _, value := range whole {
			vectors[i] = append(vectors[i], byte(int8(math.Round(float64(value)*scale))))
		}
		states = states[len(sequence)*nn.Width:]
	}
	return vectors, nil
}

// unit returns the vector at length 1, or zeros if it is not one of this encoder's.
func (v Vector) unit() []float32 {
	values := make([]float32, nn.Width)
	if len(v) == len(values) {
		for i, code := range v {
			values[i] = float32(int8(code))
		}
		kernel.Affine(values, values, float32(1/math.Sqrt(float64(max(kernel.Dot(values, values), 1)))), 0)
	}
	return values
}

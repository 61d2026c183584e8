// Package meaning gives documents and labels vectors from the bundled encoder, in
// one space for all languages.
package meaning

import (
	"context"
	"math"
	"slices"
	"strings"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/read"
)

// Vector is the direction of a text's meaning, a signed byte to a dimension. Libraries store it.
type Vector []byte

// openingPieces is how much of a document stands for the whole.
const openingPieces = 254

// OfDocument returns the vector of a document's opening.
func OfDocument(ctx context.Context, doc *read.Document) (Vector, error) {
	const enough = 16 * openingPieces
	var text strings.Builder
	for _, section := range doc.Sections {
		if section.Kind.Content() && text.Len() < enough {
			text.WriteString(doc.Text[section.Start:min(section.End, section.Start+enough)] + "\n")
		}
	}
	vectors, err := Of(ctx, text.String())
	if err != nil {
		return nil, err
	}
	return vectors[0], nil
}

// Of returns a vector for each text. Short texts are cheaper together.
func Of(ctx context.Context, texts ...string) ([]Vector, error) {
	model := nn.Bundled()
	tokenizer, sequences := model.Pieces.NewTokenizer(), make([][]int32, len(texts))
	for i, text := range texts {
		pieces := tokenizer.Append(nil, text)
		sequences[i] = nn.Sequence(pieces[:min(len(pieces), openingPieces)])
	}
	states, err := model.Stack.Summarise(ctx, sequences)
	vectors := make([]Vector, states.Rows)
	for i := range vectors {
		vectors[i] = Round(states.Row(i))
	}
	return vectors, err
}

// Round keeps the direction of values that are not all zero.
func Round(values []float32) Vector {
	vector, scale := make(Vector, len(values)), math.MaxInt8/float64(max(slices.Max(values), -slices.Min(values)))
	for i, value := range values {
		vector[i] = byte(int8(math.Round(float64(value) * scale)))
	}
	return vector
}

// Unit returns the vector at length 1, or zeros if it is not one of this encoder's.
func (v Vector) Unit() []float32 {
	values := make([]float32, nn.Width)
	if len(v) == len(values) {
		for i, code := range v {
			values[i] = float32(int8(code))
		}
		Normalise(values)
	}
	return values
}

// Normalise scales values to length 1, and leaves zeros as they are.
func Normalise(values []float32) {
	kernel.Affine(values, values, float32(1/math.Sqrt(float64(max(kernel.Dot(values, values), 1e-12)))), 0)
}

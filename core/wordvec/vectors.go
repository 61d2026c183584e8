// Package wordvec gives words and phrases vectors that know no context: the bundled
// encoder's static ones, or GloVe's, trained on one document.
package wordvec

import (
	"math"

	"catchword/core/nn/kernel"
)

// Vectors are rows of one width.
type Vectors struct {
	Width int
	data  []float32
	// inverses has 1/length for each row, or 0 for a row of zeros.
	inverses []float32
}

// newVectors takes the rows one after another.
func newVectors(width int, data []float32) Vectors {
	v := Vectors{width, data, make([]float32, len(data)/width)}
	for i := range v.inverses {
		v.inverses[i] = inverseLength(v.At(i))
	}
	return v
}

func inverseLength(vector []float32) float32 {
	if square := kernel.Dot(vector, vector); square > 0 {
		return float32(1 / math.Sqrt(float64(square)))
	}
	return 0
}

// At returns a row.
func (v Vectors) At(i int) []float32 { return v.data[i*v.Width:][:v.Width] }

// Cosine compares two rows.
func (v Vectors) Cosine(i, j int) float32 {
	return kernel.Dot(v.At(i), v.At(j)) * v.inverses[i] * v.inverses[j]
}

// Cosines compares each row with a vector.
func (v Vectors) Cosines(with []float32) []float32 {
	cosines, inverse := make([]float32, len(v.inverses)), inverseLength(with)
	for i := range cosines {
		cosines[i] = kernel.Dot(v.At(i), with) * v.inverses[i] * inverse
	}
	return cosines
}

package wordvec

import (
	"context"
	"math"
	"math/rand/v2"

	"catchword/core/graph"
	"catchword/core/nn/kernel"
)

// The settings of Papagiannopoulou and Tsoumakas 2018, but for the width, which
// suits the kernels, and a fifth of the epochs at ten times the rate.
const (
	gloveWidth, gloveWindow = 48, 10
	gloveCap, glovePower    = 100, 0.75
	gloveRate, gloveEpochs  = 0.5, 10
)

type cooccurrence struct {
	word, context    int32
	logCount, weight float32
}

// GloVe trains a vector for each of so many words on one text, in which a negative
// number is a token to pass over (Pennington, Socher and Manning 2014). It minimises
//
//	Σ min(1, (Xᵢⱼ/cap)^¾) · (wᵢ·w̃ⱼ + bᵢ + b̃ⱼ − log Xᵢⱼ)²
//
// by AdaGrad with one rate for each vector, and returns w + w̃. It is seeded.
func GloVe(ctx context.Context, text []int32, words int) (Vectors, error) {
	random := rand.New(rand.NewPCG(1, 2))
	pairs := cooccurrences(text, words)
	random.Shuffle(len(pairs), func(i, j int) { pairs[i], pairs[j] = pairs[j], pairs[i] })
	// Context vectors follow the word vectors.
	vectors, biases, squares := Vectors{Width: gloveWidth, data: make([]float32, 2*words*gloveWidth)}, make([]float32, 2*words), make([]float32, 2*words)
	for i := range vectors.data {
		vectors.data[i] = (random.Float32() - 0.5) / gloveWidth
	}
	for range gloveEpochs {
		for i, pair := range pairs {
			if i&0xFFFF == 0 && ctx.Err() != nil {
				return Vectors{}, ctx.Err()
			}
			word, other := int(pair.word), words+int(pair.context)
			w, c := vectors.At(word), vectors.At(other)
			gradient := pair.weight * (kernel.Dot(w, c) + biases[word] + biases[other] - pair.logCount)
			wordStep, otherStep := adaGrad(&squares[word], gradient), adaGrad(&squares[other], gradient)
			kernel.AddScaled(w, c, wordStep)
			kernel.AddScaled(c, w, otherStep)
			biases[word], biases[other] = biases[word]+wordStep, biases[other]+otherStep
		}
	}
	sums := vectors.data[:words*gloveWidth]
	kernel.AddScaled(sums, vectors.data[words*gloveWidth:], 1)
	return newVectors(gloveWidth, sums), nil
}

func adaGrad(squares *float32, gradient float32) (step float32) {
	*squares += gradient * gradient
	return -gloveRate * gradient / float32(math.Sqrt(float64(1+*squares)))
}

// cooccurrences counts 1/distance for each pair of words within the window.
func cooccurrences(text []int32, words int) (pairs []cooccurrence) {
	var counts graph.Graph
	counts.Reset(words)
	kept := make([]int32, 0, len(text))
	for _, word := range text {
		if word < 0 {
			continue
		}
		for distance := 1; distance <= min(gloveWindow, len(kept)); distance++ {
			counts.Link(word, kept[len(kept)-distance], 1/float32(distance))
		}
		kept = append(kept, word)
	}
	for word := range int32(words) {
		for other, count := range counts.Into(word) {
			pairs = append(pairs, cooccurrence{word, other, float32(math.Log(float64(count))), float32(math.Pow(min(float64(count)/gloveCap, 1), glovePower))})
		}
	}
	return pairs
}

// Package topic is latent Dirichlet allocation (Blei, Ng and Jordan 2003), with a
// model for each language. Models hold hashes of stems, never text.
package topic

import (
	"math"
	"slices"

	"catchword/core/packed"
)

const (
	// A word is stored with its likeliest topics, each as a byte for its number
	// and a byte in proportion to P(topic | word).
	topicsPerWord = 8
	entrySize     = 2 * topicsPerWord
	// alpha is the prior weight of each topic in a document, and beta that of each word in a topic.
	alpha, beta = 0.1, 0.01
	// foldings is how often a new document's topics are estimated again.
	foldings = 5
)

// Models has a model for the code of each language. It is safe for concurrent use.
type Models map[string]*Model

// Model is one language's topics.
type Model struct {
	words packed.Table
	// sizes counts each topic's tokens.
	sizes [math.MaxUint8 + 1]float32
}

// Open reads the output of Train, in place.
func Open(data string) (Models, error) {
	languages, err := packed.Unpack(data)
	if err != nil {
		return nil, err
	}
	models := make(Models)
	for code, archive := range languages {
		parts, err := packed.Unpack(archive)
		if err != nil {
			return nil, err
		}
		m := &Model{words: packed.OpenTable(parts["words"])}
		for z := range min(len(parts["sizes"])/4, len(m.sizes)) {
			m.sizes[z] = float32(packed.Uint32(parts["sizes"][4*z:]))
		}
		models[code] = m
	}
	return models, nil
}

func keyOf(stem uint64) uint64 { return packed.Mix(stem, 0) }

// likelihoods are P(word | topic) for a word's topics, but for a factor.
type likelihoods struct {
	topics  [topicsPerWord]uint8
	chances [topicsPerWord]float32
}

// Importances returns, for each stem of a document, the cosine between P(word | topic)
// and P(topic | document). A stem that the model lacks gets the mean of the others.
func (m *Model) Importances(stems []uint64, counts []float32) []float32 {
	words := make([]likelihoods, len(stems))
	for i, stem := range stems {
		entry := m.words.Get(keyOf(stem))
		for k := range min(len(entry)/2, topicsPerWord) {
			words[i].topics[k], words[i].chances[k] = entry[2*k], float32(entry[2*k+1])/max(m.sizes[entry[2*k]], 1)
		}
	}
	mix := mixOf(words, counts)
	importances, mixLength := make([]float32, len(stems)), length(mix[:])
	var sum, known float32
	for i := range words {
		if wordLength := length(words[i].chances[:]); wordLength > 0 {
			importances[i] = words[i].under(&mix) / (wordLength * mixLength)
			sum, known = sum+importances[i], known+1
		}
	}
	for i := range importances {
		if slices.Max(words[i].chances[:]) == 0 {
			importances[i] = sum / max(known, 1)
		}
	}
	return importances
}

type mixture [math.MaxUint8 + 1]float32

func (l *likelihoods) under(mix *mixture) (chance float32) {
	for k, z := range l.topics {
		chance += mix[z] * l.chances[k]
	}
	return chance
}

// mixOf estimates P(topic | document), but for a factor, by expectation maximisation.
func mixOf(words []likelihoods, counts []float32) (mix mixture) {
	for range foldings {
		before := mix
		for z := range before {
			before[z] += alpha
		}
		clear(mix[:])
		for i := range words {
			if chance := words[i].under(&before); chance > 0 {
				for k, z := range words[i].topics {
					mix[z] += counts[i] * before[z] * words[i].chances[k] / chance
				}
			}
		}
	}
	return mix
}

func length(vector []float32) float32 {
	square := 0.0
	for _, value := range vector {
		square += float64(value) * float64(value)
	}
	return float32(math.Sqrt(square))
}

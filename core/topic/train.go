package topic

import (
	"cmp"
	"context"
	"encoding/binary"
	"maps"
	"math"
	"math/rand/v2"
	"slices"

	"catchword/core/nn/kernel"
	"catchword/core/packed"
)

const (
	// LeastDocuments is how many documents a language needs to get a model.
	LeastDocuments = 10
	// A language has twice the root of its number of documents in topics, up to mostTopics.
	mostTopics = 200
	// Only so many tokens of a document count, and so many of the stems that several documents have.
	mostTokens, mostStems, leastSpread = 1000, 40_000, 2
	sweeps                             = 60
)

// Train fits topics to each language's documents, given as the hashes of their
// stems, by collapsed Gibbs sampling (Griffiths and Steyvers 2004). It is seeded.
// It returns nil if no language has enough documents.
func Train(ctx context.Context, texts map[string][][]uint64) ([]byte, error) {
	languages := make(map[string][]byte)
	for code, documents := range texts {
		if len(documents) < LeastDocuments {
			continue
		}
		s := newSampler(documents)
		for range sweeps {
			if err := s.sweep(ctx); err != nil {
				return nil, err
			}
		}
		languages[code] = s.encode()
	}
	if len(languages) == 0 {
		return nil, nil
	}
	return packed.Pack(languages), nil
}

type token struct {
	word  int32
	topic uint8
}

type sampler struct {
	random    *rand.Rand
	stems     []uint64
	documents [][]token
	// sizes counts each topic's tokens, and byWord has such a row for each stem, plus beta.
	sizes, byWord []float32
}

func newSampler(documents [][]uint64) *sampler {
	topics := min(int(2*math.Sqrt(float64(len(documents)))), mostTopics)
	s := &sampler{random: rand.New(rand.NewPCG(1, 2)), stems: widespread(documents), sizes: make([]float32, topics)}
	s.byWord = slices.Repeat([]float32{beta}, topics*len(s.stems))
	for _, stems := range documents {
		var tokens []token
		for _, stem := range stems[:min(len(stems), mostTokens)] {
			if word, kept := slices.BinarySearch(s.stems, stem); kept {
				t := token{int32(word), uint8(s.random.IntN(topics))}
				s.row(t.word)[t.topic]++
				s.sizes[t.topic]++
				tokens = append(tokens, t)
			}
		}
		s.documents = append(s.documents, tokens)
	}
	return s
}

// widespread returns, in order, the stems that the most documents have.
func widespread(documents [][]uint64) []uint64 {
	spread := make(map[uint64]int)
	for _, stems := range documents {
		for _, stem := range slices.Compact(slices.Sorted(slices.Values(stems[:min(len(stems), mostTokens)]))) {
			spread[stem]++
		}
	}
	maps.DeleteFunc(spread, func(_ uint64, documents int) bool { return documents < leastSpread })
	stems := slices.SortedFunc(maps.Keys(spread), func(a, b uint64) int { return cmp.Or(cmp.Compare(spread[b], spread[a]), cmp.Compare(a, b)) })
	stems = stems[:min(len(stems), mostStems)]
	slices.Sort(stems)
	return stems
}

func (s *sampler) row(word int32) []float32 {
	return s.byWord[int(word)*len(s.sizes):][:len(s.sizes)]
}

// sweep draws each token's topic again, in proportion to
// (n(word,topic) + β) · (n(document,topic) + α) / (n(topic) + Vβ).
func (s *sampler) sweep(ctx context.Context) error {
	inDocument, factors := make([]float32, len(s.sizes)), make([]float32, len(s.sizes))
	count := func(t token, by float32) {
		s.row(t.word)[t.topic] += by
		s.sizes[t.topic] += by
		inDocument[t.topic] += by
		factors[t.topic] = s.factor(inDocument, int(t.topic))
	}
	for _, tokens := range s.documents {
		if err := ctx.Err(); err != nil {
			return err
		}
		clear(inDocument)
		for _, t := range tokens {
			inDocument[t.topic]++
		}
		for z := range factors {
			factors[z] = s.factor(inDocument, z)
		}
		for i := range tokens {
			count(tokens[i], -1)
			tokens[i].topic = s.draw(s.row(tokens[i].word), factors)
			count(tokens[i], 1)
		}
	}
	return nil
}

func (s *sampler) factor(inDocument []float32, z int) float32 {
	return (inDocument[z] + alpha) / (s.sizes[z] + beta*float32(len(s.stems)))
}

func (s *sampler) draw(row, factors []float32) uint8 {
	left := s.random.Float32() * kernel.Dot(row, factors)
	for z := range row {
		if left -= row[z] * factors[z]; left < 0 {
			return uint8(z)
		}
	}
	return uint8(len(row) - 1)
}

func (s *sampler) encode() []byte {
	entries, order := make([]packed.Entry, len(s.stems)), make([]int, len(s.sizes))
	for word, stem := range s.stems {
		row := s.row(int32(word))
		for z := range order {
			order[z] = z
		}
		slices.SortStableFunc(order, func(y, z int) int { return cmp.Compare(row[z], row[y]) })
		value := make([]byte, entrySize)
		for k, z := range order[:min(len(order), topicsPerWord)] {
			value[2*k], value[2*k+1] = byte(z), byte(math.Round(math.MaxUint8*math.Round(float64(row[z]))/math.Round(float64(row[order[0]]))))
		}
		entries[word] = packed.Entry{Key: keyOf(stem), Value: value}
	}
	var sizes []byte
	for _, size := range s.sizes {
		sizes = binary.LittleEndian.AppendUint32(sizes, uint32(size))
	}
	return packed.Pack(map[string][]byte{"words": packed.BuildTable(entries, entrySize), "sizes": sizes})
}

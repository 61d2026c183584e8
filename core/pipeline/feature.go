package pipeline

import (
	"math"
	"slices"
)

// Feature is a named number that describes a candidate.
type Feature struct {
	Name, Meaning string
	Source        Source
	// prepare does the work that all of a document's candidates share.
	prepare func(s *sheet) value
}

type value func(c *item) float32

// Source is a set of things that features work from, besides the document.
type Source uint8

// The sources.
const (
	// Corpus is the bundled document frequencies.
	Corpus Source = 1 << iota
	// Keyphrases is the counts of the documents that the pipeline was trained on.
	Keyphrases
	// Anaphors is the English resolver.
	Anaphors
	Citations
	Concepts
)

// Has reports whether the set holds the source.
func (s Source) Has(source Source) bool { return s&source != 0 }

var features = slices.Concat(
	formFeatures, positionFeatures, frequencyFeatures, corpusFeatures, keyphraseFeatures, anaphorFeatures, citationFeatures, conceptFeatures,
)

// Features lists the features, like ones together.
func Features() []Feature { return slices.Clone(features) }

func lookUp(name string) *Feature {
	if i := slices.IndexFunc(features, func(f Feature) bool { return f.Name == name }); i >= 0 {
		return &features[i]
	}
	return nil
}

func featureNames() []string {
	names := make([]string, len(features))
	for i, f := range features {
		names[i] = f.Name
	}
	return names
}

// each is for a feature that needs no preparing.
func each(of func(s *sheet, c *item) float32) func(*sheet) value {
	return func(s *sheet) value { return func(c *item) float32 { return of(s, c) } }
}

// column is for one that is worked out for all items at once.
func column(of func(s *sheet) []float32) func(*sheet) value {
	return func(s *sheet) value {
		values := of(s)
		return func(c *item) float32 { return values[c.index] }
	}
}

func product(first, second func(*sheet) value) func(*sheet) value {
	return func(s *sheet) value {
		a, b := first(s), second(s)
		return func(c *item) float32 { return a(c) * b(c) }
	}
}

func flag(set bool) float32 {
	if set {
		return 1
	}
	return 0
}

func count[T any](of []T, test func(T) bool) (n float32) {
	for _, one := range of {
		n += flag(test(one))
	}
	return n
}

func log2(x float32) float32 { return float32(math.Log2(float64(x))) }
func exp2(x float32) float32 { return float32(math.Exp2(float64(x))) }

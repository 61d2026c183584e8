// Package related finds what other documents say about one: those that are most
// like it, and the sentences that cite it.
package related

import (
	"cmp"
	"context"
	"math"
	"slices"

	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/read"
)

// Collection is a library or a batch. It is safe for concurrent use.
type Collection interface {
	// Like returns other documents that have the terms, the most alike first.
	Like(ctx context.Context, doc *read.Document, terms Terms, limit int) ([]*read.Document, error)
	// Citing returns documents whose references may hold the document's title.
	Citing(ctx context.Context, doc *read.Document) ([]*read.Document, error)
}

// Term is a stem and its weight in a text.
type Term struct {
	Stem uint64
	// Text is its first spelling.
	Text   string
	Weight float32
}

// Terms are a text's TF-IDF vector at length 1, in the order of the stems.
type Terms []Term

// TermsOf weighs the tokens that are not stop words, numbers or signs.
func TermsOf(tokens []lang.Token, idf feature.IDF) Terms {
	var terms Terms
	places := make(map[uint64]int)
	var counts []float32
	for _, token := range tokens {
		if !token.IsContent() {
			continue
		}
		at, known := places[token.Fingerprint.Hash]
		if !known {
			at, places[token.Fingerprint.Hash] = len(terms), len(terms)
			terms, counts = append(terms, Term{token.Fingerprint.Hash, token.Folded, idf.Word(token.Word)}), append(counts, 0)
		}
		counts[at]++
	}
	square := 0.0
	for i := range terms {
		terms[i].Weight *= counts[i]
		square += float64(terms[i].Weight * terms[i].Weight)
	}
	for i := range terms {
		terms[i].Weight /= float32(math.Sqrt(square))
	}
	slices.SortFunc(terms, func(a, b Term) int { return cmp.Compare(a.Stem, b.Stem) })
	return terms
}

// Cosine is the likeness of two texts, from 0 to 1. Its time goes by the other's length.
func (t Terms) Cosine(other Terms) (cosine float32) {
	for _, term := range other {
		if at, found := slices.BinarySearchFunc(t, term.Stem, func(own Term, stem uint64) int { return cmp.Compare(own.Stem, stem) }); found {
			cosine += t[at].Weight * term.Weight
		}
	}
	return cosine
}

// Heaviest returns so many of the terms, the heaviest first.
func (t Terms) Heaviest(count int) []Term {
	sorted := slices.Clone(t)
	slices.SortFunc(sorted, func(a, b Term) int { return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(a.Stem, b.Stem)) })
	return sorted[:min(count, len(sorted))]
}

package precedent

import (
	"cmp"
	"math"
	"slices"

	"catchword/core/lang"
	"catchword/core/packed"
	"catchword/core/phrase"
)

const (
	// openingTokens of a document stand for the whole.
	openingTokens = 800
	// A word counts so many times in the title, and in a shelved document's keyphrases.
	titleCount, keyphraseCount = 2, 4
	// A document is shelved and sought by so many of its heaviest terms.
	shelvedTerms, soughtTerms = 30, 128
)

// A term is the hash of a stem, or of two in a row, with its count or its weight.
type term struct {
	key    uint64
	weight float32
	pair   bool
}

// appendTerms appends a term for each use.
func appendTerms(terms []term, tokens []lang.Token, count float32) []term {
	var previous uint64
	for _, token := range tokens {
		if !token.IsContent() {
			previous = 0
			continue
		}
		if terms = append(terms, term{token.Fingerprint.Hash, count, false}); previous != 0 {
			terms = append(terms, term{packed.Mix(previous, token.Fingerprint.Hash), count, true})
		}
		previous = token.Fingerprint.Hash
	}
	return terms
}

// count returns the distinct terms of a document's opening and of its keyphrases. It reuses the buffer.
func count(buffer []term, a *phrase.Analysis, keyphrases []string) []term {
	opening := a.Tokens[:min(len(a.Tokens), openingTokens)]
	title := min(a.TitleTokens, len(opening))
	uses := appendTerms(appendTerms(buffer[:0], opening[:title], titleCount), opening[title:], 1)
	for _, text := range keyphrases {
		uses = appendTerms(uses, a.Vocabulary.Words(text), keyphraseCount)
	}
	slices.SortFunc(uses, func(a, b term) int { return cmp.Compare(a.key, b.key) })
	terms := uses[:0]
	for _, use := range uses {
		if last := len(terms) - 1; last >= 0 && terms[last].key == use.key {
			terms[last].weight += use.weight
		} else {
			terms = append(terms, use)
		}
	}
	return terms
}

// weigh turns counts into the heaviest terms of a TF-IDF vector, at length 1. A term with no rarity is left out.
func weigh(terms []term, most int, rarity func(key uint64) float32) []term {
	kept := terms[:0]
	for _, t := range terms {
		if r := rarity(t.key); r > 0 {
			kept = append(kept, term{t.key, r * float32(math.Sqrt(float64(t.weight))), t.pair})
		}
	}
	slices.SortFunc(kept, func(a, b term) int { return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.key, b.key)) })
	kept = kept[:min(len(kept), most)]
	var square float64
	for _, t := range kept {
		square += float64(t.weight * t.weight)
	}
	for i := range kept {
		kept[i].weight /= float32(math.Sqrt(square))
	}
	return kept
}

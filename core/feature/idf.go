package feature

import (
	"catchword/core/lang"
	"catchword/core/phrase"
)

// IDF gives log₂(N / (1 + df)) over the documents that one language's statistics
// were counted on. It uses nothing that their keyphrases told.
type IDF struct {
	statistics *Statistics
	scope      scope
	documents  uint8
}

// IDF returns the inverse document frequencies of a language.
func (s *Statistics) IDF(code string) IDF {
	return IDF{s, scopeOf(code), s.get(scopeOf(code), ofDocuments, 0).seen}
}

const (
	levelsPerDoubling = 8
	// commonest is about the level of the most frequent everyday word.
	commonest = 110
)

// Word is the IDF of a word's stem. In a language with no corpus, the word's
// frequency in everyday text stands in.
func (f IDF) Word(word *lang.Word) float32 {
	if f.documents == 0 {
		return float32(max(commonest-int(word.Frequency), 1)) / levelsPerDoubling
	}
	return f.of(ofWord, word.Fingerprint.Hash)
}

// Phrase is the IDF of a candidate. In a language with no corpus, it is that of its rarest word.
func (f IDF) Phrase(a *phrase.Analysis, c *phrase.Candidate) (idf float32) {
	if f.documents != 0 {
		return f.of(ofPhrase, c.Key)
	}
	for _, token := range a.Words(c.Model) {
		idf = max(idf, f.Word(token.Word))
	}
	return idf
}

// Rarest is the IDF of a thing that one document has.
func (f IDF) Rarest() float32 {
	if f.documents == 0 {
		return commonest / levelsPerDoubling
	}
	return float32(max(int(f.documents)-levelsPerDoubling, 1)) / levelsPerDoubling
}

func (f IDF) of(kind subject, hash uint64) float32 {
	// Rarer things are on record only if they were keyphrases, which must not show.
	seen := max(f.statistics.get(f.scope, kind, hash).seen, level(kind.leastSeen()-1))
	return float32(max(int(f.documents)-int(seen), 1)) / levelsPerDoubling
}

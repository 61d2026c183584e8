package phrase

import (
	"catchword/core/lang"
	"catchword/core/read"
)

// Locate returns where each phrase, or a variant of it, stands in the document.
// It serves phrases that a person typed, which need not be candidates.
func Locate(doc *read.Document, code string, phrases []string) [][]Span {
	return locate(doc, lang.Bundled().NewVocabulary(code), phrases)
}

// Locate is the function of that name, and faster for knowing the document's words.
func (a *Analysis) Locate(phrases []string) [][]Span { return locate(a.Doc, a.Vocabulary, phrases) }

func locate(doc *read.Document, vocabulary *lang.Vocabulary, phrases []string) [][]Span {
	spans := make([][]Span, len(phrases))
	if len(phrases) == 0 {
		return spans
	}
	wanted, longest := make(map[uint64][]int), 0
	for i, phrase := range phrases {
		if words := vocabulary.Words(phrase); len(words) > 0 {
			wanted[Key(words)] = append(wanted[Key(words)], i)
			longest = max(longest, len(words)+2) // the text may spell a compound as several words
		}
	}
	for offset, end := range passages(doc.Text, 0, len(doc.Text)) {
		tokens := vocabulary.Words(doc.Text[offset:end])
		for start := range tokens {
			var key keyBuilder
			for last := start; last < min(start+longest, len(tokens)); last++ {
				key.add(tokens[last].Word)
				span := Span{offset + int(tokens[start].Start), offset + int(tokens[last].End)}
				for _, i := range wanted[key.key()] {
					if n := len(spans[i]); n == 0 || spans[i][n-1].End <= span.Start {
						spans[i] = append(spans[i], span)
					}
				}
			}
		}
	}
	return spans
}

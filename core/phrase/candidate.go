package phrase

import (
	"slices"

	"catchword/core/lang"
)

// Candidate is a phrase that may be a keyphrase, with all its variants.
type Candidate struct {
	// Key is the same for all variants, in every document of the language.
	Key uint64
	// AcronymKey is the key of the acronym that stands for the phrase, or 0.
	AcronymKey uint64
	// Occurrences are in order, and include those of the acronym.
	Occurrences []Occurrence
	// Model is the first occurrence that is not the acronym.
	Model Occurrence
	// Extended is how often the most frequent longer phrase around it occurs.
	Extended int32
}

// Occurrence is a run of tokens, from Start up to End.
type Occurrence struct{ Start, End int32 }

// Len is the number of tokens.
func (o Occurrence) Len() int { return int(o.End - o.Start) }

// Span is a part of a document's text, as byte offsets.
type Span struct{ Start, End int }

// Words returns the tokens of an occurrence.
func (a *Analysis) Words(o Occurrence) []lang.Token { return a.Tokens[o.Start:o.End] }

func (a *Analysis) head(o Occurrence) *lang.Token {
	if a.Vocabulary.Language.HeadFirst {
		return &a.Tokens[o.Start]
	}
	return &a.Tokens[o.End-1]
}

// HasNoun reports whether the candidate is headed by a noun, or by what serves
// as one, more often than the tagger errs.
func (a *Analysis) HasNoun(c *Candidate) bool {
	const errorOdds = 8
	nominal := 0
	for _, o := range c.Occurrences {
		head := a.head(o)
		if isNoun(head) || o.Len() > 1 && (head.Tag <= lang.Adjective || head.Is(lang.Gerund) || a.Vocabulary.Language.NominalVerbs) {
			if nominal++; errorOdds*nominal >= len(c.Occurrences) {
				return true
			}
		}
	}
	return false
}

// StandsAlone reports whether the candidate ever holds the head of its noun
// phrase, rather than only qualifying another word.
func (a *Analysis) StandsAlone(c *Candidate) bool {
	return slices.ContainsFunc(c.Occurrences, func(o Occurrence) bool {
		if a.Vocabulary.Language.HeadFirst {
			return !a.Continues(int(o.Start))
		}
		return !a.Continues(int(o.End))
	})
}

// IsInseparable reports whether the candidate's words occur nowhere but in it.
func (a *Analysis) IsInseparable(c *Candidate) bool {
	return !slices.ContainsFunc(a.Words(c.Model), func(token lang.Token) bool { return int(a.Use(token.Word).Count) > len(c.Occurrences) })
}

// isNoun distrusts the tagger on a word that it only ever learned as an adjective.
func isNoun(token *lang.Token) bool {
	return token.Tag.Nominal() && (!token.CanBe(lang.Adjective) || token.CanBe(lang.Noun) || token.CanBe(lang.ProperNoun) || token.Is(lang.AllCapitals))
}

// Span returns where an occurrence stands in the text.
func (a *Analysis) Span(o Occurrence) Span {
	return Span{int(a.Tokens[o.Start].Start), int(a.Tokens[o.End-1].End)}
}

// Spans returns where a candidate stands in the text, in order and without overlap.
func (a *Analysis) Spans(c *Candidate) []Span {
	spans := make([]Span, 0, len(c.Occurrences))
	for _, o := range c.Occurrences {
		if span := a.Span(o); len(spans) == 0 || span.Start >= spans[len(spans)-1].End {
			spans = append(spans, span)
		}
	}
	return spans
}

// keyBuilder hashes a phrase's stems. Prepositions and articles within it count
// only as a gap, so "analyse de données" and "analyse des données" share a key.
type keyBuilder struct {
	hash uint64
	gap  bool
}

var gapFingerprint = lang.NewFingerprint(" ")

func (k *keyBuilder) add(word *lang.Word) {
	if k.hash != 0 && word.IsGrammatical() {
		k.gap = true
		return
	}
	if k.gap {
		k.hash, k.gap = gapFingerprint.After(k.hash), false
	}
	k.hash = word.Fingerprint.After(k.hash)
}

func (k *keyBuilder) key() uint64 {
	if k.gap { // as in "vitamin A"
		return gapFingerprint.After(k.hash)
	}
	return k.hash
}

// Key returns the key that a candidate with these words would have.
func Key(words []lang.Token) uint64 {
	var key keyBuilder
	for i := range words {
		key.add(words[i].Word)
	}
	return key.key()
}

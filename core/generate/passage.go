package generate

import (
	"cmp"
	"math"
	"slices"

	"catchword/core/lang"
	"catchword/core/nn"
	"catchword/core/phrase"
)

const (
	// passageTokens is the most that a network reads at once: a title and a long abstract.
	passageTokens = 300
	// mostPassages of a long document are read.
	mostPassages = 4
	// mostHintTokens is how much of the similar documents' keyphrases is read.
	mostHintTokens = 64
	traitWidth     = 16
)

// A sequence is words for an encoder to read.
type sequence struct {
	words []*word
	// traits has, for each word, facts that a network would need far more text to work out.
	traits [][traitWidth]uint8
}

// A passage is a run of a document's tokens, with the keyphrases of similar documents.
type passage struct {
	text, hints sequence
	start       int // token
}

// starts returns the first tokens of the passages that stand for a document: its opening, and
// those in which its recurring noun phrases are thickest.
func starts(a *phrase.Analysis) []int {
	worth := make([]float64, len(a.Tokens)/passageTokens+1)
	for _, c := range a.NounPhrases() {
		for _, o := range c.Occurrences {
			worth[int(o.Start)/passageTokens] += math.Log(float64(len(c.Occurrences)))
		}
	}
	others := slices.DeleteFunc(nn.Span{Start: 1, End: len(worth)}.Rows(), func(i int) bool { return worth[i] == 0 })
	slices.SortStableFunc(others, func(i, j int) int { return cmp.Compare(worth[j], worth[i]) })
	firsts := []int{0}
	for _, i := range others[:min(len(others), mostPassages-1)] {
		firsts = append(firsts, min(i*passageTokens, len(a.Tokens)-passageTokens/2))
	}
	return firsts
}

func (s *speller) passage(a *phrase.Analysis, start int, hints []string) *passage {
	tokens := a.Tokens[start:min(start+passageTokens, len(a.Tokens))]
	p := &passage{start: start, text: sequence{s.words(a.Vocabulary, tokens), make([][traitWidth]uint8, len(tokens))}}
	counts := map[uint64]int{}
	for _, w := range p.text.words {
		counts[w.form]++
	}
	for i, t := range tokens {
		count := counts[p.text.words[i].form]
		p.text.traits[i] = flags(
			start+i < a.TitleTokens, int(a.Use(t.Word).First) < a.TitleTokens, i < 50, count > 1, count > 2, count > 4, count > 8,
			t.Is(lang.Stop), t.Is(lang.Capitalised) && !t.At(lang.CaseForced), t.Is(lang.AllCapitals|lang.MixedCase),
			t.Tag.Nominal(), t.Tag == lang.Adjective, t.Tag == lang.Verb, a.Continues(start+i) && i > 0, t.At(lang.OpensSentence), t.Frequency == 0,
		)
	}
	for rank, text := range hints {
		words := s.words(a.Vocabulary, a.Vocabulary.Words(text+" ;"))
		if len(p.hints.words)+len(words) > mostHintTokens {
			break
		}
		for _, w := range words {
			count := counts[w.form]
			p.hints.words = append(p.hints.words, w)
			p.hints.traits = append(p.hints.traits, flags(count > 0, count > 1, count > 4, rank < 1, rank < 2, rank < 4, rank < 8, rank < 12))
		}
	}
	return p
}

func flags(facts ...bool) (traits [traitWidth]uint8) {
	for i, holds := range facts {
		if holds {
			traits[i] = 1
		}
	}
	return traits
}

// places lists where the word stands, in any inflection, counting from first.
func (s *sequence) places(w *word, first int) (places []int) {
	for i, other := range s.words {
		if other.form == w.form {
			places = append(places, first+i)
		}
	}
	return places
}

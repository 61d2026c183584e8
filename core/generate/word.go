package generate

import (
	"cmp"

	"catchword/core/lang"
	"catchword/core/packed"
	"catchword/core/phrase"
	"catchword/core/wordvec"
)

// A word is a spelling, with all that a network knows of it.
type word struct {
	*lang.Word
	vector []float32
	// form is the same for its inflections, any of which may be copied for it.
	form   uint64
	column int
}

// A speller makes words, and remembers them.
type speller struct {
	lexicon *Lexicon
	static  wordvec.Static
	known   map[spelling]*word
}

type spelling struct{ code, text string }

func (s *speller) word(v *lang.Vocabulary, w *lang.Word) *word {
	key := spelling{v.Language.Code, w.Text}
	if known := s.known[key]; known != nil {
		return known
	}
	if s.known == nil {
		s.known = map[spelling]*word{}
	}
	s.known[key] = &word{w, s.static.Word(w.Folded), packed.Hash(0, v.Form(v.Lowered(w))), cmp.Or(s.lexicon.columnOf[w.Folded], unknownColumn)}
	return s.known[key]
}

func (s *speller) words(v *lang.Vocabulary, tokens []lang.Token) []*word {
	words := make([]*word, len(tokens))
	for i, token := range tokens {
		words[i] = s.word(v, token.Word)
	}
	return words
}

// phrase returns the words of a phrase, as the text has them if it has the phrase. It then gives the candidate too.
func (s *speller) phrase(a *phrase.Analysis, text string) ([]*word, *phrase.Candidate) {
	tokens := a.Vocabulary.Words(text)
	c := a.Find(phrase.Key(tokens))
	if c != nil && c.Key == phrase.Key(tokens) {
		tokens = a.Words(c.Model)
	}
	return s.words(a.Vocabulary, tokens), c
}

func keyOf(words []*word) uint64 {
	tokens := make([]lang.Token, len(words))
	for i, w := range words {
		tokens[i].Word = w.Word
	}
	return phrase.Key(tokens)
}

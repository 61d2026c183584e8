package lang

import (
	"slices"
)

// Sentence is a sentence of a treebank.
type Sentence struct {
	Text string
	// Words are in order. Those that are written as one, such as the di and la of
	// della, share their offsets.
	Words []TaggedWord
}

// TaggedWord is a word of a treebank.
type TaggedWord struct {
	// Start and End are byte offsets into the sentence's text.
	Start, End int
	Tag        Tag
	// Head is the index of the word that this one depends on, or -1.
	Head  int
	Lemma string
}

// tagOver returns the treebank's tag for a token of ours: that of the word
// within it on which the others depend, or of the first of a contraction.
func (s *Sentence) tagOver(token *Token) Tag {
	inside := func(i int) bool {
		return i >= 0 && i < len(s.Words) && s.Words[i].Start < int(token.End) && s.Words[i].End > int(token.Start)
	}
	first := slices.IndexFunc(s.Words, func(w TaggedWord) bool { return w.End > int(token.Start) })
	if !inside(first) {
		return Other
	}
	if s.Words[first].End >= int(token.End) {
		return s.Words[first].Tag
	}
	for i := first; inside(i); i++ {
		if word := s.Words[i]; word.Tag != Punctuation && !inside(word.Head) {
			return word.Tag
		}
	}
	return s.Words[first].Tag
}

// goldTokens returns our tokens for a sentence, with the treebank's tags. Where
// a segmenter would guess at word boundaries, the treebank's are used.
func (v *Vocabulary) goldTokens(s *Sentence) []Token {
	var tokens []Token
	if v.Language.segmented() {
		tokens = v.treebankTokens(s)
	} else {
		tokens = v.appendWords(nil, s.Text, 0)
	}
	tokens = v.markSentences(tokens, s.Text)
	for i := range tokens {
		tokens[i].Tag = s.tagOver(&tokens[i])
	}
	if len(tokens) > 0 {
		v.markCase(tokens, isHeading(tokens))
	}
	return tokens
}

func (l *Language) segmented() bool { return l.Unspaced || l.proclitics != "" }

func (v *Vocabulary) treebankTokens(s *Sentence) []Token {
	tokens := make([]Token, 0, len(s.Words))
	for i, word := range s.Words {
		text := Clean(s.Text[word.Start:word.End])
		if i > 0 && s.Words[i-1].Start == word.Start {
			continue
		}
		if i > 0 && s.Words[i-1].End == word.Start {
			text = v.restoreArticle(s.Text[s.Words[i-1].Start:word.Start], text)
		}
		if i+1 < len(s.Words) && s.Words[i+1].Start == word.End && s.Words[i+1].Tag == Pronoun {
			text = v.restoreEnding(text)
		}
		tokens = append(tokens, Token{Word: v.whole(text), Start: int32(word.Start), End: int32(word.End)})
	}
	return tokens
}

// startsWord reports whether a treebank word starts at the offset.
func (s *Sentence) startsWord(at int) bool {
	_, found := slices.BinarySearchFunc(s.Words, at, func(w TaggedWord, at int) int { return w.Start - at })
	return found
}

// Accuracy is how well a language's model agrees with a treebank, in percent.
type Accuracy struct {
	Tokens int
	// Tags is the share of tokens with the right tag, given the right word boundaries.
	Tags float64
	// Boundaries is the F1 of the words that a segmenter finds, or 0 where there is none.
	Boundaries float64
}

// Evaluate compares a language's model with sentences that it has not seen.
func (m *Models) Evaluate(code string, sentences []Sentence) Accuracy {
	v := m.NewVocabulary(code)
	var total, right, found, matched int
	for i := range sentences {
		gold := v.goldTokens(&sentences[i])
		tagged := slices.Clone(gold)
		v.tag(tagged)
		ours := v.Words(sentences[i].Text)
		for j, token := range gold {
			if tagged[j].Tag == token.Tag {
				right++
			}
			if slices.ContainsFunc(ours, func(t Token) bool { return t.Start == token.Start && t.End == token.End }) {
				matched++
			}
		}
		total, found = total+len(gold), found+len(ours)
	}
	accuracy := Accuracy{Tokens: total, Tags: 100 * float64(right) / float64(total)}
	if v.segmenter != nil {
		accuracy.Boundaries = 200 * float64(matched) / float64(total+found)
	}
	return accuracy
}

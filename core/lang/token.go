package lang

import (
	"cmp"
	"strings"
	"unicode/utf8"
)

// Token is one occurrence of a word.
type Token struct {
	*Word
	// Start and End are byte offsets into the text.
	Start, End int32
	Tag        Tag
	Place      Place
}

// Place is a set of facts about where a token stands.
type Place uint8

// The facts.
const (
	OpensSentence Place = 1 << iota
	OpensParagraph
	// CaseForced marks a token whose capitals say nothing about it, because it
	// opens a sentence or stands in a Title Case or upper-case passage.
	CaseForced
	// TitleCase marks a token in a passage whose words all start with a capital.
	TitleCase
	// Shouted marks a token in an upper-case passage.
	Shouted
	// InHeading marks a token in a short paragraph with no final punctuation.
	InHeading
	// Private marks a part of an account number.
	Private
	// MaybeNoun marks a token that the tagger all but took for a noun, or a verb
	// that it all but took for an adjective.
	MaybeNoun
)

// At reports whether the token has any of the facts.
func (t *Token) At(facts Place) bool { return t.Place&facts != 0 }

// AppendParagraph appends the tagged tokens of text[start:end], which holds no
// line break.
func (v *Vocabulary) AppendParagraph(tokens []Token, text string, start, end int) []Token {
	first := len(tokens)
	tokens = v.appendWords(tokens, text[:end], start)
	if len(tokens) == first {
		return tokens
	}
	tokens = tokens[:first+len(v.markSentences(tokens[first:], text))]
	paragraph := tokens[first:]
	markAccountNumbers(paragraph)
	heading := isHeading(paragraph)
	for len(paragraph) > 0 {
		sentence := paragraph[:sentenceLength(paragraph)]
		v.markCase(sentence, heading)
		v.tag(sentence)
		paragraph = paragraph[len(sentence):]
	}
	return tokens
}

// Words returns the tokens of a phrase, with no tags or places.
func (v *Vocabulary) Words(phrase string) []Token {
	tokens := v.appendWords(nil, phrase, 0)
	return v.markSentences(tokens, phrase)
}

func (v *Vocabulary) appendWords(tokens []Token, text string, at int) []Token {
	for at < len(text) {
		if text[at] == ' ' {
			at++
			continue
		}
		kind, size := classAt(text, at)
		end := at + size
		switch kind {
		case space:
			at = end
			continue
		case alphanumeric:
			end = wordEnd(text, at)
		case ideograph:
			end = runEnd(text, at, ideograph)
			tokens, at = v.appendIdeographs(tokens, text[:end], at), end
			continue
		case sign:
			if startsDottedName(text, at) {
				end = wordEnd(text, end)
			}
		}
		tokens, at = appendPieces(tokens, v.word(text[at:end]), at, end), end
	}
	return tokens
}

func appendPieces(tokens []Token, word *Word, start, end int) []Token {
	if word.pieces == nil {
		return append(tokens, Token{Word: word, Start: int32(start), End: int32(end)})
	}
	for _, piece := range word.pieces {
		tokens = append(tokens, Token{Word: piece.word, Start: int32(start), End: int32(start + piece.size)})
		start += piece.size
	}
	return tokens
}

// split returns the words that are written together in a spelling, or nil if it
// is one word.
func (v *Vocabulary) split(spelling string, word *Word) []piece {
	if word.Is(Sign | Number | Identifier) {
		return nil
	}
	if v.segmenter != nil && v.Language.proclitics != "" {
		return v.splitClitics(spelling, word)
	}
	cut := cmp.Or(v.apostropheCut(spelling), v.particleCut(spelling, word))
	if cut == 0 {
		return nil
	}
	before, after := spelling[:cut], spelling[cut:]
	pieces := []piece{{v.whole(before), len(before)}}
	if rest := v.word(after); rest.pieces != nil {
		return append(pieces, rest.pieces...)
	}
	return append(pieces, piece{v.word(after), len(after)})
}

// apostropheCut returns where an elided word ends or a possessive starts, or 0.
func (v *Vocabulary) apostropheCut(spelling string) int {
	const apostrophes = "'’"
	first := strings.IndexAny(spelling, apostrophes)
	if first <= 0 {
		return 0
	}
	if inList(v.Language.elisions, strings.ToLower(spelling[:first])) {
		return len(spelling) - len(strings.TrimLeft(spelling[first:], apostrophes))
	}
	if last := strings.LastIndexAny(spelling, apostrophes); inList(v.Language.possessives, v.Language.fold(spelling[last:])) {
		return last
	}
	return 0
}

// particleCut returns where a particle starts, or 0.
func (v *Vocabulary) particleCut(spelling string, word *Word) int {
	for particle := range strings.FieldsSeq(v.Language.particles) {
		if noun, found := strings.CutSuffix(spelling, particle); found && !word.Is(Stop) && utf8.RuneCountInString(noun) >= 2 {
			return len(noun)
		}
	}
	return 0
}

func inList(list, word string) bool {
	for listed := range strings.SplitSeq(list, " ") {
		if listed == word {
			return word != ""
		}
	}
	return false
}

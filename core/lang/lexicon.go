package lang

import "catchword/core/packed"

// Usage is how a word was used in the text that the language's model learned from.
type Usage struct {
	// Usual is the word's most frequent tag, or NoTag.
	Usual Tag
	// Frequency is the packed.Level of its count in a million words of everyday text.
	Frequency uint8
	// Case says how it is written in the middle of a sentence.
	Case Case

	tags    uint16 // a bit for each of its tags but Punctuation; none for a rare word
	certain bool   // it is frequent and all but always has the usual tag
	seen    uint8  // the packed.Level of its count in all text
}

// Case is a way to write a word.
type Case uint8

// The cases.
const (
	UnknownCase Case = iota
	LowerCase
	NameCase
	UpperCase
)

const usageSize = 6

func (u Usage) encode() []byte {
	flags := byte(u.Case) << 1
	if u.certain {
		flags |= 1
	}
	return []byte{byte(u.Usual), u.Frequency, flags, byte(u.tags), byte(u.tags >> 8), u.seen}
}

// lexicon holds the Usage of folded words.
type lexicon struct{ table packed.Table }

func lexiconKey(folded string) uint64 { return packed.Hash(0, folded) }

func (l *lexicon) usage(folded string) Usage {
	value := l.table.Get(lexiconKey(folded))
	if value == "" {
		return Usage{Usual: NoTag}
	}
	return Usage{
		Usual: Tag(value[0]), Frequency: value[1], Case: Case(value[2] >> 1), certain: value[2]&1 != 0,
		tags: uint16(value[3]) | uint16(value[4])<<8, seen: value[5],
	}
}

// CanBe reports whether the word is known to occur with the tag.
func (u Usage) CanBe(tag Tag) bool { return u.tags>>tag&1 != 0 }

// Besides words, the lexicon holds names of two words and the endings of nouns.
func nameKey(first, second *Word) uint64 {
	return packed.Hash(packed.Hash(1, first.Folded), second.Folded)
}
func endingKey(ending string) uint64 { return packed.Hash(2, ending) }

// IsName reports whether two words in a row are usually a name, as "New York" is.
func (v *Vocabulary) IsName(first, second *Word) bool {
	return v.lexicon.table.Get(nameKey(first, second)) != ""
}

const longestEnding = 4

// LemmaChance is the chance that a noun is in its dictionary form, going by its
// ending. It is known only for languages that decline.
func (v *Vocabulary) LemmaChance(noun *Word) float32 {
	for letters := longestEnding; letters > 0; letters-- {
		if value := v.lexicon.table.Get(endingKey(suffix(noun.Folded, letters))); value != "" {
			return float32(value[0]) / 255
		}
	}
	return 0
}

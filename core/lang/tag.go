package lang

import "slices"

// Tag is a Universal Dependencies part of speech.
type Tag uint8

// The tags, from the most to the least likely in a keyphrase, so that a
// threshold on a tag's number makes sense as a feature.
const (
	Noun Tag = iota
	ProperNoun
	Other
	Adjective
	Numeral
	Verb
	Adverb
	Symbol
	Interjection
	Particle
	Adposition
	Determiner
	Conjunction
	Subordinator
	Pronoun
	Auxiliary
	Punctuation

	// NoTag stands before and after a sentence, and for an unknown word's usual tag.
	NoTag
)

const tagCount = int(NoTag)

var tagNames = [...]string{
	"NOUN", "PROPN", "X", "ADJ", "NUM", "VERB", "ADV", "SYM", "INTJ", "PART",
	"ADP", "DET", "CCONJ", "SCONJ", "PRON", "AUX", "PUNCT", "_",
}

// ParseTag returns the tag of a name such as "NOUN", or NoTag.
func ParseTag(name string) Tag {
	if i := slices.Index(tagNames[:], name); i >= 0 {
		return Tag(i)
	}
	return NoTag
}

func (t Tag) String() string { return tagNames[t] }

// Nominal reports whether the tag can head a noun phrase.
func (t Tag) Nominal() bool { return t <= Other }

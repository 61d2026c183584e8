package anaphora

import (
	"strings"

	"catchword/core/lang"
)

// sentence is the tokens from start to the end of the slice. Its accessors take
// any index, so that patterns need no bounds.
type sentence struct {
	tokens []lang.Token
	start  int
}

func (s sentence) has(i int) bool { return i >= s.start && i < len(s.tokens) }

func (s sentence) word(i int) string {
	if !s.has(i) {
		return ""
	}
	return s.tokens[i].Folded
}

func (s sentence) tag(i int) lang.Tag {
	if !s.has(i) {
		return lang.NoTag
	}
	return s.tokens[i].Tag
}

func (s sentence) isVerb(i int) bool { return s.tag(i) == lang.Verb || s.tag(i) == lang.Auxiliary }

func (s sentence) isNoun(i int) bool {
	return s.tag(i).Nominal() && !s.tokens[i].Is(lang.Sign|lang.Number|lang.Identifier) && pronouns[s.word(i)] == nil
}

// isName reports whether token i is written and tagged as a part of a name.
func (s sentence) isName(i int) bool {
	if !s.isNoun(i) || !s.tokens[i].Is(lang.AnyCapital) {
		return false
	}
	token := &s.tokens[i]
	return token.Tag == lang.ProperNoun || !token.At(lang.CaseForced) || token.Case == lang.NameCase || givenNames[token.Folded] != 0
}

// ownsNext reports whether token i is the 's or the apostrophe of a possessive.
func (s sentence) ownsNext(i int) bool {
	return s.word(i) == "'s" && s.tag(i) != lang.Auxiliary ||
		s.word(i) == "'" && strings.HasSuffix(s.word(i-1), "s") && s.tag(i+1) <= lang.Adjective
}

// mention is a noun phrase without its complements, or a pronoun.
type mention struct {
	Mention
	traits
	kind   Kind
	person person
	role   role
	// opening is where the phrase starts with its possessor, if it has one.
	opening          int
	sentence, clause int
	// nested says that it stands in a subordinate clause, and aside in brackets.
	nested, aside bool
	// conjoined says that it stands for two phrases with "and" between them.
	conjoined  bool
	entity     *entity
	antecedent *mention
}

func (m *mention) isPronoun() bool { return m.kind.Pronominal() }

// mentions lists the sentence's mentions in order, with a conjunction after its parts.
func (s sentence) mentions() []*mention {
	var mentions []*mention
	for i := s.start; i < len(s.tokens); {
		m := s.pronounAt(i)
		if m == nil {
			m = s.nounPhraseAt(i)
		}
		if m == nil {
			i++
			continue
		}
		i, m.opening = m.End, m.Start
		if s.ownsNext(m.End) || m.kind == Possessive {
			m.role = possessor
		}
		mentions = append(mentions, m)
		if len(mentions) == 1 {
			continue
		}
		last := mentions[len(mentions)-2]
		if last.role == possessor && m.Start-last.End <= 1 && !m.isPronoun() && s.word(last.End) != "," {
			m.opening = last.opening
		}
		if both := s.conjunction(last, m); both != nil {
			mentions = append(mentions, both)
		}
	}
	return mentions
}

func (s sentence) conjunction(first, second *mention) *mention {
	if s.word(first.End) != "and" || second.Start != first.End+1 || second.isPronoun() || first.isPronoun() || second.role == possessor {
		return nil
	}
	return &mention{
		Mention: Mention{first.Start, second.End, first.Head}, opening: first.opening, kind: Nominal, conjoined: true,
		plural: true, nature: min(first.nature, second.nature),
	}
}

func (s sentence) pronounAt(i int) *mention {
	p, token := pronouns[s.word(i)], &s.tokens[i]
	if p == nil || token.Letters > 1 && token.Is(lang.AllCapitals) && !token.At(lang.Shouted) { // IT, US, WHO
		return nil
	}
	m := &mention{Mention: Mention{i, i + 1, i}, traits: p.traits, kind: p.kind, person: p.person}
	switch word := s.word(i); {
	case word == "her" && (s.tag(i+1) <= lang.Numeral || s.word(i+1) == "own"):
		m.kind = Possessive
	case word == "that" && (!s.isNoun(i-1) || !s.isVerb(i+1) && s.tag(i) != lang.Pronoun),
		p.kind == Demonstrative && !s.isVerb(i+1) && s.tag(i+1) != lang.Punctuation:
		return nil
	}
	return m
}

// nounPhraseAt returns the longest run of determiner, modifiers and nouns that
// starts at token i and ends in a noun.
func (s sentence) nounPhraseAt(start int) *mention {
	const longest = 12
	head := -1
	for i := start; i < start+longest && s.has(i) && s.extends(start, head, i); i++ {
		if s.isNoun(i) {
			head = i
		}
	}
	if head < 0 {
		return nil
	}
	m := &mention{Mention: Mention{start, head + 1, head}, kind: Nominal}
	if s.isName(head) {
		m.kind = Name
	}
	m.traits = s.traitsOf(m)
	return m
}

func (s sentence) extends(start, head, i int) bool {
	switch tag := s.tag(i); {
	case pronouns[s.word(i)] != nil && tag != lang.Determiner:
		return false
	case s.isName(i) && head >= 0 && !s.isName(head):
		// A name goes on from a title or a kind, but not from a plural, which is a verb that the tagger missed.
		return !isPlural(s.word(head)) && !timeNouns[s.word(head)]
	case s.isNoun(i):
		return true
	case head >= 0 && head == i-1 && s.isName(head) && nameParticles[s.word(i)] && s.isName(i+1):
		return true
	case tag == lang.Determiner:
		return i == start
	case tag == lang.Adjective:
		return head < 0 || s.isNoun(i+1) && !s.isName(head)
	case tag == lang.Numeral:
		return head < 0
	case tag == lang.Adverb:
		return head < 0 && i > start
	}
	return head < 0 && i > start && s.tag(i) == lang.Verb && s.tokens[i].Is(lang.Participle) && s.tag(i-1) != lang.Numeral
}

// nameStart is the first token of the name that ends the mention.
func (s sentence) nameStart(m *mention) int {
	i := m.Head
	for i > m.Start && (s.isName(i-1) || nameParticles[s.word(i-1)]) {
		i--
	}
	for i < m.Head && personNouns[strings.TrimSuffix(s.word(i), ".")] != 0 {
		i++
	}
	return i
}

// Package anaphora resolves English anaphors from tags alone, with no parser:
// pronouns by agreement and salience, after Lappin and Leass (1994) and Kennedy
// and Boguraev (1996), and names and noun phrases by their words.
package anaphora

import (
	"slices"

	"catchword/core/lang"
)

// Kind is a kind of anaphor.
type Kind uint8

// The kinds.
const (
	Personal Kind = iota
	Possessive
	Reflexive
	// Demonstrative is "these" or "those" with no noun. "This" and "that" mostly
	// stand for a whole statement, and are left alone.
	Demonstrative
	Relative
	// Nominal is a definite noun phrase that repeats an earlier one, or one that
	// says what another is, as in "Ada, a mathematician".
	Nominal
	// Name repeats an earlier name, or a part of it.
	Name
)

// Pronominal reports whether the anaphor is a pronoun.
func (k Kind) Pronominal() bool { return k <= Relative }

// Mention is the tokens from Start up to End, with the index of their head.
type Mention struct{ Start, End, Head int }

// Link ties an anaphor to its antecedent, which is never a pronoun.
type Link struct {
	Kind                Kind
	Anaphor, Antecedent Mention
	// Entity is the same for the links of one chain.
	Entity int
}

// Resolution is what was found in a section.
type Resolution struct {
	// Links are in the order of their anaphors.
	Links []Link
	// Pleonastic lists the tokens "it" that refer to nothing.
	Pleonastic []int
	// Clauses counts the groups of verbs, and at least one for each sentence.
	Clauses int
}

// entity is a thing that the text speaks of.
type entity struct {
	traits
	id int
	// named is its last mention that is no pronoun.
	named *mention
	// salience sums the weights of its mentions, and halves with each sentence after
	// the one in which it was last brought up to date.
	salience  float64
	updatedIn int
}

type resolver struct {
	Resolution
	weights  *Factors
	observe  func(Choice)
	tokens   []lang.Token
	sentence int
	entities int
	// recent holds the last mentions, so that no pronoun costs more in a long text.
	recent []*mention
	byName map[string]*entity
	byHead map[int32]*entity // by the stem of the head noun
}

// Resolve finds the anaphors in the tagged tokens of one section, in time that is
// linear in their number.
func Resolve(tokens []lang.Token) Resolution { return ResolveWith(&Bundled, tokens, nil) }

// ResolveWith is Resolve with other weights. It tells observe, if that is set, of each choice that they make.
func ResolveWith(weights *Factors, tokens []lang.Token, observe func(Choice)) Resolution {
	r := resolver{weights: weights, observe: observe, tokens: tokens, byName: make(map[string]*entity), byHead: make(map[int32]*entity)}
	for start := 0; start < len(tokens); r.sentence++ {
		const longestSentence = 250 // or it is a table or a list
		end := start + 1
		for end < min(len(tokens), start+longestSentence) && !tokens[end].At(lang.OpensSentence) {
			end++
		}
		r.resolveSentence(sentence{tokens[:end], start})
		start = end
	}
	slices.SortStableFunc(r.Links, func(a, b Link) int { return a.Anaphor.Start - b.Anaphor.Start })
	return r.Resolution
}

func (r *resolver) resolveSentence(s sentence) {
	const remembered = 60
	mentions := s.mentions()
	r.Clauses += s.assignRoles(mentions)
	for i, m := range mentions {
		if m.sentence = r.sentence; !m.isPronoun() {
			r.resolveNoun(s, m, mentions[:i])
		}
	}
	for i, m := range mentions {
		switch {
		case !m.isPronoun() || m.person != third:
		case m.kind == Relative:
			r.resolveRelative(s, m, mentions[:i])
		case s.word(m.Head) == "it" && s.isPleonastic(m.Head):
			r.Pleonastic = append(r.Pleonastic, m.Head)
		default:
			r.resolvePronoun(s, m, mentions[i+1:])
		}
		if m.entity != nil {
			r.note(m)
		}
	}
	r.recent = r.recent[max(0, len(r.recent)-remembered):]
}

// note makes a mention available as an antecedent.
func (r *resolver) note(m *mention) {
	e := m.entity
	e.salience, e.updatedIn = e.salienceIn(r.sentence)+roleSalience[m.role], r.sentence
	r.recent = append(r.recent, m)
}

func (e *entity) salienceIn(sentence int) float64 {
	return e.salience / float64(uint64(1)<<min(sentence-e.updatedIn, 32))
}

func (r *resolver) introduce(m *mention) {
	m.entity = &entity{traits: m.traits, id: r.entities, named: m, updatedIn: r.sentence}
	r.entities++
}

// link ties a mention to an entity, by way of one of that entity's noun phrases.
func (r *resolver) link(kind Kind, m, antecedent *mention) {
	m.entity, m.antecedent = antecedent.entity, antecedent
	r.Links = append(r.Links, Link{kind, m.Mention, antecedent.Mention, m.entity.id})
}

package anaphora

import (
	"slices"
	"strings"

	"catchword/core/lang"
)

// resolveNoun gives a name or a noun phrase its entity, an old one if it can.
func (r *resolver) resolveNoun(s sentence, m *mention, before []*mention) {
	var known *entity
	switch {
	case m.conjoined:
	case m.kind == Name:
		known = r.sameName(s, m)
	case definites[s.word(m.Start)]:
		known = r.sameNoun(s, m)
	}
	if known == nil && !m.conjoined && len(before) > 0 {
		known = s.described(m, before[len(before)-1])
	}
	if known == nil {
		r.introduce(m)
	} else {
		r.link(m.kind, m, known.named)
		if known.learn(m.traits); m.kind == Name || known.named.kind != Name {
			known.named = m
		}
	}
	if m.kind == Name {
		r.rememberName(s, m)
	} else if !m.conjoined {
		r.byHead[s.tokens[m.Head].StemID] = m.entity
	}
}

func (s sentence) name(m *mention) string {
	var words []string
	for i := s.nameStart(m); i < m.End; i++ {
		words = append(words, s.word(i))
	}
	return strings.Join(words, " ")
}

// rememberName files an entity under its name, and under what it may be called
// later: a person's first or last name, or the noun in "Durham University".
func (r *resolver) rememberName(s sentence, m *mention) {
	r.byName[s.name(m)] = m.entity
	first := s.nameStart(m)
	switch {
	case m.entity.nature < unknown:
		r.byHead[s.tokens[m.Head].StemID] = m.entity
	case first < m.Head:
		r.byName[s.word(first)] = m.entity
		// A surname alone goes on meaning the first who bore it, not each relative after.
		if r.byName[s.word(m.Head)] == nil {
			r.byName[s.word(m.Head)] = m.entity
		}
	}
}

func (r *resolver) sameName(s sentence, m *mention) *entity {
	known := r.byName[s.name(m)]
	if known == nil && s.nameStart(m) == m.Head && s.word(m.Start) == "the" {
		return r.sameNoun(s, m)
	}
	if known != nil && known.hasSex() && m.hasSex() && known.sex != m.sex {
		return nil
	}
	return known
}

// sameNoun finds the last entity with the same head, the same number and no other modifiers.
func (r *resolver) sameNoun(s sentence, m *mention) *entity {
	const farthest = 12 // sentences
	if s.word(m.End) == "of" || timeNouns[s.word(m.Head)] {
		return nil // its complement, not the earlier text, says which one it is
	}
	known := r.byHead[s.tokens[m.Head].StemID]
	if known == nil && m.End-m.Start == 2 {
		return r.namedBefore(s, m)
	}
	if known == nil || known.plural != m.plural || r.sentence-known.updatedIn > farthest {
		return nil
	}
	earlier := r.tokens[known.named.Start:known.named.End]
	for _, modifier := range s.tokens[m.Start+1 : max(m.Head, m.Start+1)] {
		if !slices.ContainsFunc(earlier, func(t lang.Token) bool { return t.StemID == modifier.StemID }) {
			return nil
		}
	}
	return known
}

// namedBefore takes "the company" for the last body that was named, if that was just now.
func (r *resolver) namedBefore(s sentence, m *mention) *entity {
	if !bodyNouns[s.word(m.Head)] {
		return nil
	}
	for _, other := range slices.Backward(r.recent) {
		if other.sentence >= r.sentence-1 && other.kind == Name && other.entity.nature == group {
			return other.entity
		}
	}
	return nil
}

var bodyNouns = setOf("company firm organisation organization agency")

// described returns the entity of the mention before, if this one says what that is:
// "Ada is a mathematician", "Ada, a mathematician", "her friend, Ada" or "Ada Lovelace (AL)".
func (s sentence) described(m, last *mention) *entity {
	if last.entity == nil || last.role == possessor || m.role == possessor || m.role == oblique || m.role == subject && last.role != subject {
		return nil
	}
	between, determined := m.opening-last.End, s.tag(m.Start) == lang.Determiner
	switch {
	case between == 1 && s.word(last.End) == "(":
		if s.word(m.End) == ")" && m.End-m.Start == 1 && s.tokens[m.Head].Is(lang.AllCapitals) && s.abbreviates(m.Head, last) {
			return last.entity
		}
	case last.plural != m.plural:
	case between == 1 && s.word(last.End) == ",":
		if last.kind == Name && m.kind == Nominal && determined && last.role != oblique && !s.isVerb(m.End) ||
			last.kind == Nominal && last.nature == human && m.kind == Name && m.nature >= unknown && s.tag(m.End) == lang.Punctuation {
			return last.entity
		}
	case last.role == subject && determined && copulas[s.word(last.End)] && s.skipAdverbs(last.End+1) == m.Start:
		return last.entity
	}
	return nil
}

// abbreviates reports whether one of the mention's words starts as token i does.
func (s sentence) abbreviates(i int, m *mention) bool {
	return slices.ContainsFunc(s.tokens[m.Start:m.End], func(t lang.Token) bool { return strings.HasPrefix(t.Folded, s.word(i)[:1]) })
}

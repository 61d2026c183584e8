package anaphora

import (
	"math"
	"slices"

	"catchword/core/lang"
)

// resolvePronoun takes the agreeing entity whose best mention weighs most.
func (r *resolver) resolvePronoun(s sentence, p *mention, later []*mention) {
	farthest := 3 // sentences
	if p.nature == human {
		farthest = 12
	}
	var best *mention
	var options []Option
	most := math.Inf(-1)
	consider := func(m *mention, away int) {
		if !agrees(p, m.entity) || timeNouns[r.tokens[m.Head].Folded] {
			return
		}
		score, values := 0.0, r.factorsOf(p, m, away)
		for f, value := range values {
			score += r.weights[f] * value
		}
		if r.observe != nil {
			options = append(options, Option{m.noun().Mention, m.entity.id, values})
		}
		if score > most {
			best, most = m, score
		}
	}
	for i, m := range slices.Backward(r.recent) {
		if r.sentence-m.sentence <= farthest {
			consider(m, len(r.recent)-1-i)
		}
	}
	if m := s.anticipated(p, later); m != nil {
		consider(m, 0)
	}
	if best == nil {
		return
	}
	if r.observe != nil {
		r.observe(Choice{p.Mention, options})
	}
	r.link(p.kind, p, best.noun())
	// A doubtful guess must not fix the sex of a name for the rest of the text.
	if best.role == subject || best.role == possessor {
		p.entity.learn(p.traits)
	}
}

// noun is the mention itself, or the noun phrase that a pronoun stands for.
func (m *mention) noun() *mention {
	if m.isPronoun() {
		return m.antecedent
	}
	return m
}

func agrees(p *mention, e *entity) bool {
	if p.plural {
		return e.plural || e.nature == group
	}
	return e.admits(p.traits)
}

// anticipated returns the subject that a pronoun in an opening phrase may look
// ahead to, as in "In his youth, Galois" and "When it fails, the server".
func (s sentence) anticipated(p *mention, later []*mention) *mention {
	if opening := s.tag(s.start); p.role == subject && !p.nested || opening != lang.Adposition && opening != lang.Subordinator && opening != lang.Verb && !p.nested {
		return nil
	}
	for _, m := range later {
		if m.role == subject && !m.isPronoun() && s.word(m.opening-1) == "," {
			return m
		}
	}
	return nil
}

func (r *resolver) factorsOf(p, m *mention, away int) Factors {
	e := m.entity
	inClause := m.sentence == p.sentence && m.clause == p.clause
	var values Factors
	for f, holds := range [factors]bool{
		sameSentence:   m.sentence == p.sentence,
		isSubject:      m.role == subject,
		isObject:       m.role == object,
		isOblique:      m.role == oblique,
		isPossessor:    m.role == possessor,
		ownsInClause:   inClause && m.role == subject && p.kind == Possessive,
		parallel:       m.role == p.role,
		inNestedClause: m.nested && !inClause,
		isPronominal:   m.isPronoun(),
		sexAgrees:      p.hasSex() && e.sex == p.sex,
		nameForIt:      p.nature == thing && e.nature == unknown,
		nameless:       p.nature == human && e.named.kind == Nominal,
		ordinaryName:   p.nature == human && e.named.kind == Name && !e.hasSex() && r.tokens[e.named.Head].Frequency > 0,
		groupForThey:   p.plural != e.plural,
		binds:          p.kind == Reflexive && inClause && m.role == subject,
		coargument:     p.kind == Personal && p.role != subject && r.isSubjectOf(e, p),
		follows:        m.Start > p.Start,
	} {
		if holds {
			values[f] = 1
		}
	}
	values[salience] = math.Log1p(e.salienceIn(r.sentence))
	values[sentencesAway] = math.Log1p(float64(p.sentence - m.sentence))
	values[mentionsAway] = math.Log1p(float64(away))
	return values
}

// isSubjectOf reports whether the entity is the subject of the pronoun's clause,
// for which English would have a reflexive.
func (r *resolver) isSubjectOf(e *entity, p *mention) bool {
	for _, m := range slices.Backward(r.recent) {
		if m.sentence != p.sentence || m.clause != p.clause {
			break
		}
		if m.entity == e && m.role == subject {
			return true
		}
	}
	return false
}

// resolveRelative takes the noun phrase just before the pronoun or, if that
// disagrees with it or with its verb, the one that it is a complement of. In
// "a theory of grammar that", it takes the theory.
func (r *resolver) resolveRelative(s sentence, p *mention, before []*mention) {
	const mostSkipped = 3
	at := p.Start - 1
	for s.tag(at) == lang.Adposition || s.tag(at) == lang.Punctuation && p.Start-at <= mostSkipped {
		at--
	}
	var nearest *mention
	for _, m := range slices.Backward(before) {
		if m.conjoined || m.aside && !p.aside || m.role == possessor {
			continue
		}
		if m.entity == nil || nearest == nil && m.End+mostSkipped <= at && s.word(at+1) != "," {
			break
		}
		if nearest == nil {
			nearest = m
		}
		if s.suitsRelative(p, m.entity) && (s.word(m.opening-1) != "of" || p.nature == human) {
			nearest = m
			break
		}
		if m.role != oblique {
			break
		}
	}
	if nearest != nil {
		r.link(Relative, p, nearest.noun())
		if !p.entity.plural {
			p.entity.learn(p.traits)
		}
	}
}

func (s sentence) suitsRelative(p *mention, e *entity) bool {
	wanted := p.traits
	wanted.plural = e.plural
	switch verb := s.skipAdverbs(p.End); {
	case s.word(verb) == "are" || s.word(verb) == "were" || s.word(verb) == "have":
		wanted.plural = true
	case s.isVerb(verb) && s.word(verb)[len(s.word(verb))-1] == 's':
		wanted.plural = false
	}
	return e.admits(wanted) || e.plural && wanted.plural && wanted.nature == human
}

package anaphora

import "catchword/core/lang"

// role is what a mention does in its clause.
type role uint8

const (
	// loose is a mention with no verb or preposition: in a list, a heading or an apposition.
	loose role = iota
	subject
	object
	// oblique follows a preposition.
	oblique
	possessor
)

// roleSalience is what one mention adds to its entity, in the order of Lappin and Leass's weights.
var roleSalience = [...]float64{loose: 0.4, subject: 1, object: 0.6, oblique: 0.3, possessor: 0.6}

// clauses follows a sentence from left to right, in place of a parser.
type clauses struct {
	sentence
	clause, brackets int
	nested           bool
	// waiting is the mention that becomes a subject if a verb comes, and interrupted
	// the one whose verb comes after a relative clause.
	waiting, interrupted []*mention
	// verbSeen says that the clause has had its verb.
	verbSeen bool
	verbs    int
}

// assignRoles sets each mention's role and clause, and counts the clauses.
func (s sentence) assignRoles(mentions []*mention) int {
	c, at := clauses{sentence: s}, s.start
	for i, m := range mentions {
		for ; at < m.Start; at++ {
			c.pass(at)
		}
		at = m.End
		if m.conjoined {
			c.placeConjunction(m, mentions[i-2], mentions[i-1])
		} else {
			c.place(m)
		}
	}
	for ; at < len(s.tokens); at++ {
		c.pass(at)
	}
	return max(c.verbs, 1)
}

// pass takes in a token that is in no mention.
func (c *clauses) pass(i int) {
	switch word := c.word(i); {
	case word == "(" || word == "[":
		c.brackets++
	case word == ")" || word == "]":
		c.brackets = max(c.brackets-1, 0)
	case c.brackets > 0:
	case word == ";" || word == ":":
		c.open(false)
	case c.tag(i) == lang.Subordinator || word == "when" || word == "where":
		c.open(true)
	case word == "," && c.verbSeen && c.interrupted != nil:
		c.open(false)
		c.waiting, c.interrupted = c.interrupted, nil
	case c.isVerb(i):
		c.passVerb(i)
	}
}

func (c *clauses) open(nested bool) {
	c.clause++
	c.nested, c.waiting, c.verbSeen = nested, nil, false
}

func (c *clauses) passVerb(i int) {
	before := i - 1
	for c.tag(before) == lang.Adverb || c.word(before) == "not" {
		before--
	}
	if c.tag(before) == lang.Auxiliary {
		return
	}
	c.verbs++
	// An infinitive, a gerund and a participle after a comma have no subject of their own.
	if c.word(before) == "to" || c.tag(i) == lang.Verb && c.tokens[i].Is(lang.Gerund) ||
		c.word(before) == "," && c.word(i+1) == "by" {
		return
	}
	if c.verbSeen && c.waiting == nil && c.tag(before) != lang.Conjunction {
		c.waiting, c.interrupted = c.interrupted, nil
	}
	for _, m := range c.waiting {
		m.role = subject
	}
	c.waiting, c.verbSeen = nil, true
}

func (c *clauses) place(m *mention) {
	before := m.opening - 1
	if c.word(before) == `"` || c.word(before) == "`" || c.word(before) == "“" {
		before--
	}
	switch {
	case m.kind == Relative:
		interrupted := c.waiting
		c.open(true)
		c.interrupted = interrupted
	case c.brackets == 0 && c.verbSeen && c.opensClause(m, before):
		c.open(c.isVerb(before))
	}
	m.clause, m.nested, m.aside = c.clause, c.nested, c.brackets > 0
	switch {
	case m.role == possessor:
	case nominatives[c.word(m.Head)]:
		m.role, c.waiting = subject, nil
	case c.tag(before) == lang.Adposition || c.word(before) == "to":
		m.role = oblique
	case c.isVerb(before) && (c.verbSeen || c.tokens[before].Is(lang.Participle)) && !c.isFinite(m.End):
		m.role = object
	case m.aside || c.verbSeen:
	case c.waiting == nil || m.isPronoun() && m.kind != Reflexive || c.isFinite(m.End):
		c.waiting = []*mention{m}
	}
}

// opensClause reports whether the mention looks like the subject of a further verb.
func (c *clauses) opensClause(m *mention, before int) bool {
	if nominatives[c.word(m.Head)] {
		return true
	}
	if m.role == possessor || c.tag(before) == lang.Adposition {
		return false
	}
	next := m.End
	if c.tag(next) == lang.Adverb {
		next++
	}
	return c.tag(next) == lang.Auxiliary || c.isFinite(next) && (c.word(before) == "," || c.tag(before) == lang.Conjunction) ||
		c.nested && c.word(before) == ","
}

func (s sentence) isFinite(i int) bool {
	return s.tag(i) == lang.Auxiliary || s.tag(i) == lang.Verb && !s.tokens[i].Is(lang.Gerund) && s.word(i+1) != "by"
}

// placeConjunction gives a conjunction the role of its first part, unless its
// second part opened a clause.
func (c *clauses) placeConjunction(both, first, second *mention) {
	both.clause, both.nested, both.aside = first.clause, first.nested, first.aside
	if first.clause != second.clause {
		return
	}
	both.role, second.role = first.role, first.role
	if first.role == loose && c.waiting != nil && (c.waiting[0] == first || c.waiting[0] == second) {
		c.waiting = []*mention{first, second, both}
	}
}

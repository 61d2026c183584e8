package anaphora

import "catchword/core/lang"

var (
	raisingVerbs = setOf("seem seems seemed appear appears appeared turns turned suffices remains")
	takingVerbs  = setOf("take takes took taken cost costs make makes made help helps")
	causingVerbs = setOf("make makes made making find finds found finding consider considers considered think deem deemed")
	weatherWords = setOf("rain rains rained raining snow snows snowed snowing sunny cloudy windy time late o'clock")
	complements  = setOf("that whether if how why what when")
	// After these, "to" says what a thing is for, as in "it is used to sort".
	purposeWords = setOf(`able unable likely unlikely due similar close equal equivalent related ready subject going supposed
		set used designed meant intended expected applied compared sent given`)
	judgementNouns = setOf("fact idea pity shame mistake pleasure honor honour matter surprise duty practice challenge")
)

// isPleonastic reports whether the "it" at token i only holds the place of a
// subject or an object, by the patterns of Paice and Husk (1987) and of Lappin and
// Leass: "it is clear that", "it seems", "makes it hard to", "it is raining".
func (s sentence) isPleonastic(i int) bool {
	if causingVerbs[s.word(i-1)] && !s.isVerb(i+1) {
		at := s.skipAdverbs(i + 1)
		return s.tag(at) == lang.Adjective && s.clauseFollows(at+1, 1)
	}
	if s.tag(i-1) == lang.Adposition && !s.isVerb(i+1) {
		return false
	}
	at, linked := i+1, copulas[s.word(i-1)]
	for ; s.isAdverb(at) || s.tag(at) == lang.Auxiliary || copulas[s.word(at)]; at++ {
		linked = linked || copulas[s.word(at)]
	}
	switch word := s.word(at); {
	case weatherWords[word]:
		return true
	case raisingVerbs[word]:
		next := s.skipAdverbs(at + 1)
		return s.word(next) != "to" && s.tag(next) != lang.Adposition && (s.tag(next) != lang.Adjective || s.clauseFollows(next+1, 1)) ||
			s.word(next) == "out" || word == "suffices"
	case takingVerbs[word]:
		return !linked && s.clauseFollows(at+1, 4)
	case !linked || purposeWords[word]:
		return complements[s.word(at+1)] && (word == "expected" || word == "follows" || word == "happens")
	}
	return s.isExtraposed(at)
}

// isExtraposed reports whether the predicate at token i has its real subject after it.
func (s sentence) isExtraposed(i int) bool {
	switch {
	case s.word(i) == "worth":
		return true
	case s.tag(i) == lang.Adjective:
		return s.clauseFollows(i+1, 3)
	case s.tag(i) == lang.Verb:
		return complements[s.word(i+1)] || s.word(i+2) == "that" || s.word(i+1) == "by" && s.word(i+4) == "that"
	}
	m := s.nounPhraseAt(i)
	// A cleft, as in "it was Ada who", or a judgement, as in "it is a mistake to".
	return m != nil && ((m.kind == Name || m.Start == m.Head) && (s.word(m.End) == "who" || s.word(m.End) == "that") ||
		judgementNouns[s.word(m.Head)] && s.clauseFollows(m.End, 1))
}

func (s sentence) isAdverb(i int) bool { return s.tag(i) == lang.Adverb || s.word(i) == "not" }

func (s sentence) skipAdverbs(i int) int {
	for s.isAdverb(i) {
		i++
	}
	return i
}

// clauseFollows reports whether an infinitive or a clause opens within so many tokens.
func (s sentence) clauseFollows(from, within int) bool {
	for i := from; i < from+within && s.tag(i) < lang.Punctuation && s.tag(i) != lang.Conjunction; i++ {
		if complements[s.word(i)] || s.word(i) == "to" && s.isVerb(s.skipAdverbs(i+1)) || i == from && (s.word(i) == "for" || nominatives[s.word(i)]) {
			return true
		}
	}
	return false
}

package anaphora

import (
	"strings"

	"catchword/core/lang"
)

// traits are what a pronoun must agree with.
type traits struct {
	plural bool
	nature nature
	sex    sex
}

// nature runs from what is surely no person to what surely is one.
type nature uint8

const (
	thing nature = iota
	// group is a body of people, which is both "it" and "they".
	group
	// unknown is a name that could be anything's.
	unknown
	human
)

type sex uint8

const (
	either sex = iota + 1
	male
	female
)

type person uint8

const (
	third person = iota
	// speaking is the first and the second person, who are not in the text.
	speaking
)

func (t traits) hasSex() bool { return t.sex == male || t.sex == female }

// admits reports whether a pronoun or a noun phrase with the other traits can
// stand for what has these.
func (t traits) admits(other traits) bool {
	return t.plural == other.plural && (!t.hasSex() || !other.hasSex() || t.sex == other.sex) &&
		(t.nature == unknown || other.nature == unknown || (t.nature == human) == (other.nature == human))
}

func (t *traits) learn(other traits) {
	if t.nature == unknown {
		t.nature = other.nature
	}
	if !t.hasSex() && other.hasSex() {
		t.sex = other.sex
	}
}

func (s sentence) traitsOf(m *mention) traits {
	head := s.word(m.Head)
	if m.kind == Name {
		return s.traitsOfName(m)
	}
	t := traits{plural: isPlural(head)}
	if t.plural {
		head = strings.TrimSuffix(head, "s")
	}
	switch {
	case personNouns[head] != 0:
		t.nature, t.sex = human, personNouns[head]
	case groupNouns[head]:
		t.nature = group
	case strings.HasSuffix(head, "woman"):
		t.nature, t.sex = human, female
	case len(head) > 5 && (strings.HasSuffix(head, "ist") || strings.HasSuffix(head, "cian") || strings.HasSuffix(head, "man")):
		t.nature = human
	}
	return t
}

func (s sentence) traitsOfName(m *mention) traits {
	head, first := &s.tokens[m.Head], s.nameStart(m)
	determined := s.tag(m.Start) == lang.Determiner
	t := traits{nature: unknown, plural: isPlural(head.Folded) && (head.Is(lang.MixedCase) || head.Tag == lang.Noun || determined && head.Case == lang.LowerCase)}
	title := strings.TrimSuffix(s.word(max(first-1, m.Start)), ".")
	switch {
	case groupNouns[head.Folded] || head.Is(lang.AllCapitals) && !head.At(lang.Shouted):
		t.nature = group
	case placeNouns[head.Folded] || head.Is(lang.Calendar|lang.HasDigit) && givenNames[head.Folded] == 0:
		t.nature = thing
	case personNouns[title] > either:
		t.nature, t.sex = human, personNouns[title]
	case givenNames[s.word(first)] != 0:
		t.nature, t.sex = human, givenNames[s.word(first)]
	case personNouns[title] != 0 || personNouns[head.Folded] != 0:
		t.nature = human
	case determined || locatives[s.word(m.Start-1)] && m.role != possessor && !s.ownsNext(m.End):
		t.nature = thing
	}
	return t
}

func isPlural(noun string) bool {
	if irregularPlurals[noun] {
		return true
	}
	for _, ending := range [...]string{"ss", "us", "is", "ics", "news", "series"} {
		if strings.HasSuffix(noun, ending) {
			return noun == "metrics" || noun == "topics" || noun == "critics" || noun == "characteristics" || noun == "heuristics"
		}
	}
	return len(noun) > 2 && strings.HasSuffix(noun, "s")
}

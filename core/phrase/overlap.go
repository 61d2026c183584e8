package phrase

import (
	"slices"

	"catchword/core/lang"
)

// Covered returns the share of c's occurrences that have a token in common with
// one of other's. It is 0 for a phrase from outside the text, which has none.
func Covered(c, other *Candidate) float32 {
	covered, rest := 0, other.Occurrences
	for _, o := range c.Occurrences {
		for len(rest) > 0 && rest[0].End <= o.Start {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0].Start < o.End {
			covered++
		}
	}
	return float32(covered) / float32(max(len(c.Occurrences), 1))
}

// Relation is how one phrase's words stand to another's.
type Relation uint8

// The relations.
const (
	Unrelated Relation = iota
	// Sharing phrases have some words in common.
	Sharing
	// Narrower has all the other's words and more; Broader is the reverse.
	Narrower
	Broader
	// Equivalent phrases have the same words, as "data analysis" and "analysis of data" do.
	Equivalent
)

// Bag is the stems of a phrase, less its stop words, in any order.
type Bag struct {
	stems [maxWords]int32
	size  int
	// filter has a bit for each stem, to tell most unrelated phrases at once.
	filter uint64
}

// Bag returns the candidate's bag of stems.
func (a *Analysis) Bag(c *Candidate) Bag {
	var bag Bag
	for i := c.Model.Start; i < c.Model.End && bag.size < maxWords; i++ {
		if token := &a.Tokens[i]; a.Roles[i].Is(Inside) || !token.Is(lang.Stop) {
			bag.add(token.StemID)
		}
	}
	return bag
}

func (b *Bag) add(stem int32) {
	b.stems[b.size] = stem
	b.size++
	b.filter |= 1 << (stem & 63)
}

// Relate returns how the bag stands to another.
func (b *Bag) Relate(other *Bag) Relation {
	if b.filter&other.filter == 0 {
		return Unrelated
	}
	return b.relateStems(other)
}

// Jaccard is the share of two bags' stems that both have.
func (b *Bag) Jaccard(other *Bag) float32 {
	if b.filter&other.filter == 0 {
		return 0
	}
	shared := min(b.foundIn(other), other.foundIn(b))
	return float32(shared) / float32(b.size+other.size-shared)
}

func (b *Bag) relateStems(other *Bag) Relation {
	ours, theirs := b.foundIn(other), other.foundIn(b)
	switch {
	case ours == 0:
		return Unrelated
	case ours == b.size && theirs == other.size:
		return Equivalent
	case ours == b.size:
		return Broader
	case theirs == other.size:
		return Narrower
	}
	return Sharing
}

func (b *Bag) foundIn(other *Bag) int {
	found := 0
	for _, stem := range b.stems[:b.size] {
		if slices.Contains(other.stems[:other.size], stem) {
			found++
		}
	}
	return found
}

// IsNameFragment reports whether the candidate never occurs but as a part of a
// longer name, as "Opera House" in "Royal Opera House". A name that is met once
// may still lose its start, which is often a title such as "President".
func (a *Analysis) IsNameFragment(c *Candidate) bool {
	if int(c.Extended) < len(c.Occurrences) {
		return false
	}
	if len(c.Occurrences) == 1 {
		return a.NameContinues(int(c.Model.End))
	}
	named := false
	for _, o := range c.Occurrences {
		cuts := a.NameContinues(int(o.Start)) || a.NameContinues(int(o.End))
		if !cuts && !a.Tokens[o.End-1].At(lang.TitleCase|lang.Shouted) {
			return false
		}
		named = named || cuts
	}
	return named
}

// NameContinues reports whether token i and the one before it are parts of one name.
func (a *Analysis) NameContinues(i int) bool {
	if !a.Continues(i) || !a.IsName(Occurrence{int32(i - 1), int32(i + 1)}) {
		return false
	}
	before := &a.Tokens[i-1]
	return (before.Shape|a.Tokens[i].Shape)&(lang.AllCapitals|lang.MixedCase) == 0 &&
		(!a.Vocabulary.Language.CapitalNouns || before.Tag == lang.ProperNoun)
}

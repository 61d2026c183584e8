package feature

import (
	"iter"
	"math/bits"

	"catchword/core/boost"
)

// Reasons is a set of things that speak for a phrase, fit to tell the user.
// Libraries store it, so a bit never changes its meaning.
type Reasons uint32

// The reasons, the most telling first.
const (
	// YourTag is a tag that the user has given before.
	YourTag Reasons = 1 << iota
	// SimilarTagged says that the user gave it to documents like this one.
	SimilarTagged
	TitleHasIt
	// Established phrases are often keyphrases of published work.
	Established
	Throughout
	Frequent
	// Abbreviated says that the text defines an acronym for it.
	Abbreviated
	HeadingHasIt
	// FitsContext says that a network which read the text thinks more of it than counting does.
	FitsContext
	OpeningHasIt
	Name
	// Distinctive phrases have a word that few other documents use.
	Distinctive
	// SimilarPublished says that it is a keyphrase of published work on the same subject.
	SimilarPublished
)

// Has reports whether the set holds the reason.
func (r Reasons) Has(reason Reasons) bool { return r&reason != 0 }

// All yields the reasons one at a time, the most telling first.
func (r Reasons) All() iter.Seq[Reasons] {
	return func(yield func(Reasons) bool) {
		for left := r; left != 0; left &= left - 1 {
			if !yield(1 << bits.TrailingZeros32(uint32(left))) {
				return
			}
		}
	}
}

// If returns the reason if it holds, and otherwise none.
func (r Reasons) If(holds bool) Reasons { return r * Reasons(flag(holds)) }

// Explain reads the reasons off a candidate's features.
func Explain(row *boost.Row) Reasons {
	const doubling, mostly = 8, 3 * boost.MaxValue / 5
	return TitleHasIt.If(row[InTitle] > 0) |
		Established.If(row[TimesAssigned] >= level(4) && row[Keyphraseness] >= level(100)) |
		Throughout.If(row[Parts] >= 6) |
		Frequent.If(row[Parts] < 6 && row[Frequency] >= level(3)) |
		Abbreviated.If(row[HasAcronym] != 0) |
		HeadingHasIt.If(row[InHeadings] > 0) |
		OpeningHasIt.If(row[InTitle] == 0 && row[FirstPosition] <= level(250) && row[FirstShare] <= boost.MaxValue/4) |
		Name.If(row[ProperShare] > mostly && row[CapitalisedShare] > mostly) |
		Distinctive.If(row[HasStatistics] > 0 && row[MostWordIDF] >= 7*doubling)
}

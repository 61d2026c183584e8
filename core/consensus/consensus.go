// Package consensus merges the keyphrases that several people gave one document.
//
// The two rankings are those of Basaldella, "Advances in Automatic Keyphrase
// Extraction" (2017), section 2.2.3.1. Phrases are keys: equal for variants, with
// a space between words.
package consensus

import (
	"cmp"
	"slices"
	"strings"
)

// Ballot is one person's verdicts. No phrase is in it twice.
type Ballot struct{ Kept, Rejected []string }

// Tally is what all made of one phrase.
type Tally struct {
	Phrase       string
	For, Against int
	// Score is from 0 to 1, and comparable within one ranking.
	Score  float64
	Chosen bool
}

// The thesis's values.
const (
	DefaultLeast = 2
	DefaultTop   = 15
	longestGram  = 5
)

// ByFrequency chooses the phrases that at least so many people kept, or all of
// them if they are fewer. It ranks by the share of people.
func ByFrequency(ballots []Ballot, least int) []Tally {
	tallies := count(ballots)
	for i := range tallies {
		t := &tallies[i]
		t.Score, t.Chosen = float64(t.For)/float64(len(ballots)), t.For >= min(least, len(ballots)) && t.For > t.Against
	}
	return ranked(tallies)
}

// ByLanguageModel scores a phrase by its relative frequency among the n-grams of
// all that was kept, so that it gains from the longer phrases that it is part of.
// It chooses the best, and all that tie with the last of them.
func ByLanguageModel(ballots []Ballot, top int) []Tally {
	tallies, grams, total := count(ballots), map[string]int{}, 0
	for _, t := range tallies {
		words := strings.Fields(t.Phrase)
		for start := range words {
			for end := start + 1; end <= len(words); end++ {
				if end-start <= longestGram || end-start == len(words) {
					grams[strings.Join(words[start:end], " ")] += t.For
					total += t.For
				}
			}
		}
	}
	for i := range tallies {
		tallies[i].Score = float64(grams[tallies[i].Phrase]) / float64(max(total, 1))
	}
	chosen, last := 0, 0.0
	for i := range ranked(tallies) {
		if t := &tallies[i]; t.For > t.Against && (chosen < top || t.Score == last) {
			t.Chosen, chosen, last = true, chosen+1, t.Score
		}
	}
	return tallies
}

// count lists the phrases that anyone kept.
func count(ballots []Ballot) (tallies []Tally) {
	places := map[string]int{}
	for _, b := range ballots {
		for _, phrase := range b.Kept {
			if _, seen := places[phrase]; !seen {
				places[phrase], tallies = len(tallies), append(tallies, Tally{Phrase: phrase})
			}
			tallies[places[phrase]].For++
		}
	}
	for _, b := range ballots {
		for _, phrase := range b.Rejected {
			if at, kept := places[phrase]; kept {
				tallies[at].Against++
			}
		}
	}
	return tallies
}

func ranked(tallies []Tally) []Tally {
	slices.SortFunc(tallies, func(a, b Tally) int {
		return cmp.Or(cmp.Compare(b.Score, a.Score), b.For-a.For, strings.Compare(a.Phrase, b.Phrase))
	})
	return tallies
}

// Consistency is Rolling's measure: twice the phrases that both kept, over the
// sum of their lists. Two who kept nothing agree.
func Consistency(a, b Ballot) float64 {
	if len(a.Kept)+len(b.Kept) == 0 {
		return 1
	}
	shared := 0
	for _, phrase := range a.Kept {
		if slices.Contains(b.Kept, phrase) {
			shared++
		}
	}
	return 2 * float64(shared) / float64(len(a.Kept)+len(b.Kept))
}

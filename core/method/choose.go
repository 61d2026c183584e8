package method

import (
	"slices"

	"catchword/core/lang"
	"catchword/core/phrase"
)

const (
	// samePassages is the share of occurrences past which one phrase is only
	// another cut of the passages of a second.
	samePassages = 0.75
	// Some phrases read as padding unless they have a good chance of being chosen:
	// a longer or shorter form of a listed one, a part that seldom stands without
	// it, a phrase with no noun, and a verb that can serve as one.
	variationMerit, partMerit, nounlessMerit, gerundMerit = 0.12, 0.3, 0.45, 0.15
	// nearlyAsGood is the share of a fragment's score at which the whole phrase takes its
	// place, and allButAsGood that for a noun, which makes sense alone.
	nearlyAsGood, allButAsGood = 0.4, 0.7
	// overlapLoss is the most of its score that a phrase loses for sharing its
	// occurrences with a listed one.
	overlapLoss = 0.15
	// crowdingLoss is what it loses for each listed longer or shorter form after the first.
	crowdingLoss = 0.5
)

// Choose makes a list that reads well from a ranking, whose entries it changes.
// It takes the best phrase, strikes out or marks down those that say the same,
// and goes on. A longer list starts with the shorter one.
func Choose(a *phrase.Analysis, ranking Ranking, top int) []Keyphrase {
	entries := slices.DeleteFunc(ranking.Entries, func(e Entry) bool {
		return e.Outside == "" && (a.IsNameFragment(e.Candidate) || e.Score < nounlessMerit && !a.HasNoun(e.Candidate) &&
			(e.Score < gerundMerit || !a.Tokens[e.Model.Start].Is(lang.Gerund)))
	})
	list := make([]Keyphrase, 0, max(0, min(top, len(entries))))
	for len(list) < top && len(entries) > 0 {
		best := next(a, entries)
		if best.Outside == "" && a.IsApparatus(best.Candidate) { // asked of the few that come this far, since it is slow
			entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Candidate == best.Candidate })
			continue
		}
		keyphrase := best.keyphrase(a)
		keyphrase.Score, keyphrase.Selected = float64(best.Score), best.Score >= ranking.Threshold || len(list) == 0
		list = append(list, keyphrase)
		kept := entries[:0]
		for i := range entries {
			if left := novelty(&entries[i], &best); left > 0 {
				entries[i].Score *= left
				kept = append(kept, entries[i])
			}
		}
		entries = kept
	}
	return list
}

// next returns the best entry or, if that is only ever a word or a qualifier of a
// whole phrase that is nearly as good, the whole in its place.
func next(a *phrase.Analysis, entries []Entry) Entry {
	best := &entries[0]
	for i := range entries {
		if entries[i].Score > best.Score {
			best = &entries[i]
		}
	}
	chosen, least := *best, best.Score*nearlyAsGood
	if best.Outside != "" {
		return chosen
	}
	noun := a.StandsAlone(best.Candidate)
	if noun {
		if best.Model.Len() > 1 {
			return chosen
		}
		least = best.Score * allButAsGood
	}
	for i := range entries {
		if whole := &entries[i]; whole.Score > least && whole.Bag.Relate(&best.Bag) == phrase.Narrower &&
			phrase.Covered(best.Candidate, whole.Candidate) > samePassages && a.StandsAlone(whole.Candidate) && (!noun || a.IsInseparable(whole.Candidate)) {
			chosen, least = *whole, whole.Score
		}
	}
	chosen.Score = best.Score
	return chosen
}

// novelty is how much of an entry's worth is left once another is in the list.
func novelty(entry, listed *Entry) float32 {
	relation := entry.Bag.Relate(&listed.Bag)
	switch relation {
	case phrase.Unrelated:
		return 1
	case phrase.Equivalent:
		return 0
	}
	covered, covering := phrase.Covered(entry.Candidate, listed.Candidate), phrase.Covered(listed.Candidate, entry.Candidate)
	nested := relation != phrase.Sharing
	switch {
	// A narrower phrase is always covered, so it is a repeat only if it covers the other too.
	case covered > samePassages && (covering > samePassages || relation != phrase.Narrower):
		return 0
	case nested && entry.Score < min(variationMerit, listed.Score/1.5):
		return 0
	case relation == phrase.Narrower && len(entry.Occurrences) == 1 && entry.Score < min(partMerit/2, listed.Score/3):
		return 0
	case relation == phrase.Broader && covered > 0.5 && entry.Score < partMerit:
		return 0
	case nested && entry.hasKin:
		return 1 - crowdingLoss
	case nested:
		entry.hasKin = true
		return 1 - overlapLoss*min(covered, covering)
	}
	return 1 - overlapLoss*covered
}

package method

import (
	"slices"

	"catchword/core/phrase"
)

// Choose makes a list that reads well from a ranking, whose entries it changes.
// It takes the best phrase, strikes out or marks down those that say the same,
// and goes on. A longer list starts with the shorter one.
func Choose(a *phrase.Analysis, ranking Ranking, top int) []Keyphrase {
	entries := slices.DeleteFunc(ranking.Entries, func(e Entry) bool { return a.IsNameFragment(e.Candidate) })
	list := make([]Keyphrase, 0, max(0, min(top, len(entries))))
	for len(list) < top && len(entries) > 0 {
		best := entries[0]
		for i := range entries {
			if entries[i].Score > best.Score {
				best = entries[i]
			}
		}
		list = append(list, Keyphrase{
			Phrase: a.Show(best.Candidate, best.AsAcronym), Spans: a.Spans(best.Candidate),
			Score: float64(best.Score), Selected: best.Score >= ranking.Threshold || len(list) == 0,
		})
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

var Knobs = [4]float32{0.75, 0.3, 0.1, 0}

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
	// Two cuts of the same passages are one topic. A narrower phrase is always
	// covered, so it is a repeat only if it covers the other too.
	if covered > Knobs[0] && (covering > Knobs[0] || relation != phrase.Narrower) {
		return Knobs[3]
	}
	if relation == phrase.Sharing {
		return 1 - Knobs[1]*covered
	}
	return 1 - Knobs[2] - Knobs[1]*min(covered, covering)
}

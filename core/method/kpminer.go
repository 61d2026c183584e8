package method

import (
	"context"
	"math"

	"catchword/core/phrase"
)

// kpMiner weighs phrases with no stop word by tf × idf, and boosts compounds by
// B = min(σ, N / (α·P)), where N counts the occurrences of all candidates and P
// those of compounds. As in the paper, a compound is taken to be in one document
// only. Phrases under the frequency floor or past the cut-off are not dropped but
// follow all the others, which relaxes both for a short text.
var kpMiner = registration{
	Name: "kpminer", Family: statistical,
	Citation: "El-Beltagy and Rafea 2009",
	Summary:  "TF-IDF of phrases that repeat and start early, with a boost for compounds.",
	Checks:   []Check{pke("semeval2010", 23.8)},
	open:     plainRanker[kpMinerRanker],
}

// The paper's constants. The cut-off counts words.
const (
	kpLeastSeen, kpCutOff = 3, 400
	kpSigma, kpAlpha      = 3, 2.3
	kpLongest             = 5
)

type kpMinerRanker struct {
	weigher
	grams
}

func (r *kpMinerRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	idf, err := idfOf(a)
	if err != nil {
		return Ranking{}, err
	}
	candidates := r.upTo(a, kpLongest, false)
	passes := func(c *phrase.Candidate) bool {
		return len(c.Occurrences) >= kpLeastSeen && c.Occurrences[0].Start < kpCutOff
	}
	var all, compounds float32
	for i := range candidates {
		if c := &candidates[i]; passes(c) {
			if all += float32(len(c.Occurrences)); c.Model.Len() > 1 {
				compounds += float32(len(c.Occurrences))
			}
		}
	}
	boost := float32(kpSigma)
	if compounds > 0 {
		boost = min(all/(kpAlpha*compounds), kpSigma)
	}
	ranking := r.weigh(candidates, func(_ int, c *phrase.Candidate) float32 {
		if c.Model.Len() > 1 {
			return float32(len(c.Occurrences)) * idf.Rarest() * boost
		}
		return float32(len(c.Occurrences)) * idf.Phrase(a, c)
	})
	putLast(ranking.Entries, func(c *phrase.Candidate) bool { return !passes(c) })
	return ranking, nil
}

// putLast scales down the positive weights of some entries until all are below the others.
func putLast(entries []Entry, last func(*phrase.Candidate) bool) {
	const margin = 0.99
	floor, ceiling := float32(math.MaxFloat32), float32(0)
	for _, entry := range entries {
		if last(entry.Candidate) {
			ceiling = max(ceiling, entry.Score)
		} else {
			floor = min(floor, entry.Score)
		}
	}
	for i := range entries {
		if ceiling >= floor && last(entries[i].Candidate) {
			entries[i].Score *= margin * floor / ceiling
		}
	}
}

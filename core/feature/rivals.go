package feature

import (
	"catchword/core/boost"
	"catchword/core/phrase"
)

// Contender is a shortlisted candidate.
type Contender struct {
	*phrase.Candidate
	Bag phrase.Bag
}

// standing is how a contender's relatives did, as the best log odds of each kind.
type standing struct {
	narrower, broader, sharing float32
	support, covered           float32
}

// CompareRivals sets the features past CountAlone. The contenders, their rows
// and their first scores, as log odds, are in order from the best.
func CompareRivals(contenders []Contender, rows []boost.Row, scores []float32) {
	const none = -20
	standings, chances := make([]standing, len(rows)), make([]float32, len(rows))
	expected := float32(0)
	for i := range standings {
		standings[i], chances[i] = standing{narrower: none, broader: none, sharing: none}, boost.Probability(scores[i])
		expected += chances[i]
	}
	for i := range contenders {
		for j := range i {
			worse, better := &standings[i], &standings[j]
			switch contenders[i].Bag.Relate(&contenders[j].Bag) {
			case phrase.Unrelated:
				continue
			case phrase.Narrower:
				worse.broader, better.narrower = max(worse.broader, scores[j]), max(better.narrower, scores[i])
			case phrase.Broader:
				worse.narrower, better.broader = max(worse.narrower, scores[j]), max(better.broader, scores[i])
			case phrase.Sharing, phrase.Equivalent:
				worse.sharing, better.sharing = max(worse.sharing, scores[j]), max(better.sharing, scores[i])
			}
			worse.support += chances[j]
			better.support += chances[i]
			if worse.covered < chances[j] {
				worse.covered = max(worse.covered, chances[j]*phrase.Covered(contenders[i].Candidate, contenders[j].Candidate))
			}
		}
	}
	for i, s := range standings {
		row, score := &rows[i], scores[i]
		row[FirstScore], row[FirstRank], row[BehindBest] = signed(score+3), capped(i), signed(score-scores[0]+4)
		row[OverNarrower], row[OverBroader], row[OverSharing] = signed(score-s.narrower), signed(score-s.broader), signed(score-s.sharing)
		row[Support], row[CoveredByBetter], row[ExpectedKeyphrases] = level(100*s.support), level(100*s.covered), level(100*expected)
	}
}

// signed scales log odds from about -5 to 5.
func signed(logOdds float32) uint8 { return capped(int(12*logOdds) + 64) }

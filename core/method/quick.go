package method

import (
	"cmp"
	"context"
	"slices"

	"catchword/core/boost"
	"catchword/core/classify"
	"catchword/core/feature"
	"catchword/core/nn"
	"catchword/core/phrase"
)

var quickInfo = Info{
	Name: Quick, Family: "supervised",
	Citation: "Catchword; boosted oblivious trees after Prokhorenkova et al. 2018",
	Summary:  "Boosted trees on features that carry no words: instant, in any language.",
}

// ShortlistSize is how many candidates get the second, dearer look.
const ShortlistSize = 64

// QuickRanker ranks in two stages. A few trees sift all candidates; many more
// then judge the best of them, knowing how their rivals did.
type QuickRanker struct {
	model     *QuickModel
	describer *feature.Describer
	shortlist Shortlist
	first     []float32
	order     []int32
	entries   []Entry
}

// Shortlist is a document's best candidates, with their features and log odds.
type Shortlist struct {
	Contenders []feature.Contender
	Rows       []boost.Row
	Scores     []float32
	blend      bool
}

// NewQuickRanker returns a ranker that takes its features from the describer.
func NewQuickRanker(model *QuickModel, describer *feature.Describer) *QuickRanker {
	return &QuickRanker{model: model, describer: describer}
}

func openQuick(nn.Encoder) (Ranker, error) {
	model, err := BundledQuick()
	if err != nil {
		return nil, err
	}
	return NewQuickRanker(model, feature.NewDescriber(model.Statistics)), nil
}

// Rank implements Ranker.
func (q *QuickRanker) Rank(_ context.Context, a *phrase.Analysis, style Style) (Ranking, error) {
	shortlist := q.Sift(a, style)
	q.Judge(shortlist)
	return q.Ranking(shortlist, q.model.Calibrations[style]), nil
}

// Judge runs the second stage, which changes the shortlist's scores.
func (q *QuickRanker) Judge(shortlist *Shortlist) {
	for share := range voices(shortlist.Rows, shortlist.blend) {
		q.model.Judge.Add(shortlist.Scores, shortlist.Rows, share)
	}
}

// Ranking calibrates the scores of the last document's shortlist.
func (q *QuickRanker) Ranking(shortlist *Shortlist, calibration classify.Calibration) Ranking {
	q.entries = q.entries[:0]
	for i, contender := range shortlist.Contenders {
		q.entries = append(q.entries, Entry{
			Contender: contender, Score: calibration.Probability(shortlist.Scores[i]),
			AsAcronym: q.describer.PrefersAcronym(contender.Candidate), Why: feature.Explain(&shortlist.Rows[i]),
		})
	}
	return Ranking{Entries: q.entries, Threshold: calibration.Threshold}
}

// Sift runs the first stage. The shortlist is in order from the best, and is
// valid until the next call.
func (q *QuickRanker) Sift(a *phrase.Analysis, style Style) *Shortlist {
	rows := q.describer.Describe(a, style)
	q.first = slices.Grow(q.first[:0], len(rows))[:len(rows)]
	for i := range q.first {
		q.first[i] = PriorLogOdds
	}
	s := &q.shortlist
	s.blend = blends(style, a.Vocabulary.Language.Code)
	for share := range voices(rows, s.blend) {
		q.model.Sieve.Add(q.first, rows, share)
	}
	s.Contenders, s.Rows, s.Scores = s.Contenders[:0], s.Rows[:0], s.Scores[:0]
	for _, i := range q.best() {
		candidate := &a.Candidates[i]
		s.Contenders = append(s.Contenders, feature.Contender{Candidate: candidate, Bag: a.Bag(candidate)})
		s.Rows, s.Scores = append(s.Rows, rows[i]), append(s.Scores, q.first[i])
	}
	feature.CompareRivals(s.Contenders, s.Rows, s.Scores)
	return s
}

// PriorLogOdds is the score that the first stage's trees start from.
const PriorLogOdds = -4

// best returns the indexes of the highest first scores, in order.
func (q *QuickRanker) best() []int32 {
	q.order = q.order[:0]
	for i, score := range q.first {
		if len(q.order) == ShortlistSize {
			if score <= q.first[q.order[ShortlistSize-1]] {
				continue
			}
			q.order = q.order[:ShortlistSize-1]
		}
		at, _ := slices.BinarySearchFunc(q.order, score, func(other int32, score float32) int {
			return cmp.Or(cmp.Compare(score, q.first[other]), -1)
		})
		q.order = slices.Insert(q.order, at, int32(i))
	}
	return q.order
}

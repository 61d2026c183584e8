package method

import (
	"context"
	"fmt"
	"slices"

	"catchword/core/crf"
	"catchword/core/phrase"
	"catchword/core/pipeline"
)

// sequenceCRF labels each token of a sentence as inside or outside a keyphrase, on
// the templates of crf_features.go. The paper returns the runs of the best
// labelling. Those are the selected phrases here; to rank all candidates, each
// scores the chance that at least one of its occurrences is exactly such a run.
var sequenceCRF = registration{
	Name: "crf", Family: supervisedFamily, Needs: NeedsTagger,
	Citation: "Gollapalli, Li and Yang 2017",
	Summary:  "A conditional random field that marks keyphrases word by word, from their context.",
	Checks:   []Check{{Corpus: "inspec", Measure: "F1@10"}},
	open: func(s setup) (Ranker, error) {
		r := &crfRanker{taggers: bundledTaggers}
		if s.model != nil {
			tagger, err := decodeTagger(s.model)
			if err != nil {
				return nil, err
			}
			r.taggers = onlyExpert(tagger)
		}
		return r, r.open(s.around)
	},
	learn: func(ctx context.Context, examples []Example, around *Surroundings) ([]byte, error) {
		return LearnCRF(ctx, School{}.Course(examples), around)
	},
}

var bundledTaggers = newExperts("crf", decodeTagger)

func decodeTagger(data []byte) (*crf.Tagger, error) {
	tagger := new(crf.Tagger)
	return tagger, pipeline.Decode(data, tagger)
}

type crfRanker struct {
	weigher
	tokenDescriber
	taggers    *experts[crf.Tagger]
	lattice    crf.Lattice
	candidates []phrase.Candidate
	slots      []crf.Slot
	emissions  []float32
}

func (r *crfRanker) Rank(ctx context.Context, a *phrase.Analysis, style Style) (Ranking, error) {
	tagger, err := r.taggers.nearest(audienceOf(a, style))
	if err != nil {
		return Ranking{}, err
	}
	if err := r.describe(ctx, a); err != nil {
		return Ranking{}, err
	}
	r.emissions = r.emissions[:0]
	for i := range a.Tokens {
		r.slots = r.appendFeatures(r.slots[:0], i)
		r.emissions = tagger.Emissions(r.emissions, r.slots)
	}
	r.lattice.Run(tagger.Chain, r.emissions)
	best, selected := tagger.Chain.Viterbi(r.emissions), 0
	wholes := pipeline.WholesOf(a)
	r.candidates = slices.DeleteFunc(append(r.candidates[:0], a.Candidates...), func(c phrase.Candidate) bool { return !wholes.Sound(&c) })
	ranking := r.weigh(r.candidates, func(_ int, c *phrase.Candidate) float32 {
		never, labelled := 1.0, false
		for _, o := range c.Occurrences {
			start, labels := runLabels(a, o)
			never *= 1 - r.lattice.Probability(start, labels...)
			labelled = labelled || slices.Equal(labels, best[start:start+len(labels)])
		}
		if labelled {
			selected++
		}
		return float32(1 - never)
	})
	ranking.Scale, ranking.Selected = Chances, max(selected, 1)
	return ranking, ctx.Err()
}

// runLabels are those that make a run of an occurrence, from the token before it
// to the one after, if these are in its sentence.
func runLabels(a *phrase.Analysis, o phrase.Occurrence) (start int, labels []int) {
	start, labels = int(o.Start), make([]int, 0, o.Len()+2)
	if !a.Breaks(start) {
		start, labels = start-1, append(labels, crf.Outside)
	}
	for range o.Len() {
		labels = append(labels, crf.Inside)
	}
	if int(o.End) < len(a.Tokens) && !a.Breaks(int(o.End)) {
		labels = append(labels, crf.Outside)
	}
	return start, labels
}

// LearnCRF returns a model for the crf method. It reads the opening of each
// document, up to a total that bounds its memory.
func LearnCRF(ctx context.Context, course pipeline.Course, around *Surroundings) ([]byte, error) {
	const opening, mostTokens, sequenceLength, passes = 1500, 1_000_000, 50, 3
	var describer tokenDescriber
	if err := describer.open(orNothing(around)); err != nil {
		return nil, err
	}
	var sequences []crf.Sequence
	tokens, inside := 0, false
	err := course(ctx, func(l pipeline.Lesson) error {
		if tokens > mostTokens {
			return nil
		}
		if err := describer.describe(ctx, l.Analysis); err != nil {
			return err
		}
		at := 0
		for labels := range slices.Chunk(labelsOf(l)[:min(len(l.Tokens), opening)], sequenceLength) {
			s := crf.Sequence{Labels: labels, Features: make([]crf.Slot, 0, len(labels)*tokenFeatures)}
			for range labels {
				s.Features, at = describer.appendFeatures(s.Features, at), at+1
			}
			sequences, tokens, inside = append(sequences, s), tokens+len(labels), inside || slices.Contains(labels, crf.Inside)
		}
		return nil
	})
	if err != nil {
		return nil, err
	} else if !inside {
		return nil, fmt.Errorf("%w: no keyphrase stands in its document", ErrTooLittle)
	}
	tagger, err := crf.Train(ctx, sequences, tokenFeatures, passes)
	if err != nil {
		return nil, err
	}
	return pipeline.Encode(tagger)
}

func labelsOf(l pipeline.Lesson) []int {
	labels := make([]int, len(l.Tokens))
	for i := range l.Candidates {
		if c := &l.Candidates[i]; l.IsKeyphrase(c) {
			for _, o := range c.Occurrences {
				for at := o.Start; at < o.End; at++ {
					labels[at] = crf.Inside
				}
			}
		}
	}
	return labels
}

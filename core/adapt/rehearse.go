package adapt

import (
	"context"
	"math/rand/v2"
)

// Question is a studied document, and the phrases that a simulated user would agree to for it.
type Question struct {
	Index   int
	Answers []string
}

// Sample is a contender, and what a simulated user made of it.
type Sample struct {
	signals        signals
	target, weight float32
}

// Rehearse returns what a prior can learn from a simulated user, who has decided
// on the remembered documents and is asked about others, or the same.
func (t *Trainer) Rehearse(ctx context.Context, remembered []int, asked []Question, random *rand.Rand) ([]Sample, error) {
	const negativeShare = 0.25
	var studies []study
	for _, i := range remembered {
		studies = append(studies, t.studies[i])
	}
	memory, err := t.remember(ctx, studies)
	if err != nil {
		return nil, err
	}
	var samples []Sample
	speller := speller{}
	for _, question := range asked {
		s, right := &t.studies[question.Index], map[uint32]bool{}
		for _, answer := range question.Answers {
			right[speller.spell(s.sight.lang, answer).form] = true
		}
		for _, c := range memory.contenders(s.sight, s.Decisions.Document) {
			if right[c.form] {
				samples = append(samples, Sample{c.signals, 1, 1})
			} else if random.Float64() < negativeShare {
				samples = append(samples, Sample{c.signals, 0, 1 / negativeShare})
			}
		}
	}
	return samples, nil
}

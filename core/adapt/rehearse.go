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
	signals signals
	outcome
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
		for _, c := range memory.hear(s.sight, s.Decisions.Document).contenders() {
			if right[c.form] {
				samples = append(samples, Sample{c.signals, outcome{1, 1}})
			} else if random.Float64() < negativeShare {
				samples = append(samples, Sample{c.signals, outcome{0, 1 / negativeShare}})
			}
		}
	}
	return samples, nil
}

// RehearseConcepts returns what a judge can learn from a simulated indexer, who has decided on the
// remembered documents, perhaps none, and is asked about others or the same. Only a share of the wrong concepts are kept.
func (t *Trainer) RehearseConcepts(remembered, asked []int, weight, negativeShare float32, random *rand.Rand) (cases []Case) {
	const blindShare = 0.08
	var memos []Memo
	for _, i := range remembered {
		memos = append(memos, t.studies[i].Memo)
	}
	memory := newMemory(t.tags, nil, memos)
	for _, i := range asked {
		s, blind := &t.studies[i], random.Float64() < blindShare
		var h *hearing
		if len(memos) > 0 {
			h = memory.hear(s.sight, s.Decisions.Document)
		}
		right := conceptKeys(s.Decisions.Kept)
		for _, e := range s.evidence {
			for _, c := range e.candidates(h) {
				if blind && c.clues[conceptGiven] == 0 && e.found[c.id] == nil {
					continue
				} else if blind {
					c.clues.blind()
				}
				if holds(right, conceptKey(e.URI(c.id))) {
					cases = append(cases, Case{c.clues, outcome{1, weight}})
				} else if random.Float32() < negativeShare {
					cases = append(cases, Case{c.clues, outcome{0, weight / negativeShare}})
				}
			}
		}
	}
	return cases
}

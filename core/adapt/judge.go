package adapt

import (
	"context"
	"fmt"
	"math/rand/v2"
	"sync"

	"catchword/assets"
	"catchword/core/boost"
	"catchword/core/nn"
)

// Judge knows what the clues to a concept are worth.
type Judge struct{ network }

// BundledJudge returns the judge that is built into the program.
var BundledJudge = sync.OnceValues(func() (*Judge, error) { return DecodeJudge(assets.Concepts) })

func newJudge(random *rand.Rand) *Judge {
	const width = 32
	return &Judge{newNetwork(_clue_name, int(clueCount), width, random)}
}

// DecodeJudge reads the output of Encode.
func DecodeJudge(file []byte) (*Judge, error) {
	j := newJudge(nil)
	if err := nn.UnmarshalParams(file, j.params()); err != nil {
		return nil, fmt.Errorf("concept model: %w", err)
	}
	return j, nil
}

func (j *Judge) logOdds(g *nn.Graph, count int, cluesOf func(int) *clues) *nn.Tensor {
	// As for the prior, simulated users reject nothing.
	const usualOdds, rejection = -5, -2
	x, start := g.Input(count, int(clueCount)), g.Input(count, 1)
	for i := range count {
		c := cluesOf(i)
		copy(x.Row(i), c[:])
		x.Row(i)[conceptRejected], start.Data[i] = 0, usualOdds+rejection*c[conceptRejected]
	}
	return j.add(g, start, x)
}

func (j *Judge) judge(candidates []candidate) []float32 {
	if len(candidates) == 0 {
		return nil
	}
	return j.logOdds(new(nn.Graph), len(candidates), func(i int) *clues { return &candidates[i].clues }).Data
}

// Case is a concept, and what a user made of it for a document.
type Case struct {
	clues clues
	outcome
}

func (j *Judge) learn(ctx context.Context, cases []Case, c course, random *rand.Rand) error {
	return teach(ctx, j.network, cases, c, random, func(g *nn.Graph, batch []Case) *nn.Tensor {
		return j.logOdds(g, len(batch), func(i int) *clues { return &batch[i].clues })
	})
}

// FitJudge learns a judge from the cases of RehearseConcepts, which it shuffles.
func FitJudge(ctx context.Context, cases []Case, random *rand.Rand) (*Judge, error) {
	j := newJudge(random)
	return j, j.learn(ctx, cases, course{epochs: 7, batchSize: 512, rate: 4e-3, decay: 0.5}, random)
}

// lesson is an exercise's concepts from one vocabulary.
type lesson struct {
	*evidence
	candidates []candidate
	cases      []Case
}

// newLesson keeps as cases all the concepts that were decided on or likely, and a sample of the rest.
func newLesson(e *evidence, h *hearing, bundled *Judge) lesson {
	const sure = 0.03
	l, d := lesson{evidence: e, candidates: e.candidates(h)}, h.without
	random := rand.New(rand.NewPCG(d.Decisions.Document, 0))
	if !e.decides(&d.Decisions) || e.queries == nil {
		return l
	}
	for i, odds := range bundled.judge(l.candidates) {
		c := &l.candidates[i]
		verdict, kept := d.verdict(e.URI(c.id), 0), min(0.08+boost.Probability(odds)/sure, 1)
		if o := d.outcome(verdict, odds); verdict != 0 {
			l.cases = append(l.cases, Case{c.clues, o})
		} else if random.Float32() < kept {
			l.cases = append(l.cases, Case{c.clues, outcome{o.target, o.weight / kept}})
		}
	}
	return l
}

// decides reports whether the user had the vocabulary in mind. If not, its concepts were not passed over.
func (t *Thesaurus) decides(d *Decisions) bool {
	for _, tags := range [][]Tag{d.Kept, d.Rejected} {
		for _, tag := range tags {
			if _, found := t.ByURI(tag.URI); found {
				return true
			}
		}
	}
	return false
}

// tuned returns a judge that has gone on learning from a user, the further the more they
// have decided. It is nil if they have decided on no concept.
func (j *Judge) tuned(ctx context.Context, exercises []exercise, epochs int) (*Judge, error) {
	const fullRate, manyKept = 6e-3, 1000
	var cases []Case
	for _, e := range exercises {
		for _, l := range e.lessons {
			cases = append(cases, l.cases...)
		}
	}
	if len(cases) == 0 {
		return nil, nil
	}
	kept := 0.0
	for i := range cases {
		kept += float64(flag(cases[i].target == 1))
	}
	own, err := DecodeJudge(j.Encode())
	if err != nil {
		return nil, err
	}
	c := course{epochs: epochs, batchSize: 256, rate: fullRate * (kept + 100) / (kept + manyKept), decay: 0.3}
	return own, own.learn(ctx, cases, c, rand.New(rand.NewPCG(0, 0)))
}

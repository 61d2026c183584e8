package neural

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"catchword/core/nn"
	"catchword/core/nn/learn"
	"catchword/core/phrase"
)

const (
	// lessonPassages is how much of a long document is learned from.
	lessonPassages = 4
	// examLength is the length of the lists that are marked.
	examLength = 10
)

// A Lesson is a document with its keyphrases, ready to learn from. It outlives its analysis.
type Lesson struct {
	passages   []*passage
	right      []bool // by candidate
	keyphrases int
}

// Lesson prepares a document, given its keyphrases and a test of whether a candidate is one of them.
func (c *Cutter) Lesson(ctx context.Context, a *phrase.Analysis, keyphrases []string, isRight func(*phrase.Candidate) bool) (Lesson, error) {
	passages, candidates := c.cut(a), c.Candidates(a)
	l := Lesson{slices.Clone(passages[:min(len(passages), lessonPassages)]), make([]bool, len(candidates)), len(keyphrases)}
	var spelled [][]vector
	for _, text := range keyphrases {
		if words := a.Vocabulary.Words(text); c.Selects && len(words) > 0 {
			spelled = append(spelled, c.vectors(words))
		}
	}
	for _, p := range l.passages {
		p.keyphrases = spelled
		for i, m := range p.mentions {
			l.right[m.candidate] = isRight(&candidates[m.candidate])
			p.mentions[i].right = l.right[m.candidate]
		}
	}
	return l, c.embed(ctx, a, l.passages)
}

// Teaches reports whether the text has any of the keyphrases.
func (l Lesson) Teaches() bool { return slices.Contains(l.right, true) }

// Train runs the course on the lessons, and marks the network by its F1 on the held-out ones, if there are any.
func (n *Network) Train(ctx context.Context, course learn.Course, lessons, heldOut []Lesson) error {
	passages := passagesOf(lessons)
	pupil := learn.Pupil{Params: n.params, Lessons: len(passages), Loss: func(g *nn.Graph, chosen []int, random *rand.Rand) *nn.Tensor {
		batch := make([]*passage, len(chosen))
		for i, at := range chosen {
			batch[i] = passages[at]
		}
		return n.judge.loss(g, batch, random)
	}}
	if len(heldOut) > 0 {
		pupil.Exam = func(ctx context.Context) (float64, error) { return n.mark(ctx, heldOut) }
	}
	return course.Teach(ctx, pupil)
}

func passagesOf(lessons []Lesson) (passages []*passage) {
	for _, l := range lessons {
		passages = append(passages, l.passages...)
	}
	return passages
}

// mark is the mean F1 of the best few candidates, times 100.
func (n *Network) mark(ctx context.Context, lessons []Lesson) (mark float64, err error) {
	g := nn.Graph{Mode: learn.Everything()}
	for batch := range slices.Chunk(passagesOf(lessons), 4*passagesAtOnce) {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		g.Reset()
		n.judge.score(&g, batch)
	}
	for _, l := range lessons {
		scores, order := weights(len(l.right), l.passages), nn.Span{End: len(l.right)}.Rows()
		slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[b], scores[a]) })
		for _, candidate := range order[:min(len(order), examLength)] {
			if l.right[candidate] {
				mark += 200 / float64((examLength+l.keyphrases)*len(lessons))
			}
		}
	}
	return mark, nil
}

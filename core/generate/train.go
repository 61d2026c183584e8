package generate

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"catchword/core/nn"
	"catchword/core/nn/learn"
)

const (
	// The extractor's and the scorer's losses count this much beside the decoder's.
	extractorWeight, scorerWeight = 2, 1
	// wrongPhrases of each document are drawn for the scorer.
	wrongPhrases = 10
)

// Train runs the course on the lessons. If some are held out, it marks the network by its chance of writing
// the next word of their keyphrases, as a geometric mean times 100.
func (n *Network) Train(ctx context.Context, course learn.Course, lessons, heldOut []Lesson) error {
	pupil := learn.Pupil{Params: n.params, Lessons: len(lessons), Loss: func(g *nn.Graph, chosen []int, random *rand.Rand) *nn.Tensor {
		batch := make([]Lesson, len(chosen))
		for i, at := range chosen {
			// Keyphrases have no order, so each reading gets its own.
			batch[i] = lessons[at]
			batch[i].keyphrases, batch[i].wrong = draw(batch[i].keyphrases, mostPhrases, random), draw(batch[i].wrong, wrongPhrases, random)
		}
		r := n.readLessons(g, batch)
		if n.Guided {
			return g.Add(n.writingLoss(g, r, batch), extractionLoss(g, r, batch), n.scoringLoss(g, r, batch))
		}
		return n.writingLoss(g, r, batch)
	}}
	if len(heldOut) > 0 {
		pupil.Exam = func(ctx context.Context) (float64, error) {
			g, loss := nn.Graph{Mode: learn.Everything()}, 0.0
			for batch := range slices.Chunk(heldOut, course.Batch) {
				if err := ctx.Err(); err != nil {
					return 0, err
				}
				g.Reset()
				loss += float64(n.writingLoss(&g, n.readLessons(&g, batch), batch).Data[0]) * float64(len(batch))
			}
			return 100 * math.Exp(-loss/float64(len(heldOut))), nil
		}
	}
	return course.Teach(ctx, pupil)
}

func draw(phrases [][]*word, most int, random *rand.Rand) [][]*word {
	phrases = slices.Clone(phrases)
	random.Shuffle(len(phrases), func(i, j int) { phrases[i], phrases[j] = phrases[j], phrases[i] })
	return phrases[:min(len(phrases), most)]
}

func (n *Network) readLessons(g *nn.Graph, batch []Lesson) *reading {
	passages := make([]*passage, len(batch))
	for i, l := range batch {
		passages[i] = l.passage
	}
	return n.read(g, passages)
}

// evenly gives so many weights that add up to total.
func evenly(total float32, n int) []float32 { return slices.Repeat([]float32{total / float32(n)}, n) }

func (n *Network) writingLoss(g *nn.Graph, r *reading, batch []Lesson) *nn.Tensor {
	phrases := make([][][]*word, len(batch))
	for i, l := range batch {
		phrases[i] = l.keyphrases
	}
	p := r.spell(g, phrases)
	all := n.glance(g, r, p)
	c := n.choose(g, r, p, all, historyOf(p, all))
	var right [][]int
	for owner := range phrases {
		for _, words := range phrases[owner] {
			for _, w := range words {
				right = append(right, c.columns(r, owner, w))
			}
			right = append(right, []int{endColumn})
		}
	}
	return g.Choice(c.logits, right, evenly(1, len(right)))
}

func extractionLoss(g *nn.Graph, r *reading, batch []Lesson) *nn.Tensor {
	var targets []float32
	for _, l := range batch {
		targets = append(targets, l.inKeyphrase...)
	}
	return g.CrossEntropy(r.importance, targets, evenly(extractorWeight, len(targets)))
}

func (n *Network) scoringLoss(g *nn.Graph, r *reading, batch []Lesson) *nn.Tensor {
	var targets []float32
	phrases := make([][][]*word, len(batch))
	for i, l := range batch {
		phrases[i] = slices.Concat(l.keyphrases, l.wrong)
		targets = slices.Concat(targets, slices.Repeat([]float32{1}, len(l.keyphrases)), make([]float32, len(l.wrong)))
	}
	return g.CrossEntropy(n.score(g, r, phrases), targets, evenly(scorerWeight, len(targets)))
}

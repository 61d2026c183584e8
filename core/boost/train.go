package boost

import (
	"context"
	"math"
	"math/rand/v2"
)

// Example is what is known of a row besides its features.
type Example struct {
	Positive bool
	Weight   float32
	// Score is the log odds that the trees start from and add to.
	Score float32
}

// Options steer training.
type Options struct {
	// Features is how many of a row's features are used.
	Features int
	Trees    int
	// Rate shrinks each tree's step.
	Rate float32
	// Sample is about how many rows each tree is grown on. The worse a row is
	// predicted, the likelier it is to be drawn.
	Sample int
	// Damping is added to the weight of each leaf, in units of the mean row's.
	Damping float32
	Seed    uint64
}

// Train fits a forest to minimise the weighted logistic loss, and leaves each
// example's Score as the forest has it.
func Train(ctx context.Context, rows []Row, examples []Example, options Options) (*Forest, error) {
	blocks := make([]block, (len(rows)+lanes-1)/lanes)
	for i := range blocks {
		blocks[i].load(rows[i*lanes:min((i+1)*lanes, len(rows))], options.Features)
	}
	g := newGrower(rows, examples, options)
	forest := &Forest{width: options.Features}
	for range options.Trees {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		t := g.grow()
		for i := range blocks {
			at := t.leavesOf(&blocks[i])
			for row := i * lanes; row < min((i+1)*lanes, len(rows)); row++ {
				examples[row].Score += float32(t.values[at%leaves]) / leafScale
				at >>= 8
			}
		}
		forest.trees = append(forest.trees, t)
	}
	return forest, nil
}

// gradient is the loss's first and second derivative, or a sum of them.
type gradient struct{ slope, curvature float32 }

func (g *gradient) add(other gradient) {
	g.slope += other.slope
	g.curvature += other.curvature
}

// grower grows one tree at a time, on a fresh sample.
type grower struct {
	Options
	rows      []Row
	examples  []Example
	random    *rand.Rand
	damping   float32
	gradients []gradient // of every row

	drawn   []int32
	sampled []gradient
	leafOf  []uint8
	offered []uint8   // the features that this tree may use
	columns [][]uint8 // their values in the sample
}

func newGrower(rows []Row, examples []Example, options Options) *grower {
	total := 0.0
	for _, example := range examples {
		total += float64(example.Weight)
	}
	offered := max(options.Features*2/5, min(options.Features, depth))
	return &grower{
		Options: options, rows: rows, examples: examples,
		random:    rand.New(rand.NewPCG(options.Seed, 0)),
		damping:   max(options.Damping*float32(total)/float32(max(len(rows), 1)), math.SmallestNonzeroFloat32),
		gradients: make([]gradient, len(rows)),
		offered:   make([]uint8, offered), columns: make([][]uint8, offered),
	}
}

func (g *grower) grow() tree {
	g.draw()
	g.gatherColumns()
	var t tree
	for level := range depth {
		column, threshold := g.bestSplit(level)
		t.setSplit(level, g.offered[column], threshold)
		for i, value := range g.columns[column] {
			g.leafOf[i] |= (threshold - value) >> 7 << level
		}
	}
	var totals [leaves]gradient
	for i, leaf := range g.leafOf {
		totals[leaf].add(g.sampled[i])
	}
	const largestStep = 3
	for leaf, total := range totals {
		step := max(-largestStep, min(largestStep, -total.slope/(total.curvature+g.damping)))
		t.values[leaf] = int16(math.Round(float64(step * g.Rate * leafScale)))
	}
	return t
}

// draw samples rows in proportion to their gradient and weights them back
// (Ibragimov and Gusev 2019).
func (g *grower) draw() {
	importance := func(of gradient) float32 { return max(of.slope, -of.slope) + of.curvature/2 }
	total := 0.0
	for i, example := range g.examples {
		p := Probability(example.Score)
		g.gradients[i] = gradient{p * example.Weight, p * (1 - p) * example.Weight}
		if example.Positive {
			g.gradients[i].slope -= example.Weight
		}
		total += float64(importance(g.gradients[i]))
	}
	scale := float32(float64(g.Sample) / total)
	g.drawn, g.sampled, g.leafOf = g.drawn[:0], g.sampled[:0], g.leafOf[:0]
	for i, of := range g.gradients {
		if chance := min(1, scale*importance(of)); g.random.Float32() < chance {
			g.drawn, g.leafOf = append(g.drawn, int32(i)), append(g.leafOf, 0)
			g.sampled = append(g.sampled, gradient{of.slope / chance, of.curvature / chance})
		}
	}
}

func (g *grower) gatherColumns() {
	for column, feature := range g.random.Perm(g.Features)[:len(g.offered)] {
		g.offered[column] = uint8(feature)
		g.columns[column] = append(g.columns[column][:0], g.leafOf...)
	}
	for i, drawn := range g.drawn {
		row := &g.rows[drawn]
		for column, feature := range g.offered {
			g.columns[column][i] = row[feature%Width]
		}
	}
}

// bestSplit returns the question that, asked in every node of the level, lowers
// the loss most.
func (g *grower) bestSplit(level int) (bestColumn int, bestThreshold uint8) {
	var histogram [leaves / 2][MaxValue + 1]gradient
	nodes := histogram[:1<<level]
	bestGain := float32(-1)
	for column, values := range g.columns {
		clear(nodes)
		leafOf, sampled := g.leafOf[:len(values)], g.sampled[:len(values)]
		for i, value := range values {
			histogram[leafOf[i]%(leaves/2)][value&MaxValue].add(sampled[i])
		}
		for threshold, gain := range g.gains(nodes) {
			if gain > bestGain {
				bestGain, bestColumn, bestThreshold = gain, column, uint8(threshold)
			}
		}
	}
	return bestColumn, bestThreshold
}

func (g *grower) gains(nodes [][MaxValue + 1]gradient) (gains [MaxValue + 1]float32) {
	for i := range nodes {
		var below, total gradient
		for _, bin := range &nodes[i] {
			total.add(bin)
		}
		for threshold, bin := range &nodes[i] {
			below.add(bin)
			above := gradient{total.slope - below.slope, max(total.curvature-below.curvature, 0)}
			gains[threshold] += below.slope*below.slope/(below.curvature+g.damping) + above.slope*above.slope/(above.curvature+g.damping)
		}
	}
	return gains
}

package rerank

import (
	"math"
	"math/rand/v2"

	"catchword/core/boost"
	"catchword/core/feature"
	"catchword/core/nn"
)

const (
	spanWidth   = 128
	hiddenWidth = 192
	// typicalLogOdds is about that of any shortlisted candidate.
	typicalLogOdds = -3
	dropout        = 0.1
)

// Head is the part of the network above the encoder.
type Head struct {
	first, last, before, after, inside *nn.Param
	spelling, document, reading        *nn.Param
	features, alone, together          *nn.Param
	verdict, readingVerdict, topical   *nn.Param
	// scaling holds each feature's mean in one row, and the inverse of its spread in the other.
	scaling *nn.Param
}

// NewHead returns a head with random weights, or with zeros if random is nil.
func NewHead(random *rand.Rand) *Head {
	projection := func(name string) *nn.Param { return nn.NewDense(name, nn.Width, spanWidth, random) }
	h := &Head{
		first: projection("first"), last: projection("last"), before: projection("before"), after: projection("after"),
		inside: projection("inside"), spelling: projection("spelling"), document: projection("document"),
		reading:  nn.NewDense("reading", 5*spanWidth, hiddenWidth, random),
		features: nn.NewDense("features", feature.Count, hiddenWidth, random),
		alone:    nn.NewDense("alone", 3*hiddenWidth, hiddenWidth, random),
		together: nn.NewDense("together", 4*hiddenWidth, hiddenWidth, random),
		verdict:  nn.NewDense("verdict", hiddenWidth, 1, nil), // so training starts from the trees' scores

		readingVerdict: nn.NewDense("reading verdict", hiddenWidth, 1, random),
		topical:        nn.NewDense("topical", hiddenWidth, 1, random),
		scaling:        nn.NewParam("scaling", 2, feature.Count),
	}
	h.scaling.Frozen = true
	return h
}

// Params lists all that the head is made of.
func (h *Head) Params() []*nn.Param {
	return []*nn.Param{
		h.first, h.last, h.before, h.after, h.inside, h.spelling, h.document, h.reading,
		h.features, h.alone, h.together, h.verdict, h.readingVerdict, h.topical, h.scaling,
	}
}

// Prepare readies the head for scoring. Call it after each change of its weights.
func (h *Head) Prepare() {
	for _, p := range h.Params() {
		if p != h.scaling {
			p.Prepare()
		}
	}
}

// FitScaling sets the head to standardise features as they are spread in the rows.
func (h *Head) FitScaling(rows []boost.Row) {
	for f := range feature.Count {
		var sum, squares float64
		for i := range rows {
			value := float64(rows[i][f])
			sum, squares = sum+value, squares+value*value
		}
		mean := sum / float64(len(rows))
		const leastSpread = 0.3 // a rare flag must not become a huge number
		spread := math.Sqrt(max(squares/float64(len(rows))-mean*mean, leastSpread*leastSpread))
		h.scaling.Row(0)[f], h.scaling.Row(1)[f] = float32(mean), float32(1/spread)
	}
}

// Scores are log odds, with a row for each candidate of a batch.
type Scores struct {
	// Verdict is that of being a keyphrase.
	Verdict *nn.Tensor
	// Reading is the same without the features. Training on it too keeps the
	// encoder from leaning on them, which fail first on unfamiliar text.
	Reading *nn.Tensor
	// Topical is that of a word of the candidate being in some keyphrase, which
	// lets training learn from near misses and from phrases absent from the text.
	Topical *nn.Tensor
}

// Score scores the batch, given the result of Read.
func (h *Head) Score(g *nn.Graph, b *Batch, reading *nn.Tensor) Scores {
	features := g.GELU(g.Dense(h.features, h.scaledFeatures(g, b)))
	alone := g.GELU(g.Dense(h.alone, g.Dropout(g.Concat(reading, features, g.Mul(reading, features)), dropout)))

	// A phrase is chosen instead of its longer and shorter forms, so it is judged beside them.
	field := g.Gather(g.Mean(alone, b.candidates), b.document)
	together := g.GELU(g.Dense(h.together, g.Dropout(g.Concat(alone, g.Max(alone, b.narrower), g.Max(alone, b.broader), field), dropout)))

	prior, rare := g.Input(len(b.scores), 1), g.Input(len(b.scores), 1)
	for i, score := range b.scores {
		prior.Data[i], rare.Data[i] = score, typicalLogOdds
	}
	return Scores{
		Verdict: g.Add(prior, g.Dense(h.verdict, g.Add(alone, together))),
		Reading: g.Add(rare, g.Dense(h.readingVerdict, reading)),
		Topical: g.Dense(h.topical, reading),
	}
}

// Read gives each candidate a vector from the text alone, given the encoder's vectors for the batch's sequences.
func (h *Head) Read(g *nn.Graph, b *Batch, embeddings *nn.Embeddings, states *nn.Tensor) *nn.Tensor {
	occurrences := g.GELU(g.Add(
		g.Dense(h.first, g.Gather(states, b.first)),
		g.Dense(h.last, g.Gather(states, b.last)),
		g.Dense(h.before, g.Gather(states, b.before)),
		g.Dense(h.after, g.Gather(states, b.after)),
		g.Dense(h.inside, g.Mean(states, b.inside)),
	))
	most, mean := g.Max(occurrences, b.occurrences), g.Mean(occurrences, b.occurrences)
	spelling := g.Dense(h.spelling, h.spellings(g, b, embeddings))
	document := g.Gather(g.Dense(h.document, g.Mean(states, b.pieces)), b.document)
	return g.GELU(g.Dense(h.reading, g.Dropout(g.Concat(most, mean, g.GELU(spelling), g.Mul(most, document), g.Mul(spelling, document)), dropout)))
}

func (h *Head) spellings(g *nn.Graph, b *Batch, embeddings *nn.Embeddings) *nn.Tensor {
	static := g.Static(embeddings, b.spelling)
	for row := range static.Rows {
		for i, value := range static.Row(row) {
			static.Row(row)[i] = (value - embeddings.Mean[i]) / embeddings.Spread[i]
		}
	}
	return static
}

func (h *Head) scaledFeatures(g *nn.Graph, b *Batch) *nn.Tensor {
	input := g.Input(len(b.Features), feature.Count)
	mean, scale := h.scaling.Row(0), h.scaling.Row(1)
	for i := range b.Features {
		row := input.Row(i)
		for f := range row {
			row[f] = (float32(b.Features[i][f]) - mean[f]) * scale[f]
		}
	}
	return input
}

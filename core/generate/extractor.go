package generate

import (
	"math/rand/v2"

	"catchword/core/nn"
)

// extractorRank is that of the extractor's two bilinear forms.
const extractorRank = 32

// An extractor says which words of the text are in keyphrases (Chen et al. 2019).
type extractor struct{ parts, document, verdict *nn.Param }

func (n *Network) newExtractor(r *rand.Rand) *extractor {
	return &extractor{
		n.newDense("extractor parts", stateWidth, 2*extractorRank+1, r), n.newDense("extractor document", stateWidth, extractorRank, r),
		n.newDense("extractor verdict", 2*extractorRank, 1, nil),
	}
}

// weigh gives each word log odds from its content, its salience in the document, and its novelty beside the
// summary so far. That summary weighs words by their content alone, so all words are judged at once.
func (e *extractor) weigh(g *nn.Graph, text *recollection, documents *nn.Tensor) *nn.Tensor {
	parts := g.Dense(e.parts, text.states)
	word, gist, content := g.Columns(parts, 0, extractorRank), g.Columns(parts, extractorRank, extractorRank), g.Columns(parts, 2*extractorRank, 1)
	salience := g.Mul(word, g.Gather(g.Tanh(g.Dense(e.document, documents)), nn.Owners(text.spans)))
	novelty := g.Mul(word, g.Tanh(g.SoFar(g.Scale(gist, g.Logistic(content)), text.spans)))
	return g.Add(content, g.Dense(e.verdict, g.Concat(salience, novelty)))
}

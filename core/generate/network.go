// Package generate holds the networks that write keyphrases word by word, and so can give
// phrases that the text lacks: CopyRNN, and what two later papers add to it.
package generate

import (
	"math/rand/v2"
	"slices"
	"strings"

	"catchword/core/nn"
	"catchword/core/nn/section"
)

// The widths of the layers.
const (
	wordWidth  = 144
	stateWidth = 256 // of the decoder, and of an encoder's two ways together
	copyWidth  = 128
	voiceWidth = 160 // of the layer before the lexicon
)

const (
	dropout  = 0.15
	fileKind = "catchword generator 1"
)

// An Architecture says what a network has beside CopyRNN's encoder, attention and copying.
type Architecture struct {
	// Correlated makes each phrase depend on those before it.
	Correlated bool
	// Guided adds an encoder for the keyphrases of similar documents, an extractor and a scorer.
	Guided bool
}

// A Network is an architecture with a lexicon and weights. Many writers may share one.
type Network struct {
	Architecture
	lexicon *Lexicon
	params  []*nn.Param
	dense   []*nn.Param

	embedding, start, voice, words *nn.Param
	text                           *memory
	decoder                        *nn.Recurrent

	// These are nil where the architecture lacks them.
	correlation *correlation
	hints       *memory
	extractor   *extractor
	scorer      *scorer
}

// New returns an untrained network.
func (a Architecture) New(lexicon *Lexicon, seed uint64) *Network {
	n := a.network(lexicon, rand.New(rand.NewPCG(seed, 0)))
	copy(n.words.Row(voiceWidth), lexicon.logShares)
	return n
}

// Extend returns a network that starts with the lexicon and the weights of a simpler one.
func (a Architecture) Extend(simpler *Network, seed uint64) *Network {
	n := a.New(simpler.lexicon, seed)
	for _, from := range simpler.params {
		copy(n.params[slices.IndexFunc(n.params, func(p *nn.Param) bool { return p.Name == from.Name })].Data, from.Data)
	}
	return n
}

func (a Architecture) network(lexicon *Lexicon, r *rand.Rand) *Network {
	n := &Network{Architecture: a, lexicon: lexicon}
	n.embedding = n.newDense("embedding", nn.Width, wordWidth, r)
	n.text = n.newMemory("text", r, r)
	n.start = n.newDense("start", stateWidth, stateWidth, r)
	n.decoder = n.newGRU("decoder", wordWidth+stateWidth, nn.Forwards, r)
	n.voice = n.newDense("voice", stateWidth, voiceWidth, r)
	n.words = n.newDense("words", voiceWidth, lexicon.columns(), r)
	// What is added starts with no say, so that Extend loses nothing.
	if a.Correlated {
		n.correlation = n.newCorrelation(r)
	}
	if a.Guided {
		n.hints, n.extractor, n.scorer = n.newMemory("hints", r, nil), n.newExtractor(r), n.newScorer(r)
	}
	return n
}

func (n *Network) newDense(name string, inputs, outputs int, r *rand.Rand) *nn.Param {
	layer := nn.NewDense(name, inputs, outputs, r)
	n.params, n.dense = append(n.params, layer), append(n.dense, layer)
	return layer
}

func (n *Network) newGRU(name string, inputs int, ways nn.Ways, r *rand.Rand) *nn.Recurrent {
	layer := nn.NewGRU(name, inputs, stateWidth/int(ways), ways, r)
	n.params, n.dense = append(n.params, layer.Params()...), append(n.dense, layer.Input)
	return layer
}

// Marshal returns the lexicon and the weights, rounded to a byte each.
func (n *Network) Marshal() []byte {
	file := section.Append(section.New(fileKind), []byte(strings.Join(n.lexicon.spellings, "\n")))
	return section.Append(file, nn.MarshalRounded(n.params))
}

// Open reads what Marshal wrote.
func (a Architecture) Open(file []byte) (*Network, error) {
	r := section.Open(file, fileKind)
	spellings, weights := section.Next[byte](r), section.Next[byte](r)
	if err := r.Close(); err != nil {
		return nil, err
	}
	n := a.network(newLexicon(strings.Fields(string(spellings))), nil)
	return n, nn.UnmarshalRounded(weights, n.params)
}

// Finish makes the network faster to write with. It cannot be trained afterwards.
func (n *Network) Finish() {
	for _, layer := range n.dense {
		layer.Prepare()
	}
}

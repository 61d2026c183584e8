package generate

import (
	"math/rand/v2"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
)

// inputLength is what a word's vector is stretched to, so that its values are large enough to learn from.
const inputLength = 16

// A memory is an encoder whose states the decoder attends to and copies from.
type memory struct {
	encoder                          *nn.Recurrent
	query, voice, copyKey, copyQuery *nn.Param
}

// newMemory draws the weights through which the decoder hears it from say.
func (n *Network) newMemory(name string, r, say *rand.Rand) *memory {
	return &memory{
		n.newGRU(name+" encoder", wordWidth+traitWidth, nn.BothWays, r),
		n.newDense(name+" query", stateWidth, stateWidth, r), n.newDense(name+" voice", stateWidth, voiceWidth, say),
		n.newDense(name+" copy key", stateWidth, copyWidth, r), n.newDense(name+" copy query", stateWidth+voiceWidth, copyWidth, say),
	}
}

// A recollection is what a memory holds of a batch of sequences.
type recollection struct {
	*memory
	sequences        []*sequence
	spans            []nn.Span
	states, copyKeys *nn.Tensor
}

// A reading is what the encoders make of a batch of passages.
type reading struct {
	// memories has the text, and then the hints if the network takes any.
	memories []*recollection
	// starts has the decoder's first state for each passage.
	starts *nn.Tensor
	// importance is the log odds that each word of the text is in a keyphrase, or nil.
	importance, logImportance *nn.Tensor
}

// embed gives a row for each word, and zeros for nil. A word that recurs is worked out once.
func (n *Network) embed(g *nn.Graph, words []*word) *nn.Tensor {
	rows, rowOf := make([]int, len(words)), map[*word]int{nil: -1}
	var distinct []*word
	for i, w := range words {
		if _, met := rowOf[w]; !met {
			rowOf[w], distinct = len(distinct), append(distinct, w)
		}
		rows[i] = rowOf[w]
	}
	vectors := g.Input(len(distinct), nn.Width)
	for i, w := range distinct {
		kernel.Affine(vectors.Row(i), w.vector, inputLength, 0)
	}
	return g.Dropout(g.Gather(g.Dense(n.embedding, vectors), rows), dropout)
}

func (n *Network) recollect(g *nn.Graph, m *memory, sequences []*sequence) *recollection {
	var words []*word
	lengths := make([]int, len(sequences))
	for i, s := range sequences {
		words, lengths[i] = append(words, s.words...), len(s.words)
	}
	r, traits := &recollection{memory: m, sequences: sequences, spans: nn.Spans(lengths...)}, g.Input(len(words), traitWidth)
	for i, s := range sequences {
		for j := range s.traits {
			for k, flag := range s.traits[j] {
				traits.Row(r.spans[i].Start + j)[k] = float32(flag)
			}
		}
	}
	r.states = g.Recur(m.encoder, g.Concat(n.embed(g, words), traits), r.spans, nil)
	r.copyKeys = g.Tanh(g.Dense(m.copyKey, r.states))
	return r
}

func (n *Network) read(g *nn.Graph, passages []*passage) *reading {
	texts, hints := make([]*sequence, len(passages)), make([]*sequence, len(passages))
	for i, p := range passages {
		texts[i], hints[i] = &p.text, &p.hints
	}
	text := n.recollect(g, n.text, texts)
	r := &reading{memories: []*recollection{text}, starts: g.Tanh(g.Dense(n.start, g.Ends(text.states, text.spans)))}
	if n.Guided {
		r.memories = append(r.memories, n.recollect(g, n.hints, hints))
		r.importance = n.extractor.weigh(g, text, r.starts)
		r.logImportance = g.LogLogistic(r.importance)
	}
	return r
}

// gazes turns each passage's rows of queries on its own sequence.
func (r *recollection) gazes(queries []nn.Span) []nn.Gaze {
	gazes := make([]nn.Gaze, len(queries))
	for i, rows := range queries {
		gazes[i] = nn.Gaze{Queries: rows, Keys: r.spans[i]}
	}
	return gazes
}

func ones(g *nn.Graph, rows, cols int) *nn.Tensor {
	t := g.Input(rows, cols)
	kernel.Affine(t.Data, t.Data, 0, 1)
	return t
}

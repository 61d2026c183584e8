package neural

import (
	"context"
	"math"
	"slices"
	"sort"

	"catchword/core/lang"
	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/nn/unigram"
	"catchword/core/phrase"
	"catchword/core/wordvec"
)

// passageTokens is the most that a network reads at once: more than nearly any abstract has.
const passageTokens = 320

// A vector stands for one word, and has length 1.
type vector []float32

// A passage is a run of a document's tokens.
type passage struct {
	words    []vector
	mentions []mention
	// keyphrases are the document's, for training a selector.
	keyphrases [][]vector

	start, end int32 // tokens
}

// A mention is a place in a passage where a candidate stands.
type mention struct {
	nn.Span
	// candidate is its number in the document.
	candidate int
	chance    float32
	// right is set for training.
	right bool
}

// A Cutter turns documents into passages. It remembers words, so it is not safe for concurrent use.
type Cutter struct {
	Architecture
	static    wordvec.Static
	tokenizer *unigram.Tokenizer
}

// Candidates returns the phrases that the network may give.
func (c *Cutter) Candidates(a *phrase.Analysis) []phrase.Candidate {
	if c.Selects {
		return a.NounPhrases()
	}
	return a.Candidates
}

// cut returns the passages that mention a candidate. They have no words until embed.
func (c *Cutter) cut(a *phrase.Analysis) []*passage {
	var passages []*passage
	for start, total := 0, len(a.Tokens); start < total; {
		left := total - start
		end := start + left/((left+passageTokens-1)/passageTokens)
		for cut := end; cut < total && cut > (start+end)/2; cut-- {
			if a.Tokens[cut].At(lang.OpensSentence) {
				end = cut
				break
			}
		}
		passages, start = append(passages, &passage{start: int32(start), end: int32(end)}), end
	}
	candidates := c.Candidates(a)
	for i := range candidates {
		if !a.HasNoun(&candidates[i]) {
			continue
		}
		for _, o := range candidates[i].Occurrences {
			if p := passages[sort.Search(len(passages), func(j int) bool { return passages[j].end > o.Start })]; o.End <= p.end {
				p.mentions = append(p.mentions, mention{Start: int(o.Start - p.start), End: int(o.End - p.start), candidate: i})
			}
		}
	}
	return slices.DeleteFunc(passages, func(p *passage) bool { return len(p.mentions) == 0 })
}

// embed gives passages their words' vectors.
func (c *Cutter) embed(ctx context.Context, a *phrase.Analysis, passages []*passage) (err error) {
	for _, p := range passages {
		if tokens := a.Tokens[p.start:p.end]; !c.contextual {
			p.words = c.vectors(tokens)
		} else if p.words, err = c.inContext(ctx, a.Doc.Text, tokens); err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (c *Cutter) vectors(tokens []lang.Token) []vector {
	vectors := make([]vector, len(tokens))
	for i, token := range tokens {
		vectors[i] = c.static.Word(token.Folded)
	}
	return vectors
}

// inContext gives each token the mean of its pieces' vectors from the encoder's middle layers, which know
// most about words. It takes off the passage's mean, which is most of every vector.
func (c *Cutter) inContext(ctx context.Context, text string, tokens []lang.Token) ([]vector, error) {
	const mostPieces, mostBytes = 8, 64 // of one token
	const layers = 4
	model := nn.Bundled()
	stack := nn.Stack{Shape: model.Stack.Shape, Embeddings: model.Embeddings, Layers: model.Stack.Layers[:layers]}
	if c.tokenizer == nil {
		c.tokenizer = model.Pieces.NewTokenizer()
	}
	var pieces []unigram.Piece
	counts := make([]int, len(tokens))
	for i, token := range tokens {
		before := len(pieces)
		pieces = c.tokenizer.Append(pieces, text[token.Start:min(token.End, token.Start+mostBytes)])
		pieces = pieces[:min(len(pieces), before+mostPieces)]
		counts[i] = len(pieces) - before
	}
	var sequences [][]int32
	for part := range slices.Chunk(pieces, nn.MaxPieces) {
		sequences = append(sequences, nn.Sequence(part))
	}
	states := make([]float32, nn.Rows(sequences)*nn.Width)
	if err := stack.Encode(ctx, states, sequences); err != nil {
		return nil, err
	}
	vectors, mean := make([]vector, len(tokens)), make(vector, nn.Width)
	for state := range slices.Chunk(states, nn.Width) {
		kernel.AddScaled(mean, state, nn.Width/float32(len(states)))
	}
	for i, span := range nn.Spans(counts...) {
		sum := make(vector, nn.Width)
		for _, piece := range span.Rows() {
			row := piece + 1 + 2*(piece/nn.MaxPieces) // past the pieces that frame each sequence
			kernel.AddScaled(sum, states[row*nn.Width:], 1)
			kernel.AddScaled(sum, mean, -1)
		}
		kernel.Affine(sum, sum, float32(1/math.Sqrt(float64(kernel.Dot(sum, sum))+1e-9)), 0)
		vectors[i] = sum
	}
	return vectors, nil
}

// weights returns a weight for each of so many candidates: the sum of its mentions' chances, over the
// root of their number. A phrase gains by recurring, and a common one is not carried by its count.
func weights(candidates int, passages []*passage) []float32 {
	sums, counts := make([]float32, candidates), make([]float64, candidates)
	for _, p := range passages {
		for _, m := range p.mentions {
			sums[m.candidate] += m.chance
			counts[m.candidate]++
		}
	}
	for i, count := range counts {
		sums[i] /= float32(math.Sqrt(max(count, 1)))
	}
	return sums
}

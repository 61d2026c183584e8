// Package rerank is the network of the deep method. The encoder reads a
// document's telling passages once; a small head then scores each shortlisted
// candidate by the vectors of its occurrences, its features and its rivals.
package rerank

import (
	"slices"

	"catchword/core/boost"
	"catchword/core/feature"
	"catchword/core/nn"
	"catchword/core/nn/unigram"
	"catchword/core/phrase"
)

// maxOccurrences is how many of a candidate's occurrences the head looks at.
const maxOccurrences = 8

// Batch is what the network needs of some documents. Rows of pieces,
// occurrences, candidates and documents are each numbered across the batch.
type Batch struct {
	// Sequences are for the encoder.
	Sequences [][]int32
	// Features has a row for each candidate.
	Features []boost.Row

	selector selector
	placed   []placedPiece // of the document being added
	rows     int

	// For each occurrence, rows of pieces.
	first, last, before, after []int
	inside                     [][]int
	// For each candidate.
	scores            []float32
	spelling          [][]int32
	occurrences       [][]int
	narrower, broader [][]int
	document          []int
	// For each document, its rows of pieces and of candidates.
	pieces, candidates [][]int
}

type placedPiece struct {
	unigram.Piece
	row int
}

// NewBatch returns an empty batch.
func NewBatch(pieces *unigram.Model) *Batch {
	return &Batch{selector: selector{tokenizer: pieces.NewTokenizer()}}
}

// Reset empties the batch.
func (b *Batch) Reset() { *b = Batch{selector: b.selector, placed: b.placed} }

// Pieces is the number of pieces that the encoder will read.
func (b *Batch) Pieces() int { return b.rows }

// Add adds a document's shortlist, which must not be empty, with each
// candidate's features and log odds so far. The batch keeps no part of them.
func (b *Batch) Add(a *phrase.Analysis, contenders []feature.Contender, features []boost.Row, scores []float32) {
	firstRow, firstCandidate := b.rows, len(b.Features)
	b.addPassages(b.selector.choose(a, contenders))
	b.Features, b.scores = append(b.Features, features...), append(b.scores, scores...)
	for i := range contenders {
		b.addOccurrences(a, contenders[i].Candidate)
		var narrower, broader []int
		for j := range contenders {
			switch relation := contenders[j].Bag.Relate(&contenders[i].Bag); {
			case i == j:
			case relation == phrase.Narrower:
				narrower = append(narrower, firstCandidate+j)
			case relation == phrase.Broader || relation == phrase.Equivalent:
				broader = append(broader, firstCandidate+j)
			}
		}
		b.narrower, b.broader = append(b.narrower, narrower), append(b.broader, broader)
		b.document = append(b.document, len(b.pieces))
	}
	b.pieces, b.candidates = append(b.pieces, run(firstRow, b.rows)), append(b.candidates, run(firstCandidate, len(b.Features)))
}

func run(start, end int) []int { return nn.Span{Start: start, End: end}.Rows() }

// addPassages deals passages into as few sequences as they fit in, of even length.
func (b *Batch) addPassages(passages []passage) {
	b.placed = b.placed[:0]
	total := b.selector.spent
	even := total / max(1, (total+nn.MaxPieces-1)/nn.MaxPieces)
	var pieces []unigram.Piece
	for i, p := range passages {
		pieces = append(pieces, p.pieces...)
		if i+1 < len(passages) && len(pieces) <= even && len(pieces)+len(passages[i+1].pieces) <= nn.MaxPieces {
			continue
		}
		for at, piece := range pieces {
			b.placed = append(b.placed, placedPiece{piece, b.rows + 1 + at})
		}
		sequence := nn.Sequence(pieces)
		b.Sequences, b.rows, pieces = append(b.Sequences, sequence), b.rows+len(sequence), pieces[:0]
	}
}

func (b *Batch) addOccurrences(a *phrase.Analysis, c *phrase.Candidate) {
	var occurrences []int
	for _, o := range c.Occurrences {
		pieces := b.piecesOver(a.Span(o))
		if len(pieces) == 0 {
			continue
		}
		first, last := pieces[0].row, pieces[len(pieces)-1].row
		occurrences = append(occurrences, len(b.first))
		b.first, b.last = append(b.first, first), append(b.last, last)
		b.before, b.after = append(b.before, first-1), append(b.after, last+1)
		if b.inside = append(b.inside, run(first, last+1)); len(occurrences) == maxOccurrences {
			break
		}
	}
	b.occurrences = append(b.occurrences, occurrences)

	var spelling []int32
	for _, piece := range b.selector.tokenizer.Append(nil, a.Show(c, false)) {
		spelling = append(spelling, piece.ID)
	}
	b.spelling = append(b.spelling, spelling)
}

// piecesOver returns the pieces that cover a span, or none if it was not read whole.
func (b *Batch) piecesOver(span phrase.Span) []placedPiece {
	start, _ := slices.BinarySearchFunc(b.placed, span.Start, func(p placedPiece, at int) int {
		if p.End <= at {
			return -1
		}
		return 1
	})
	end := start
	for end < len(b.placed) && b.placed[end].Start < span.End {
		end++
	}
	if start == end || b.placed[start].Start > span.Start || b.placed[end-1].End < span.End ||
		b.placed[end-1].row-b.placed[start].row != end-1-start {
		return nil
	}
	return b.placed[start:end]
}

package rerank

import (
	"slices"

	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/nn"
	"catchword/core/nn/unigram"
	"catchword/core/phrase"
)

const (
	// budget is the most pieces of a document that the encoder reads, so a book
	// costs little more than an abstract.
	budget = 840
	// A text over budget gets so many pieces for its opening and for its ending.
	// The rest go to the sentences where strong candidates occur.
	openingBudget, endingBudget = 360, 80
	// maxPassageTokens cuts an endless sentence.
	maxPassageTokens = 70
	// margin is the tokens that are read on each side of a candidate in mid-text.
	margin = 9
)

// EstimatePieces is about how many pieces the encoder reads of a text of so many bytes.
func EstimatePieces(size int64) int {
	const bytesPerPiece = 4
	return int(min(size/bytesPerPiece, budget))
}

// passage is a run of tokens that the encoder reads.
type passage struct {
	start, end int32
	pieces     []unigram.Piece // with offsets into the document's text
}

// selector chooses the passages of one document at a time.
type selector struct {
	tokenizer *unigram.Tokenizer
	a         *phrase.Analysis
	passages  []passage // in order
	pieces    []unigram.Piece
	spent     int
}

func (s *selector) choose(a *phrase.Analysis, contenders []feature.Contender) []passage {
	s.a, s.passages, s.pieces, s.spent = a, s.passages[:0], s.pieces[:0], 0
	total := int32(len(a.Tokens))
	// A token is at least one piece, and seldom more than two.
	opening := budget
	if total > budget*3/4 {
		opening = openingBudget
	}
	if s.readOn(0, total, opening) == total {
		return s.passages
	}
	s.readOn(s.sentenceStart(max(total-endingBudget*3/4, s.passages[len(s.passages)-1].end)), total, min(s.spent+endingBudget, budget))
	for _, contender := range contenders {
		if !slices.ContainsFunc(contender.Occurrences, s.covers) {
			s.readAround(contender.Occurrences[0])
		}
	}
	// What is left goes on from the opening.
	for at := int32(0); at < total && s.spent < budget-margin; at++ {
		next := s.indexAfter(at)
		switch {
		case next < len(s.passages) && s.passages[next].start <= at:
			at = s.passages[next].end - 1
		case next < len(s.passages):
			if end := s.passages[next].start; s.readOn(at, end, budget) < end {
				return s.passages
			}
		default:
			s.readOn(at, total, budget)
			return s.passages
		}
	}
	return s.passages
}

// readOn takes sentence after sentence until the limit is spent, and returns where it stopped.
func (s *selector) readOn(start, end int32, limit int) int32 {
	for start < end {
		stop := start + 1
		for stop < end && stop-start < maxPassageTokens && !s.a.Tokens[stop].At(lang.OpensSentence) {
			stop++
		}
		if !s.take(start, stop, limit) {
			break
		}
		start = stop
	}
	return start
}

// sentenceStart returns the first start of a sentence at or after the token.
func (s *selector) sentenceStart(at int32) int32 {
	for int(at) < len(s.a.Tokens) && !s.a.Tokens[at].At(lang.OpensSentence) {
		at++
	}
	return at
}

func (s *selector) readAround(o phrase.Occurrence) {
	tokens := s.a.Tokens
	low, high := int32(0), int32(len(tokens))
	next := s.indexAfter(o.Start)
	if next > 0 {
		low = s.passages[next-1].end
	}
	if next < len(s.passages) {
		high = s.passages[next].start
	}
	if o.End > high {
		return
	}
	start, end := o.Start, o.End
	for start > max(low, o.Start-margin) && !tokens[start].At(lang.OpensSentence) {
		start--
	}
	for end < min(high, o.End+margin) && !tokens[end].At(lang.OpensSentence) {
		end++
	}
	s.take(start, end, budget)
}

// indexAfter returns the first passage that ends after the token.
func (s *selector) indexAfter(token int32) int {
	at, _ := slices.BinarySearchFunc(s.passages, token, func(p passage, token int32) int {
		if p.end <= token {
			return -1
		}
		return 1
	})
	return at
}

func (s *selector) covers(o phrase.Occurrence) bool {
	at := s.indexAfter(o.Start)
	return at < len(s.passages) && s.passages[at].start <= o.Start && o.End <= s.passages[at].end
}

// take adds a passage if it fits within the limit. The first is cut to fit instead.
func (s *selector) take(start, end int32, limit int) bool {
	span, first := s.a.Span(phrase.Occurrence{Start: start, End: end}), len(s.pieces)
	// No piece is this long, so more text could not fit.
	const longestText = 16 * nn.MaxPieces
	s.pieces = s.tokenizer.Append(s.pieces, s.a.Doc.Text[span.Start:min(span.End, span.Start+longestText)])
	s.pieces = s.pieces[:min(len(s.pieces), first+openingBudget)]
	pieces := s.pieces[first:]
	if s.spent+len(pieces) > limit {
		s.pieces = s.pieces[:first]
		return false
	}
	for i := range pieces {
		pieces[i].Start += span.Start
		pieces[i].End += span.Start
	}
	s.spent += len(pieces)
	s.passages = slices.Insert(s.passages, s.indexAfter(start), passage{start, end, pieces})
	return true
}

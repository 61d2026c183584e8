package wordvec

import (
	"strings"

	"catchword/core/lang"
	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/nn/unigram"
	"catchword/core/phrase"
)

// mostRemembered is the number of words, some 30 MB, past which a Static starts afresh.
const mostRemembered = 20_000

// Static makes vectors from the bundled encoder's table of pieces. It remembers
// words, so it is not safe for concurrent use. The zero value is ready to use.
type Static struct {
	tokenizer *unigram.Tokenizer
	known     map[string][]float32
}

// Word returns the mean of a word's pieces, less that of all pieces, at length 1.
// The caller must not change it.
func (s *Static) Word(text string) []float32 {
	if vector, known := s.known[text]; known {
		return vector
	}
	model := nn.Bundled()
	if s.known == nil || len(s.known) >= mostRemembered {
		s.tokenizer, s.known = model.Pieces.NewTokenizer(), make(map[string][]float32)
	}
	var row [nn.Width]float32
	vector := make([]float32, nn.Width)
	for _, piece := range s.tokenizer.Append(nil, text) {
		model.Embeddings.Piece(row[:], piece.ID)
		kernel.AddScaled(vector, row[:], 1)
		kernel.AddScaled(vector, model.Embeddings.Mean, -1)
	}
	kernel.Affine(vector, vector, inverseLength(vector), 0)
	s.known[text] = vector
	return vector
}

// Text returns the direction of the mean of a text's words.
func (s *Static) Text(text string) []float32 {
	vector := make([]float32, nn.Width)
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		kernel.AddScaled(vector, s.Word(word), 1)
	}
	kernel.Affine(vector, vector, inverseLength(vector), 0)
	return vector
}

// Words returns a row for each word.
func (s *Static) Words(words []*lang.Word) Vectors {
	data := make([]float32, 0, len(words)*nn.Width)
	for _, word := range words {
		data = append(data, s.Word(word.Folded)...)
	}
	return newVectors(nn.Width, data)
}

// Phrases returns a row for each candidate: the sum of its words, less its stop words.
func (s *Static) Phrases(a *phrase.Analysis, candidates []phrase.Candidate) Vectors {
	data := make([]float32, len(candidates)*nn.Width)
	for i, c := range candidates {
		for j := c.Model.Start; j < c.Model.End; j++ {
			if a.Roles[j].Is(phrase.Inside) {
				kernel.AddScaled(data[i*nn.Width:][:nn.Width], s.Word(a.Tokens[j].Folded), 1)
			}
		}
	}
	return newVectors(nn.Width, data)
}

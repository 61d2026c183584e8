package lang

import (
	"unicode"
	"unicode/utf8"

	"catchword/core/nn"
	"catchword/core/packed"
)

// segmenter decides at each possible place whether one word ends and the next
// starts, with a linear model (Neubig, Nakata and Mori 2011). It splits Chinese
// and Japanese into words, and Arabic words from their clitics.
type segmenter struct {
	weights packed.Table
	keys    []uint64
}

// segmenterClasses are "joined" and "split".
const segmenterClasses = 2

func (s *segmenter) splits(keys []uint64) bool {
	s.keys = keys
	margin := 0
	for _, key := range keys {
		if weights := s.weights.Get(key); weights != "" {
			margin += int(int8(weights[1])) - int(int8(weights[0]))
		}
	}
	return margin > 0
}

// appendIdeographs appends the words of text[start:], a run with no spaces.
func (v *Vocabulary) appendIdeographs(tokens []Token, text string, start int) []Token {
	run, from := text[start:], 0
	cut := func(at int) {
		tokens, from = appendPieces(tokens, v.word(run[from:at]), start+from, start+at), at
	}
	switch {
	case v.Language.Unspaced && v.segmenter != nil:
		for at := range run {
			if at > 0 && v.segmenter.splits(v.appendGapFeatures(v.segmenter.keys[:0], run, at)) {
				cut(at)
			}
		}
	case v.Language.ByPieces:
		if v.pieces == nil {
			v.pieces = nn.Bundled().Pieces.NewTokenizer()
		}
		for _, piece := range v.pieces.Append(nil, run) {
			if first, _ := utf8.DecodeRuneInString(run[piece.Start:]); piece.Start > from && unicode.IsLetter(first) {
				cut(piece.Start)
			}
		}
	}
	cut(len(run))
	return tokens
}

// appendGapFeatures describes the gap between two characters of an unspaced run.
func (v *Vocabulary) appendGapFeatures(keys []uint64, run string, at int) []uint64 {
	const window, longestWord = 2, 4
	var starts, ends [longestWord + 1]int
	for n := range starts {
		starts[n], ends[n] = at-len(suffix(run[:at], n)), at+len(prefix(run[at:], n))
	}
	for left := 0; left <= window; left++ {
		for right := 0; right <= window && left+right <= 3; right++ {
			gram, seed := run[starts[left]:ends[right]], uint64(left<<4|right)
			keys = append(keys, packed.Hash(seed, gram), packed.Mix(seed|1<<8, scripts(gram)))
		}
	}
	keys = append(keys, packed.Hash(2<<8, run[starts[2]:starts[1]]), packed.Hash(3<<8, run[ends[1]:ends[2]]))
	for left := range starts {
		for right := max(0, 2-left); left+right <= longestWord; right++ {
			gram := run[starts[left]:ends[right]]
			if utf8.RuneCountInString(gram) == left+right && v.lexicon.usage(gram).seen >= packed.Level(2) {
				keys = append(keys, packed.Mix(4<<8, uint64(left<<4|right)))
			}
		}
	}
	return keys
}

// scripts encodes whether each character is hiragana, katakana or Han.
func scripts(gram string) uint64 {
	code := uint64(1)
	for _, r := range gram {
		code <<= 2
		if r < 0x3100 && unicode.Is(unicode.Hiragana, r) {
			code |= 1
		} else if r >= 0x30A0 && r < 0x3100 {
			code |= 2
		}
	}
	return code
}

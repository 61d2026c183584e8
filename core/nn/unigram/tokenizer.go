package unigram

import (
	"bytes"
	"math"
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

// A Piece is a unit of text that the encoder knows. Start and End are byte offsets into the input, and
// leave out the space before a word: a piece that is only that space is empty and lies at the word's start.
// Pieces that come from one character, such as a ligature, share its span.
type Piece struct {
	ID         int32
	Start, End int
}

type span struct{ start, end int }

// A path is the best way to cut a word up to some byte.
type path struct {
	score float64
	from  int32
	id    int32
}

// A Tokenizer holds working memory, so each goroutine needs its own.
type Tokenizer struct {
	model   *Model
	word    []byte // normalised, after a wordMark
	sources []span // of each byte of word
	paths   []path
	pieces  []Piece
}

// NewTokenizer returns a tokenizer for the model.
func (m *Model) NewTokenizer() *Tokenizer { return &Tokenizer{model: m} }

// Append adds the pieces of text to pieces, without Begin and End. Words are cut independently, so a
// text may be given in parts that end at white space. Invalid UTF-8 counts as U+FFFD.
func (t *Tokenizer) Append(pieces []Piece, text string) []Piece {
	t.pieces = pieces
	clusters := graphemes.FromString("")
	for i := 0; i < len(text); {
		c := text[i]
		if c >= ' ' && c < 0x7f && (i+1 == len(text) || text[i+1] < utf8.RuneSelf) {
			if c == ' ' {
				t.endWord()
			} else {
				t.startWord(i)
				t.word, t.sources = append(t.word, c), append(t.sources, span{i, i + 1})
			}
			i++
			continue
		}
		clusters.SetText(text[i:])
		cluster := clusters.First()
		t.normalise(cluster, i)
		i += len(cluster)
	}
	t.endWord()
	pieces, t.pieces = t.pieces, nil
	return pieces
}

// normalise follows the reference tokenizer, which replaces a short cluster whole and a long one by characters.
func (t *Tokenizer) normalise(cluster string, at int) {
	const longCluster = 6
	if len(cluster) < longCluster && utf8.ValidString(cluster) && t.replace(cluster, at) {
		return
	}
	for i := 0; i < len(cluster); {
		r, size := utf8.DecodeRuneInString(cluster[i:])
		switch source := (span{at + i, at + i + size}); {
		case r == utf8.RuneError:
			t.endWord() // the character map makes a space of it
		case size == len(cluster) || !t.replace(cluster[i:i+size], source.start):
			t.add(r, source)
		}
		i += size
	}
}

func (t *Tokenizer) replace(s string, at int) bool {
	index, found := t.model.characters.shortestPrefix(s)
	if found {
		replacement, _, _ := bytes.Cut(t.model.replacements[index:], []byte{0})
		for _, r := range string(replacement) {
			t.add(r, span{at, at + len(s)})
		}
	}
	return found
}

func (t *Tokenizer) add(r rune, source span) {
	if unicode.IsSpace(r) {
		t.endWord()
		return
	}
	t.startWord(source.start)
	t.word = utf8.AppendRune(t.word, r)
	for len(t.sources) < len(t.word) {
		t.sources = append(t.sources, source)
	}
}

func (t *Tokenizer) startWord(at int) {
	if len(t.word) == 0 {
		t.word = append(t.word, wordMark...)
		t.sources = append(t.sources[:0], span{at, at}, span{at, at}, span{at, at})
	}
}

// endWord emits the most probable pieces of the word, with runs of unknown characters as one.
func (t *Tokenizer) endWord() {
	if len(t.word) == 0 {
		return
	}
	t.findPaths()
	first := len(t.pieces)
	for end := len(t.word); end > 0; end = int(t.paths[end].from) {
		p := t.paths[end]
		start := t.sources[p.from].start
		if last := len(t.pieces) - 1; p.id == Unknown && last >= first && t.pieces[last].ID == Unknown {
			t.pieces[last].Start = start
		} else {
			t.pieces = append(t.pieces, Piece{p.id, start, t.sources[end-1].end})
		}
	}
	slices.Reverse(t.pieces[first:])
	t.word = t.word[:0]
}

// findPaths is Viterbi's algorithm over the bytes of the word.
func (t *Tokenizer) findPaths() {
	word, pieces, scores := t.word, t.model.pieces, t.model.scores
	t.paths = slices.Grow(t.paths[:0], len(word)+1)[:len(word)+1]
	paths := t.paths
	for i := range paths {
		paths[i].score = math.Inf(-1)
	}
	paths[0].score = 0
	offer := func(start, end int, id int32, score float64) {
		if score += paths[start].score; score > paths[end].score {
			paths[end] = path{score, int32(start), id}
		}
	}
	for start := 0; start < len(word); {
		_, size := utf8.DecodeRune(word[start:])
		node, known := pieces.root(), false
		for end := start + 1; end <= len(word); end++ {
			next, found, ends := pieces.child(node, word[end-1])
			if !found {
				break
			}
			if node = next; ends {
				id := int32(pieces.value(node))
				offer(start, end, id, float64(scores[id]))
				known = known || end == start+size
			}
		}
		if !known {
			offer(start, start+size, Unknown, float64(scores[Unknown])-unknownPenalty)
		}
		start += size
	}
}

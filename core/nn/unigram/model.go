// Package unigram cuts text into the pieces of a SentencePiece Unigram model (Kudo, 2018), as XLM-R's
// tokenizer does, and says where each piece came from. A model is used where its file lies.
package unigram

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"catchword/core/nn/section"
)

// The special pieces. Text that spells one of them, such as "<s>", stays text.
const (
	Begin   int32 = 0
	End     int32 = 2
	Unknown int32 = 3
)

const (
	fileKind = "catchword unigram 1"
	// wordMark starts the first piece of each word.
	wordMark       = "▁"
	unknownPenalty = 10
	// maxUnits is the most that offsets of 21 bits reach.
	maxUnits = 1 << 21
)

// A Model is a vocabulary of pieces with their log probabilities. It is safe for concurrent use.
type Model struct {
	pieces       trie
	scores       []float32 // Unknown's is the least of all
	characters   trie      // leads into replacements
	replacements []byte    // strings, each ended by a zero
}

// An Entry is one piece of a vocabulary. Its ID is its index.
type Entry struct {
	Text    string
	Score   float32
	Special bool
}

// Build makes a model's file from a vocabulary and SentencePiece's precompiled character map.
func Build(vocabulary []Entry, characterMap []byte) ([]byte, error) {
	if len(characterMap) < 4 || int(binary.LittleEndian.Uint32(characterMap)) > len(characterMap)-4 {
		return nil, errors.New("the tokenizer's character map is cut short")
	}
	var entries []entry
	scores := make([]float32, len(vocabulary))
	for id, e := range vocabulary {
		scores[id] = e.Score
		if !e.Special && e.Text != "" && !strings.Contains(e.Text, "\x00") {
			entries = append(entries, entry{e.Text, uint32(id)})
		}
	}
	if len(entries) == 0 || len(scores) <= int(Unknown) {
		return nil, errors.New("the tokenizer has no pieces")
	}
	scores[Unknown] = slices.Min(scores)
	slices.SortStableFunc(entries, func(a, b entry) int { return strings.Compare(a.key, b.key) })
	pieces := buildTrie(slices.CompactFunc(entries, func(a, b entry) bool { return a.key == b.key }))
	if len(pieces) > maxUnits {
		return nil, errors.New("the tokenizer has too many pieces")
	}
	mapEnd := 4 + binary.LittleEndian.Uint32(characterMap)
	file := section.Append(section.New(fileKind), []uint32(pieces))
	file = section.Append(file, scores)
	file = section.Append(file, characterMap[4:mapEnd])
	return section.Append(file, characterMap[mapEnd:]), nil
}

// Parse opens a file made by Build, without copying it.
func Parse(file []byte) (*Model, error) {
	r := section.Open(file, fileKind)
	m := &Model{
		pieces: section.Next[uint32](r), scores: section.Next[float32](r),
		characters: section.Next[uint32](r), replacements: section.Next[byte](r),
	}
	r.Require(len(m.pieces) > 0 && len(m.characters) > 0 && len(m.scores) > int(Unknown))
	if err := r.Close(); err != nil {
		return nil, err
	}
	return m, nil
}

// Package boost trains and runs gradient-boosted oblivious trees (Prokhorenkova
// et al. 2018). Every node of a level asks the same question, so a tree is
// evaluated for eight rows at once in ordinary 64-bit arithmetic, with no branch.
package boost

import (
	"encoding/binary"
	"errors"
	"math"
)

const (
	// Width is the most features that a row may have.
	Width = 128
	// MaxValue is the largest value of a feature; the top bit is needed for comparing.
	MaxValue = 127

	depth  = 6
	leaves = 1 << depth
	lanes  = 8
	// leafScale is the leaf units in one unit of log odds. Whole numbers add up
	// to the same score on every machine.
	leafScale = 4096

	eachLane = 0x0101010101010101
	topBits  = 0x8080808080808080
)

// Row is one example's features.
type Row [Width]uint8

// Forest is a sum of trees. It is safe for concurrent use.
type Forest struct {
	trees []tree
	width int
}

type tree struct {
	// carry, added to eight values, sets the top bit of those above the threshold.
	carry    [depth]uint64
	features [depth]uint8
	values   [leaves]int16
}

// block holds eight rows, one feature to a word.
type block [Width]uint64

func (t *tree) setSplit(level int, feature, threshold uint8) {
	t.features[level], t.carry[level] = feature, uint64(MaxValue-threshold)*eachLane
}

// leavesOf returns the leaf of each of a block's rows, a byte each.
func (t *tree) leavesOf(b *block) uint64 {
	return (b[t.features[0]%Width]+t.carry[0])&topBits>>7 |
		(b[t.features[1]%Width]+t.carry[1])&topBits>>6 |
		(b[t.features[2]%Width]+t.carry[2])&topBits>>5 |
		(b[t.features[3]%Width]+t.carry[3])&topBits>>4 |
		(b[t.features[4]%Width]+t.carry[4])&topBits>>3 |
		(b[t.features[5]%Width]+t.carry[5])&topBits>>2
}

// Add adds a share of the forest's log odds for each row to its score.
func (f *Forest) Add(scores []float32, rows []Row, share float32) {
	var b block
	for start := 0; start < len(rows); start += lanes {
		end := min(start+lanes, len(rows))
		b.load(rows[start:end], f.width)
		sums := sum(f.trees, &b)
		for i := range scores[start:end] {
			scores[start+i] += share * float32(sums[i]) / leafScale
		}
	}
}

func sum(trees []tree, b *block) [lanes]int32 {
	var s0, s1, s2, s3, s4, s5, s6, s7 int32
	for i := range trees {
		t := &trees[i]
		at := t.leavesOf(b)
		s0 += int32(t.values[at%leaves])
		s1 += int32(t.values[at>>8%leaves])
		s2 += int32(t.values[at>>16%leaves])
		s3 += int32(t.values[at>>24%leaves])
		s4 += int32(t.values[at>>32%leaves])
		s5 += int32(t.values[at>>40%leaves])
		s6 += int32(t.values[at>>48%leaves])
		s7 += int32(t.values[at>>56%leaves])
	}
	return [lanes]int32{s0, s1, s2, s3, s4, s5, s6, s7}
}

// load transposes up to eight rows into the block, eight features at a time.
func (b *block) load(rows []Row, width int) {
	for first := 0; first < width; first += lanes {
		square := (*[lanes]uint64)(b[first:])
		for i := range rows {
			square[i%lanes] = binary.LittleEndian.Uint64(rows[i][first:])
		}
		for i := range lanes / 2 {
			swap(square, i, i+4, 32, 0x00000000FFFFFFFF)
		}
		for _, i := range [...]int{0, 1, 4, 5} {
			swap(square, i, i+2, 16, 0x0000FFFF0000FFFF)
		}
		for i := 0; i < lanes; i += 2 {
			swap(square, i, i+1, 8, 0x00FF00FF00FF00FF)
		}
	}
}

// swap exchanges the high parts of one word with the low parts of another.
func swap(square *[lanes]uint64, high, low int, shift uint, mask uint64) {
	differing := (square[high%lanes]>>shift ^ square[low%lanes]) & mask
	square[high%lanes] ^= differing << shift
	square[low%lanes] ^= differing
}

// Probability turns log odds into a probability.
func Probability(logOdds float32) float32 {
	return float32(1 / (1 + math.Exp(-float64(logOdds))))
}

const encodedTreeSize = 2*depth + 2*leaves

// Encode returns the bytes that Decode reads.
func (f *Forest) Encode() []byte {
	var data []byte
	for i := range f.trees {
		t := &f.trees[i]
		for level, feature := range t.features {
			data = append(data, feature, MaxValue-uint8(t.carry[level]))
		}
		for _, value := range t.values {
			data = binary.LittleEndian.AppendUint16(data, uint16(value))
		}
	}
	return data
}

// ErrDamaged means that the data is not an encoded forest.
var ErrDamaged = errors.New("the trees are damaged")

// Decode reads an encoded forest.
func Decode(data string) (*Forest, error) {
	if len(data)%encodedTreeSize != 0 {
		return nil, ErrDamaged
	}
	f := &Forest{trees: make([]tree, len(data)/encodedTreeSize)}
	for i := range f.trees {
		t := &f.trees[i]
		for level := range depth {
			if data[0] >= Width || data[1] > MaxValue {
				return nil, ErrDamaged
			}
			t.setSplit(level, data[0], data[1])
			f.width, data = max(f.width, int(data[0])+1), data[2:]
		}
		for leaf := range t.values {
			t.values[leaf], data = int16(data[0])|int16(data[1])<<8, data[2:]
		}
	}
	return f, nil
}

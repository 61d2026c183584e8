package vocab

import (
	"cmp"
	"context"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"

	"catchword/core/meaning"
	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/nn/section"
)

// Vectors are computed and stored a block at a time, so that the work can stop and go on.
// A block is a matrix of int8 weights, their scales and totals, and a checksum.
const (
	BlockConcepts = 256
	codesSize     = BlockConcepts * nn.Width
	checkedSize   = codesSize + 2*4*BlockConcepts
	BlockSize     = checkedSize + 64
)

// Blocks is how many a vocabulary has when all its vectors are computed.
func (info Info) Blocks() int { return (info.Concepts + BlockConcepts - 1) / BlockConcepts }

// Gloss is the text whose vector stands for a concept. The encoder knows English best.
func (v *Vocabulary) Gloss(id ID) string {
	gloss := strings.Join(Subdivisions(v.LabelIn(id, "en")), ", ")
	if v.Shouted {
		return strings.ToLower(gloss)
	}
	return gloss
}

// EncodeBlock computes the stored form of a block. Known, if set, may spare the encoder a concept.
func (v *Vocabulary) EncodeBlock(ctx context.Context, number int, known func(ID) meaning.Vector) ([]byte, error) {
	first := number * BlockConcepts
	vectors := make([]meaning.Vector, min(BlockConcepts, v.Concepts-first))
	var glosses []string
	for i := range vectors {
		if known != nil {
			vectors[i] = known(ID(first + i))
		}
		if vectors[i] == nil {
			glosses = append(glosses, v.Gloss(ID(first+i)))
		}
	}
	fresh, err := meaning.Of(ctx, glosses...)
	if err != nil {
		return nil, err
	}
	columns := kernel.Dense(make([]float32, codesSize), nn.Width, BlockConcepts)
	for i, vector := range vectors {
		if vector == nil {
			vector, fresh = fresh[0], fresh[1:]
		}
		for row, value := range vector.Unit() {
			columns.Row(row)[i] = value
		}
	}
	w := kernel.QuantizeWeights(columns, nil)
	block := slices.Concat(w.Codes, section.Bytes(w.Scale), section.Bytes(w.Total), make([]byte, BlockSize-checkedSize))
	binary.LittleEndian.PutUint32(block[checkedSize:], crc32.ChecksumIEEE(block[:checkedSize]))
	return block, nil
}

// IsSound reports whether a block is as it was written.
func IsSound(block []byte) bool {
	return binary.LittleEndian.Uint32(block[checkedSize:]) == crc32.ChecksumIEEE(block[:checkedSize])
}

// Vectors are those of all a vocabulary's concepts, at length 1. They are safe for concurrent use.
type Vectors struct {
	blocks   []kernel.Int8Weights
	concepts int
	// Centre is their mean.
	Centre []float32
}

// OpenVectors uses all of a vocabulary's blocks where they lie.
func OpenVectors(v *Vocabulary, file []byte) *Vectors {
	const sample = 2000
	s, bias := &Vectors{concepts: v.Concepts, Centre: make([]float32, nn.Width)}, make([]float32, BlockConcepts)
	for block := range slices.Chunk(file[:v.Blocks()*BlockSize], BlockSize) {
		floats := section.View[float32](block[codesSize:checkedSize])
		s.blocks = append(s.blocks, kernel.Int8Weights{
			Rows: nn.Width, Cols: BlockConcepts, Codes: block[:codesSize], Scale: floats[:BlockConcepts], Total: floats[BlockConcepts:], Bias: bias,
		})
	}
	count, unit := min(v.Concepts, sample), make([]float32, nn.Width)
	for i := range count {
		kernel.AddScaled(s.Centre, s.Unit(unit, ID(i*v.Concepts/count)), 1/float32(count))
	}
	return s
}

// Unit fills dst with a concept's vector, and returns it.
func (s *Vectors) Unit(dst []float32, id ID) []float32 {
	block, column := &s.blocks[id/BlockConcepts], int(id%BlockConcepts)
	for row := range dst[:nn.Width] {
		dst[row] = float32(block.Code(row, column)) * block.Scale[column]
	}
	return dst
}

// Products returns, for each query, its product with each concept's vector. It reuses the memory of dst.
func (s *Vectors) Products(dst []float32, queries ...[]float32) kernel.View {
	var rows kernel.Int8Rows
	rows.Reset(len(queries), nn.Width)
	for i, query := range queries {
		rows.Set(i, query)
	}
	width := len(s.blocks) * BlockConcepts
	dst = kernel.Grow(dst, len(queries)*width)
	for i := range s.blocks {
		kernel.MultiplyInt8(kernel.View{Data: dst[i*BlockConcepts:], Rows: len(queries), Cols: BlockConcepts, Step: width}, &rows, &s.blocks[i])
	}
	return kernel.View{Data: dst, Rows: len(queries), Cols: s.concepts, Step: width}
}

// Best returns the concepts with the highest scores, in order.
func Best(scores []float32, count int) []ID {
	best := make([]ID, 0, count+1)
	for id, score := range scores {
		if len(best) < count || score > scores[best[count-1]] {
			at, _ := slices.BinarySearchFunc(best, score, func(other ID, score float32) int { return cmp.Or(cmp.Compare(score, scores[other]), -1) })
			best = slices.Insert(best, at, ID(id))[:min(len(best)+1, count)]
		}
	}
	return best
}

package nn

import (
	"encoding/binary"
	"fmt"
	"math"

	"catchword/core/nn/kernel"
	"catchword/core/nn/section"
)

const (
	embeddingsKind = "catchword embeddings 1"
	// A place is a tier's number above a row's.
	rowBits = 24
	// Eight codes of any width fill whole bytes, and one 64-bit load reads them.
	codeGroup = 8
	scaleSize = 2
)

// A Tier holds the pieces that are stored with one number of bits a value.
type Tier struct {
	Bits   int
	Levels []float32 // what each code stands for
	Rows   []byte
}

// RowSize is the bytes that a piece takes.
func (t *Tier) RowSize(width int) int { return scaleSize + width*t.Bits/8 }

// AppendRow adds a piece, whose values are scale times the levels of the codes, and returns its row.
func (t *Tier) AppendRow(scale float32, codes []byte) int {
	row := len(t.Rows) / t.RowSize(len(codes))
	t.Rows = binary.LittleEndian.AppendUint16(t.Rows, uint16((math.Float32bits(scale)+1<<15)>>16))
	for ; len(codes) > 0; codes = codes[codeGroup:] {
		var group uint64
		for i, code := range codes[:codeGroup] {
			group |= uint64(code) << (i * t.Bits)
		}
		t.Rows = binary.LittleEndian.AppendUint64(t.Rows, group)[:len(t.Rows)+t.Bits]
	}
	return row
}

// Place is the entry of Embeddings.Places for a row of a tier.
func Place(tier, row int) uint32 { return uint32(tier<<rowBits | row) }

// Embeddings turn pieces into the first layer's input. They never change, and are safe for concurrent use.
type Embeddings struct {
	Places       []uint32 // by piece
	Tiers        []Tier
	Mean, Spread []float32 // of each column; the tiers hold standard scores
	Positions    []float32 // one row a position
	Gain, Bias   []float32 // of the layer normalisation
}

// Width is the length of a piece's vector.
func (e *Embeddings) Width() int { return len(e.Mean) }

// Locate gives a piece's tier, and the offset in bytes of its row there.
func (e *Embeddings) Locate(id int32) (tier, offset int) {
	tier, row := int(e.Places[id]>>rowBits), int(e.Places[id]&(1<<rowBits-1))
	return tier, row * e.Tiers[tier].RowSize(e.Width())
}

// Piece sets dst to the static vector of a piece, which knows nothing of context or position.
func (e *Embeddings) Piece(dst []float32, id int32) {
	dst = dst[:e.Width()]
	number, offset := e.Locate(id)
	tier := &e.Tiers[number]
	row := tier.Rows[offset:]
	scale := math.Float32frombits(uint32(binary.LittleEndian.Uint16(row)) << 16)
	bits, levels, mask := uint(tier.Bits)&63, tier.Levels, uint64(len(tier.Levels)-1)
	for i, at := 0, uint(scaleSize); i < len(dst); i, at = i+codeGroup, at+bits {
		group, values := binary.LittleEndian.Uint64(row[at:]), (*[codeGroup]float32)(dst[i:])
		for j := range values {
			values[j] = levels[group&mask] * scale
			group >>= bits
		}
	}
	kernel.MulAdd(dst, dst, e.Spread, e.Mean)
}

// Check reports a sequence that the encoder cannot take.
func (e *Embeddings) Check(sequences [][]int32) error {
	for _, sequence := range sequences {
		if most := len(e.Positions) / e.Width(); len(sequence) > most {
			return fmt.Errorf("a sequence has %d pieces, and the encoder takes at most %d", len(sequence), most)
		}
		for _, id := range sequence {
			if id < 0 || int(id) >= len(e.Places) {
				return fmt.Errorf("the encoder has no piece %d", id)
			}
		}
	}
	return nil
}

// Embed fills out with one row for each piece of the sequences, which must pass Check.
func (e *Embeddings) Embed(out []float32, sequences [][]int32) {
	width := e.Width()
	for _, sequence := range sequences {
		for position, id := range sequence {
			row := out[:width]
			e.Piece(row, id)
			kernel.AddScaled(row, e.Positions[position*width:], 1)
			kernel.LayerNorm(row, row, e.Gain, e.Bias)
			out = out[width:]
		}
	}
}

// Marshal returns two files, so that neither is very large. The second has the rows of the last tier.
func (e *Embeddings) Marshal() (main, rest []byte) {
	main, rest = section.New(embeddingsKind), section.New(embeddingsKind)
	main = section.Append(main, e.Places)
	for _, values := range [][]float32{e.Mean, e.Spread, e.Gain, e.Bias, e.Positions} {
		main = section.Append(main, values)
	}
	bits := make([]byte, len(e.Tiers))
	for i, tier := range e.Tiers {
		bits[i] = byte(tier.Bits)
	}
	main = section.Append(main, bits)
	for i, tier := range e.Tiers {
		main = section.Append(main, tier.Levels)
		file := &main
		if i == len(e.Tiers)-1 {
			file = &rest
		}
		// The last group of codes is read with a whole 64-bit load.
		*file = section.Append(*file, append(tier.Rows[:len(tier.Rows):len(tier.Rows)], make([]byte, codeGroup)...))
	}
	return main, rest
}

// ParseEmbeddings opens the files that Marshal made, without copying them.
func ParseEmbeddings(main, rest []byte) (*Embeddings, error) {
	r, last := section.Open(main, embeddingsKind), section.Open(rest, embeddingsKind)
	e := &Embeddings{Places: section.Next[uint32](r), Mean: section.Next[float32](r)}
	r.Require(e.Width() > 0 && e.Width()%codeGroup == 0)
	for _, values := range []*[]float32{&e.Spread, &e.Gain, &e.Bias} {
		*values = section.Exactly[float32](r, e.Width())
	}
	e.Positions = section.Next[float32](r)
	bits := section.Next[byte](r)
	for i, b := range bits {
		rows := r
		if i == len(bits)-1 {
			rows = last
		}
		e.Tiers = append(e.Tiers, Tier{int(b), section.Exactly[float32](r, 1<<b), section.Next[byte](rows)})
	}
	if err := r.Close(); err != nil {
		return nil, err
	}
	if err := last.Close(); err != nil {
		return nil, err
	}
	return e, nil
}

package nn

import (
	"math"
	"slices"

	"catchword/core/nn/section"
)

const compactKind = "catchword rounded parameters 1"

// MarshalRounded is MarshalParams at a byte a value, with a scale for each row.
func MarshalRounded(params []*Param) []byte {
	file := section.New(compactKind)
	for _, p := range params {
		scales, codes := make([]float32, p.Rows), make([]byte, 0, len(p.Data))
		for i := range scales {
			scales[i] = max(slices.Max(p.Row(i)), -slices.Min(p.Row(i)), 1e-20) / math.MaxInt8
			for _, value := range p.Row(i) {
				codes = append(codes, byte(int8(math.Round(float64(value/scales[i])))))
			}
		}
		file = section.Append(section.Append(section.Append(file, []byte(p.Name)), scales), codes)
	}
	return file
}

// UnmarshalRounded is UnmarshalParams for a file from MarshalRounded, but may set some on failure.
func UnmarshalRounded(file []byte, params []*Param) error {
	r := section.Open(file, compactKind)
	for _, p := range params {
		r.Require(string(section.Next[byte](r)) == p.Name)
		scales, codes := section.Exactly[float32](r, p.Rows), section.Exactly[byte](r, len(p.Data))
		for i := 0; i < p.Rows && codes != nil; i++ {
			row := p.Row(i)
			for j, code := range codes[i*p.Cols:][:p.Cols] {
				row[j] = float32(int8(code)) * scales[i]
			}
		}
	}
	return r.Close()
}

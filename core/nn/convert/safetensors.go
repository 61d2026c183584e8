package convert

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"os"

	"catchword/core/nn/section"
)

// A tensorFile is a file in the safetensors format. After a failure, err is set and tensors are zeros.
type tensorFile struct {
	entries map[string]tensorEntry
	data    []byte
	err     error
}

type tensorEntry struct {
	Type    string `json:"dtype"`
	Offsets [2]int `json:"data_offsets"`
}

func readTensors(path string) (*tensorFile, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	const lengthSize = 8
	if len(data) < lengthSize || binary.LittleEndian.Uint64(data) > uint64(len(data)-lengthSize) {
		return nil, fmt.Errorf("%s is not a safetensors file", path)
	}
	end := lengthSize + binary.LittleEndian.Uint64(data)
	f := &tensorFile{data: data[end:]}
	if err := json.Unmarshal(data[lengthSize:end], &f.entries); err != nil {
		return nil, fmt.Errorf("%s is not a safetensors file: %w", path, err)
	}
	return f, nil
}

// floats reads a tensor of n values.
func (f *tensorFile) floats(name string, n int) []float32 {
	values := make([]float32, n)
	e := f.entries[name]
	start, end := e.Offsets[0], e.Offsets[1]
	inside := start >= 0 && end <= len(f.data)
	switch {
	case inside && e.Type == "F32" && end-start == 4*n:
		copy(section.Bytes(values), f.data[start:end])
	case inside && e.Type == "BF16" && end-start == 2*n:
		for i := range values {
			values[i] = math.Float32frombits(uint32(binary.LittleEndian.Uint16(f.data[start+2*i:])) << 16)
		}
	case f.err == nil:
		f.err = fmt.Errorf("the weights lack %s as %d values in float32 or bfloat16; the download may be incomplete", name, n)
	}
	return values
}

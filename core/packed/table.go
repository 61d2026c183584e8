// Package packed holds the read-only containers that bundled models are made
// of. They are used in place, straight from the embedded bytes, so a model
// costs nothing until its pages are touched.
package packed

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
)

const (
	headerSize      = 8
	fingerprintSize = 4
	vacant          = math.MaxUint32
)

// Table maps 64-bit keys to values of one width. It keeps 32 bits of each key,
// so about one absent key in 2³²/size is taken for a present one. The zero
// Table is empty.
type Table struct {
	slots  string
	homes  uint64
	stride int
}

// Entry is one key and its value.
type Entry struct {
	Key   uint64
	Value []byte
}

// OpenTable reads the output of BuildTable. Empty data is an empty table.
func OpenTable(data string) Table {
	if len(data) < headerSize {
		return Table{}
	}
	return Table{slots: data[headerSize:], homes: uint64(Uint32(data)), stride: int(Uint32(data[4:]))}
}

// Get returns the key's value, or "" if there is none.
func (t *Table) Get(key uint64) string {
	want := fingerprint(key)
	// Slots are in fingerprint order, so a miss ends as early as a hit.
	for at := home(want, t.homes) * t.stride; at < len(t.slots); at += t.stride {
		if got := Uint32(t.slots[at:]); got == want {
			return t.slots[at+fingerprintSize : at+t.stride]
		} else if got > want {
			break
		}
	}
	return ""
}

// BuildTable encodes entries whose values are all width bytes long. The result
// does not depend on their order, which it changes.
func BuildTable(entries []Entry, width int) []byte {
	slices.SortFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(fingerprint(a.Key), fingerprint(b.Key)), cmp.Compare(a.Key, b.Key))
	})
	entries = slices.CompactFunc(entries, func(a, b Entry) bool { return fingerprint(a.Key) == fingerprint(b.Key) })

	homes, stride := len(entries)*6/5+1, fingerprintSize+width
	data := make([]byte, 0, headerSize+homes*stride)
	data = binary.LittleEndian.AppendUint32(data, uint32(homes))
	data = binary.LittleEndian.AppendUint32(data, uint32(stride))
	blank := make([]byte, width)
	for _, entry := range entries {
		mark := fingerprint(entry.Key)
		for len(data) < headerSize+home(mark, uint64(homes))*stride {
			data = append(binary.LittleEndian.AppendUint32(data, vacant), blank...)
		}
		data = append(binary.LittleEndian.AppendUint32(data, mark), entry.Value[:width]...)
	}
	return data
}

func fingerprint(key uint64) uint32 {
	return min(uint32(Mix(key, 0)>>32), vacant-1)
}

func home(fingerprint uint32, homes uint64) int {
	return int(uint64(fingerprint) * homes >> 32)
}

// Uint32 reads a little-endian number from the start of data.
func Uint32(data string) uint32 {
	_ = data[3]
	return uint32(data[0]) | uint32(data[1])<<8 | uint32(data[2])<<16 | uint32(data[3])<<24
}

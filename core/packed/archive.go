package packed

import (
	"encoding/binary"
	"errors"
	"maps"
	"slices"
)

// ErrDamaged means that the data is not a whole archive.
var ErrDamaged = errors.New("the model file is damaged")

// Pack joins named parts into one archive, in the order of their names.
func Pack(parts map[string][]byte) []byte {
	// The directory comes first, so that listing the parts touches one page.
	data := binary.LittleEndian.AppendUint32(nil, uint32(len(parts)))
	names := slices.Sorted(maps.Keys(parts))
	for _, name := range names {
		data = binary.LittleEndian.AppendUint32(data, uint32(len(name)))
		data = binary.LittleEndian.AppendUint32(data, uint32(len(parts[name])))
		data = append(data, name...)
	}
	for _, name := range names {
		data = append(data, parts[name]...)
	}
	return data
}

// Unpack returns the parts of an archive without copying them.
func Unpack(data string) (map[string]string, error) {
	if len(data) < 4 {
		return nil, ErrDamaged
	}
	type listing struct {
		name string
		size uint64
	}
	var directory []listing
	count, rest := Uint32(data), data[4:]
	for range count {
		if len(rest) < 8 || uint64(len(rest)-8) < uint64(Uint32(rest)) {
			return nil, ErrDamaged
		}
		end := 8 + int(Uint32(rest))
		directory = append(directory, listing{rest[8:end], uint64(Uint32(rest[4:]))})
		rest = rest[end:]
	}
	parts := make(map[string]string, len(directory))
	for _, part := range directory {
		if uint64(len(rest)) < part.size {
			return nil, ErrDamaged
		}
		parts[part.name], rest = rest[:part.size], rest[part.size:]
	}
	return parts, nil
}

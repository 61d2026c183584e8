// Package section is the container of the neural models' files: a kind, then arrays of little-endian
// numbers, each starting on a cache line so that it can be used where it lies.
package section

import (
	"encoding/binary"
	"errors"
	"fmt"
	"unsafe"
)

// ErrDamaged means that a file is cut short, or holds something other than what was asked for.
var ErrDamaged = errors.New("damaged model file")

const (
	line       = 64
	lengthSize = 8
)

// A Number is an element of a section.
type Number interface {
	byte | int32 | uint32 | float32
}

// Bytes views numbers as their bytes.
func Bytes[T Number](values []T) []byte {
	var zero T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(zero)))
}

// View views bytes as numbers.
func View[T Number](data []byte) []T {
	var zero T
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), len(data)/int(unsafe.Sizeof(zero)))
}

// padding is the gap between a length that ends at offset and its section.
func padding(offset int) int { return -offset & (line - 1) }

// New starts a file. The kind names its format and version.
func New(kind string) []byte { return Append(nil, []byte(kind)) }

// Append adds a section to a file.
func Append[T Number](file []byte, values []T) []byte {
	data := Bytes(values)
	file = binary.LittleEndian.AppendUint64(file, uint64(len(data)))
	file = append(file, make([]byte, padding(len(file)))...)
	return append(file, data...)
}

// A Reader takes sections in the order that they were written. After a failure every section is nil.
type Reader struct {
	file   []byte
	kind   string
	offset int
	failed bool
}

// Open reads a file of the given kind.
func Open(file []byte, kind string) *Reader {
	r := &Reader{file: file, kind: kind}
	r.Require(string(Next[byte](r)) == kind)
	return r
}

// Next is the next section. It shares the file's memory.
func Next[T Number](r *Reader) []T {
	start := r.offset + lengthSize + padding(r.offset+lengthSize)
	if !r.Require(start <= len(r.file)) {
		return nil
	}
	length := binary.LittleEndian.Uint64(r.file[r.offset:])
	if !r.Require(length <= uint64(len(r.file)-start)) {
		return nil
	}
	r.offset = start + int(length)
	return View[T](r.file[start:r.offset])
}

// Exactly is the next section, which must have n elements.
func Exactly[T Number](r *Reader, n int) []T {
	if values := Next[T](r); r.Require(len(values) == n) {
		return values
	}
	return nil
}

// Require marks the file as damaged unless ok, and reports whether all is still well.
func (r *Reader) Require(ok bool) bool {
	r.failed = r.failed || !ok
	return !r.failed
}

// Close reports whether the file held what was read from it, and no more.
func (r *Reader) Close() error {
	if !r.Require(r.offset == len(r.file)) {
		return fmt.Errorf("%w: expected %s", ErrDamaged, r.kind)
	}
	return nil
}

// Package marc reads and writes MARC 21 records, as ISO 2709 and as MARCXML.
// In memory, text is always UTF-8.
package marc

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"catchword/core/read/plain"
)

// ErrNotMARC is for a stream that holds no record.
var ErrNotMARC = errors.New("the file holds no MARC record")

// Record is a leader and its fields, in their order.
type Record struct {
	_      struct{} `cbor:",toarray"`
	Leader string
	Fields []Field
}

// Field is a control field, which has a value, or a data field, which has
// indicators and subfields.
type Field struct {
	_          struct{} `cbor:",toarray"`
	Tag        string
	Value      string
	Ind1, Ind2 byte
	Subfields  []Subfield
}

// Subfield is a part of a data field.
type Subfield struct {
	_     struct{} `cbor:",toarray"`
	Code  byte
	Value string
}

// RecordError is about one record. The records after it still follow.
type RecordError struct {
	// Number counts from 1.
	Number int
	Err    error
}

func (e *RecordError) Error() string { return fmt.Sprintf("record %d: %v", e.Number, e.Err) }
func (e *RecordError) Unwrap() error { return e.Err }

// Read streams the records of ISO 2709 or MARCXML, whichever the stream holds.
// An error that is no RecordError is the last thing yielded.
func Read(stream io.Reader) iter.Seq2[*Record, error] {
	buffered := bufio.NewReaderSize(plain.Unmarked(stream), 64<<10)
	head, _ := buffered.Peek(512) // An error comes again with the next read.
	if bytes.HasPrefix(bytes.TrimLeft(head, " \t\r\n"), []byte("<")) {
		return ReadXML(buffered)
	}
	return ReadISO(buffered)
}

// IsControl reports whether the field has a value in place of subfields.
func (f *Field) IsControl() bool {
	return len(f.Subfields) == 0 && (f.Value != "" || strings.HasPrefix(f.Tag, "00"))
}

// Get returns the first subfield with a code, or "".
func (f *Field) Get(code byte) string {
	for _, s := range f.Subfields {
		if s.Code == code {
			return s.Value
		}
	}
	return ""
}

// Values lists, in their order, the subfields that have one of the codes.
func (f *Field) Values(codes string) (values []string) {
	for _, s := range f.Subfields {
		if strings.IndexByte(codes, s.Code) >= 0 {
			values = append(values, s.Value)
		}
	}
	return values
}

// Add appends a subfield, unless its value is empty.
func (f *Field) Add(code byte, value string) {
	if value != "" {
		f.Subfields = append(f.Subfields, Subfield{Code: code, Value: value})
	}
}

// All yields the fields that have one of the tags.
func (r *Record) All(tags ...string) iter.Seq[*Field] {
	return func(yield func(*Field) bool) {
		for i := range r.Fields {
			if slices.Contains(tags, r.Fields[i].Tag) && !yield(&r.Fields[i]) {
				return
			}
		}
	}
}

// First returns the first field that has one of the tags, or an empty field.
func (r *Record) First(tags ...string) *Field {
	for f := range r.All(tags...) {
		return f
	}
	return &Field{}
}

// Control returns the value of a control field, or "".
func (r *Record) Control(tag string) string { return r.First(tag).Value }

// Type is leader/06: 'a' for a text, 'z' for an authority record, and so on.
func (r *Record) Type() byte { return r.leader()[typeAt] }

// Deleted reports whether leader/05 says that the record was withdrawn.
func (r *Record) Deleted() bool {
	status := r.leader()[statusAt]
	return status == 'd' || r.Type() == 'z' && (status == 's' || status == 'x' || status == 'o')
}

// Insert puts each field after the last whose tag is no greater. Real records are
// not always sorted, and the other fields keep their order.
func (r *Record) Insert(fields ...Field) {
	fields = slices.SortedStableFunc(slices.Values(fields), func(a, b Field) int { return strings.Compare(a.Tag, b.Tag) })
	for len(fields) > 0 {
		at, alike := len(r.Fields), 1
		for at > 0 && r.Fields[at-1].Tag > fields[0].Tag {
			at--
		}
		for alike < len(fields) && fields[alike].Tag == fields[0].Tag {
			alike++
		}
		r.Fields, fields = slices.Insert(r.Fields, at, fields[:alike]...), fields[alike:]
	}
}

// Places in the leader.
const (
	statusAt, typeAt, codingAt, baseAt, mapAt, leaderSize = 5, 6, 9, 12, 20, 24
)

// leader returns the leader with the values that hold for all that we write.
func (r *Record) leader() (leader [leaderSize]byte) {
	copy(leader[:], "00000nam a2200000   4500")
	for i := range min(len(r.Leader), mapAt) {
		free := i >= statusAt && i < codingAt || i >= baseAt+5
		if c := r.Leader[i]; free && isAlphanumeric(c) {
			leader[i] = c
		} else if free && i != typeAt {
			leader[i] = ' '
		}
	}
	return leader
}

func isAlphanumeric(c byte) bool { return c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' }

// indicator writes the stand-ins for a blank as a blank.
func indicator(c byte) byte {
	if isAlphanumeric(c) {
		return c
	}
	return ' '
}

func (f *Field) check() error {
	if len(f.Tag) != 3 || !isAlphanumeric(f.Tag[0]) || !isAlphanumeric(f.Tag[1]) || !isAlphanumeric(f.Tag[2]) {
		return fmt.Errorf("%q is no field tag", f.Tag)
	}
	for _, s := range f.Subfields {
		if s.Code <= ' ' || s.Code > '~' {
			return fmt.Errorf("field %s has a subfield without a code", f.Tag)
		}
	}
	return nil
}

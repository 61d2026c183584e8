package marc

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"strings"
	"unicode/utf8"
)

const (
	recordEnd, fieldEnd, subfieldMark = '\x1d', '\x1e', '\x1f'
	marks                             = "\x1d\x1e\x1f"
	entrySize                         = 12
	maxField, maxRecord               = 9999, 99999
	// maxRead admits the oversized records that some systems write.
	maxRead = 16 << 20
	// padding is what transfers and editors leave between records.
	padding = "\ufeff\x00\x1a \t\r\n"
)

// ErrTooLong is for a field or a record that ISO 2709 cannot hold.
var ErrTooLong = errors.New("ISO 2709 holds at most 9,999 bytes a field and 99,999 a record, so use MARCXML")

var errCutShort = errors.New("it is cut short")

// ReadISO is Read for ISO 2709. It goes by the terminators, since stated lengths
// are often wrong.
func ReadISO(stream io.Reader) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		pieces := bufio.NewScanner(stream)
		pieces.Buffer(make([]byte, 128<<10), maxRead)
		pieces.Split(splitRecords)
		out := converter{yield: yield}
		for pieces.Scan() {
			data := bytes.TrimLeft(pieces.Bytes(), padding)
			if len(data) == 0 {
				continue
			}
			if out.count == 0 && bytes.IndexByte(data, fieldEnd) < 0 {
				break
			}
			if !out.add(parse(data)) {
				return
			}
		}
		switch err := pieces.Err(); {
		case !out.flush():
		case out.count == 0 && (err == nil || errors.Is(err, bufio.ErrTooLong)):
			yield(nil, ErrNotMARC)
		case err != nil:
			yield(nil, fmt.Errorf("the file cannot be read past record %d: %w", out.count, err))
		}
	}
}

func splitRecords(data []byte, atEOF bool) (int, []byte, error) {
	end := bytes.IndexByte(data, recordEnd) + 1
	if end == 0 {
		if atEOF && len(data) > 0 {
			return len(data), data, nil
		}
		return 0, nil, nil
	}
	if number(data, 0, 5) != end { // A record that was cut short must not take the next with it.
		for at := max(1, end-maxRecord); at+leaderSize < end; at++ {
			if string(data[at+mapAt:at+mapAt+2]) == "45" && string(data[at+10:at+12]) == "22" && number(data, at, 5) == end-at {
				return at, data[:at], nil
			}
		}
	}
	return end, data[:end], nil
}

// number reads digits, and returns -1 if there is anything else.
func number(data []byte, at, digits int) int {
	if at+digits > len(data) {
		return -1
	}
	n := 0
	for _, c := range data[at : at+digits] {
		if c < '0' || c > '9' {
			return -1
		}
		n = n*10 + int(c-'0')
	}
	return n
}

// parse leaves the text in its encoding, and reports whether that is MARC-8.
func parse(data []byte) (r *Record, marc8 bool, err error) {
	base := bytes.IndexByte(data, fieldEnd) + 1
	if base <= leaderSize || data[len(data)-1] != recordEnd && number(data, 0, 5) != len(data)+1 {
		return nil, false, errCutShort
	}
	directory, text := data[leaderSize:base-1], string(bytes.TrimSuffix(data, []byte{recordEnd}))
	if len(directory)%entrySize != 0 {
		return nil, false, errors.New("its directory is damaged")
	}
	bodies := locate(directory, text[base:])
	if len(bodies) != len(directory)/entrySize {
		return nil, false, errors.New("its fields do not agree with its directory")
	}
	r = &Record{Leader: text[:leaderSize], Fields: make([]Field, len(bodies))}
	for i, body := range bodies {
		r.Fields[i] = parseField(text[leaderSize+i*entrySize:][:3], body)
		if err := r.Fields[i].check(); err != nil {
			return nil, false, err
		}
	}
	// Many systems write UTF-8 and leave the leader blank. MARC-8 beyond ASCII is hardly ever valid UTF-8.
	valid, unicode := utf8.Valid(data), data[codingAt] == 'a'
	if unicode && !valid {
		return nil, false, errors.New("its leader says UTF-8, and its text is not; export it again as UTF-8")
	}
	return r, !unicode && (!valid || bytes.IndexByte(data, '\x1b') >= 0), nil
}

// locate finds the fields by the directory or, where that counts characters and
// not bytes, by their terminators.
func locate(directory []byte, area string) []string {
	bodies := make([]string, 0, len(directory)/entrySize)
	for at := 0; at < len(directory); at += entrySize {
		size, start := number(directory, at+3, 4), number(directory, at+7, 5)
		if size < 1 || start < 0 || start+size > len(area) || start > 0 && area[start-1] != fieldEnd ||
			strings.IndexByte(area[start:], fieldEnd) != size-1 {
			return strings.Split(strings.TrimSuffix(area, string(fieldEnd)), string(fieldEnd))
		}
		bodies = append(bodies, area[start:start+size-1])
	}
	return bodies
}

func parseField(tag, body string) Field {
	head, rest, divided := strings.Cut(body, string(subfieldMark))
	if !divided && (strings.HasPrefix(tag, "00") || len(body) > 2 || tag > "999" && body != "  ") {
		return Field{Tag: tag, Value: body}
	}
	indicators := head + "  "
	f := Field{Tag: tag, Ind1: indicators[0], Ind2: indicators[1], Subfields: make([]Subfield, 0, strings.Count(rest, string(subfieldMark))+1)}
	if len(head) > 2 { // The first subfield lacks its mark.
		f.Add('a', head[2:])
	}
	for part := range strings.SplitSeq(rest, string(subfieldMark)) {
		if part != "" {
			f.Subfields = append(f.Subfields, Subfield{Code: part[0], Value: part[1:]})
		}
	}
	return f
}

// AppendISO appends the record as ISO 2709 in UTF-8. After an error, out is as it was.
func (r *Record) AppendISO(out []byte) ([]byte, error) {
	start, leader := len(out), r.leader()
	base := leaderSize + len(r.Fields)*entrySize + 1
	out = append(append(out, leader[:]...), make([]byte, base-leaderSize)...)
	out[len(out)-1] = fieldEnd
	for i := range r.Fields {
		f, from := &r.Fields[i], len(out)
		if err := f.check(); err != nil {
			return out[:start], err
		}
		if out = f.appendISO(out); len(out)-from > maxField || len(out)-start >= maxRecord {
			return out[:start], fmt.Errorf("field %s does not fit: %w", f.Tag, ErrTooLong)
		}
		entry := out[start+leaderSize+i*entrySize:]
		copy(entry, f.Tag)
		putNumber(entry[3:7], len(out)-from)
		putNumber(entry[7:12], from-start-base)
	}
	out = append(out, recordEnd)
	putNumber(out[start:start+5], len(out)-start)
	putNumber(out[start+baseAt:start+baseAt+5], base)
	return out, nil
}

func (f *Field) appendISO(out []byte) []byte {
	if f.IsControl() {
		return append(appendText(out, f.Value), fieldEnd)
	}
	out = append(out, indicator(f.Ind1), indicator(f.Ind2))
	for _, s := range f.Subfields {
		out = appendText(append(out, subfieldMark, s.Code), s.Value)
	}
	return append(out, fieldEnd)
}

// appendText keeps text from ending its field.
func appendText(out []byte, text string) []byte {
	for at := strings.IndexAny(text, marks); at >= 0; at = strings.IndexAny(text, marks) {
		out, text = append(append(out, text[:at]...), ' '), text[at+1:]
	}
	return append(out, text...)
}

func putNumber(place []byte, n int) {
	digits := strconv.Itoa(n)
	copy(place, "00000")
	copy(place[len(place)-len(digits):], digits)
}

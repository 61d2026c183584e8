package catalogue

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// Table is what the rows of a CSV file share.
type Table struct {
	Header []string `cbor:"1,keyasint"`
	Comma  rune     `cbor:"2,keyasint"`
	// Separators has, for each column that holds lists, what stands between their items.
	Separators []string `cbor:"3,keyasint,omitempty"`
	// spaced says that a space follows each delimiter.
	spaced bool
}

var errNoHeader = errors.New(`no row names the columns; the table needs one called "title" or "abstract", or one called "keywords" beside an "id", a "doi" or a "file"`)

func readTable(text string) Records {
	table, body, line := findHeader(text)
	if table == nil {
		return failing(errNoHeader)
	}
	return func(yield func(*Record, error) bool) {
		describe := table.describeDSpace
		if !table.isDSpace() {
			describe = table.describer(body)
		}
		// Where others have a title, a row with only an id is a total or a note.
		titled := slices.ContainsFunc(table.Header, func(name string) bool { return roleOf(name) == titleColumn })
		for cells, err := range table.rows(body, line) {
			var record *Record
			if err == nil {
				if record = describe(cells.values); record.isEmpty() || titled && record.saysNothing() {
					record, err = nil, errors.New("the row has no title and no abstract")
				} else if isRounded(record.ID) {
					record, err = nil, fmt.Errorf("a spreadsheet has rounded the id to %s; open the original file with that column as text", record.ID)
				}
			}
			if err != nil {
				err = fmt.Errorf("line %d: %w", cells.line, err)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// findHeader looks past the lines that people and programs put above a table, and
// takes the delimiter under which most columns are known.
func findHeader(text string) (best *Table, body string, line int) {
	const mostLinesAbove = 20
	most := 0
	for n := 1; n <= mostLinesAbove && text != ""; n++ {
		for _, comma := range ",;\t|" {
			first, _, _ := strings.Cut(text, "\n")
			t := &Table{Comma: comma, spaced: comma != '\t' && strings.Count(first, string(comma)) == strings.Count(first, string(comma)+" ")}
			reader := t.reader(text[:min(len(text), 64<<10)])
			header, err := reader.Read()
			t.Header = header
			if known := t.knownColumns(); err == nil && known > most && first != "" {
				end := int(reader.InputOffset())
				best, most, body, line = t, known, text[end:], n+strings.Count(text[:end], "\n")
			}
		}
		if most > 1 { // One known word may be a caption above the real header.
			break
		}
		_, text, _ = strings.Cut(text, "\n")
	}
	return best, body, line
}

func (t *Table) reader(text string) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = t.Comma, -1, t.spaced
	return reader
}

type row struct {
	values []string
	line   int
}

// rows yields the rows that hold anything, each as wide as the header. A row with
// an unclosed quotation mark costs only its first line.
func (t *Table) rows(body string, line int) iter.Seq2[row, error] {
	return func(yield func(row, error) bool) {
		reader, done := t.reader(body), 0
		for {
			values, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			taken := body[done:reader.InputOffset()]
			blank := len(taken) - len(strings.TrimLeft(taken, "\n"))
			r := row{line: line + blank}
			if err != nil {
				var first string
				first, body, _ = strings.Cut(body[done+blank:], "\n")
				values, err = t.looseRow(first)
				reader, done, line = t.reader(body), 0, r.line+1
			} else {
				done, line = done+len(taken), line+strings.Count(taken, "\n")
			}
			if err == nil && (isBlank(values) || slices.Equal(values, t.Header)) { // Files are often pasted together.
				continue
			}
			if width := len(t.Header); err == nil && len(values) > width && !isBlank(values[width:]) {
				err = fmt.Errorf("the row has %d cells and the header %d; a cell with %q in it needs quotation marks", len(values), width, t.Comma)
			} else {
				r.values = append(values, make([]string, max(width-len(values), 0))...)[:width]
			}
			if !yield(r, err) {
				return
			}
		}
	}
}

// looseRow reads a line whose quotation marks were not escaped, if it has just the header's cells.
func (t *Table) looseRow(line string) ([]string, error) {
	if values := strings.Split(line, "\t"); t.Comma == '\t' && len(values) == len(t.Header) {
		return values, nil
	}
	reader := t.reader(line)
	reader.LazyQuotes = true
	values, err := reader.Read()
	if n := len(values); err != nil || n != len(t.Header) || strings.Count(line, `"`)%2 == 1 && strings.HasSuffix(line, `"`+values[n-1]) && values[n-1] != "" {
		return nil, errors.New("a quotation mark is not closed")
	}
	return values, nil
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" })
}

// appendRow writes a row as RFC 4180 has it.
func appendRow(out []byte, comma rune, cells []string) []byte {
	buffer := bytes.NewBuffer(out)
	writer := csv.NewWriter(buffer)
	writer.Comma, writer.UseCRLF = comma, true
	_ = writer.WriteAll([][]string{cells}) // A buffer does not fail.
	return buffer.Bytes()
}

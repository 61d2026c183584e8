package parse

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"catchword/core/read/plain"
	"catchword/core/vocab"
)

const (
	maxTable = 1 << 30
	// titleRows is how many may stand above a table's header or first concept.
	titleRows = 10
)

// row is a line of a table, or several if a cell has a line break.
type row struct {
	line  int
	cells []string
}

// table reads Annif's TSV and CSV, other tables with a header, and lists with one term to a line.
func table(in io.Reader, ending string) (*vocab.Source, error) {
	data, err := io.ReadAll(io.LimitReader(in, maxTable+1))
	if err != nil {
		return nil, err
	} else if len(data) > maxTable {
		return nil, vocab.ErrTooLarge
	}
	text, err := plain.Decode(data, "")
	if err != nil {
		return nil, err
	}
	text = strings.ReplaceAll(text, "\x1a", "")
	lines := strings.SplitN(text, "\n", 5*titleRows)
	head := strings.Join(lines[:min(len(lines), 5*titleRows-1)], "\n")
	columns := findLayout(head, ending)
	if columns == nil {
		return list(text, ending)
	}
	rows, err := split(text, columns.separator)
	if err != nil {
		return nil, err
	}
	return columns.read(slices.DeleteFunc(rows, func(r row) bool { return r.line < columns.line }))
}

// findLayout takes the first line that any separator makes a header or a concept of.
func findLayout(head, ending string) (found *layout) {
	for _, separator := range "\t;,|" {
		rows, _ := split(head, separator)
		for _, r := range rows[:min(len(rows), titleRows)] {
			if l := layoutOf(r.cells, separator == '\t' || ending == ".csv"); l != nil && (found == nil || r.line < found.line) {
				found, l.separator, l.line = l, separator, r.line
			}
		}
	}
	return found
}

// split leaves out empty rows, and empty cells at a row's end. With an error it returns the rows before it.
func split(text string, separator rune) (rows []row, err error) {
	for _, lazy := range [...]bool{false, true} {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, lazy, separator != '\t'
		var cells []string
		for rows = nil; ; {
			if cells, err = reader.Read(); err != nil {
				break
			}
			line, _ := reader.FieldPos(0)
			rows = appendRow(rows, line, cells)
		}
		parseErr, malformed := errors.AsType[*csv.ParseError](err)
		switch {
		case !malformed:
			return rows, nil
		case separator == '\t': // Annif quotes nothing.
			rows = nil
			for i, line := range strings.Split(text, "\n") {
				rows = appendRow(rows, i+1, strings.Split(line, "\t"))
			}
			return rows, nil
		case !errors.Is(err, csv.ErrBareQuote):
			return rows, fmt.Errorf("line %d: a quoted cell does not end with its quote", parseErr.StartLine)
		}
	}
	return rows, err
}

func appendRow(rows []row, line int, cells []string) []row {
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	if len(cells) == 0 || isComment(cells[0]) {
		return rows
	}
	return append(rows, row{line, cells})
}

func isComment(line string) bool { return line == "#" || strings.HasPrefix(line, "# ") }

package cli

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"math"
	"strings"
	"text/tabwriter"
	"unicode"

	"catchword/app"
	"catchword/library/catalogue"
)

// The values of --format.
const (
	formatText     = "text"
	formatJSONL    = "jsonl"
	formatCSV      = "csv"
	formatMarkdown = "markdown"
)

// csvRows encodes rows so that no spreadsheet takes a cell for a formula.
func csvRows(rows ...[]string) []byte {
	for _, row := range rows {
		for i, cell := range row {
			row[i] = catalogue.AsText(cell)
		}
	}
	var encoded bytes.Buffer
	_ = csv.NewWriter(&encoded).WriteAll(rows) // A buffer does not fail.
	return encoded.Bytes()
}

// oneLine keeps a user's text from breaking a line or steering the terminal.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// list turns nil into an empty slice, which JSON writes as [].
func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

func counted(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// print leaves an error in the writer, which reports it at the next flush.
func (s *session) print(parts ...[]byte) {
	for _, part := range parts {
		_, _ = s.out.Write(part)
	}
}

func (s *session) printf(format string, args ...any) { s.print(fmt.Appendf(nil, format, args...)) }

// printRow prints cells with tabs between them.
func (s *session) printRow(first string, rest ...string) {
	row := []byte(oneLine(first))
	for _, cell := range rest {
		row = fmt.Appendf(row, "\t%s", oneLine(cell))
	}
	s.print(row, []byte{'\n'})
}

func (s *session) printTable(table app.Table, format string) error {
	switch format {
	case formatCSV:
		s.print(table.CSV())
	case formatJSONL:
		for _, row := range table.Rows {
			s.print(jsonRow(table.Columns, row))
		}
	case formatMarkdown:
		for i, line := range table.Texts() {
			if s.print([]byte("| " + strings.Join(line, " | ") + " |\n")); i == 0 {
				s.print([]byte(strings.Repeat("|---", len(line)) + "|\n"))
			}
		}
	default:
		aligned := tabwriter.NewWriter(s.out, 0, 0, 2, ' ', 0)
		for _, line := range table.Texts() {
			cells := make([]string, len(line))
			for i, cell := range line {
				cells[i] = cmp.Or(oneLine(cell), "-")
			}
			fmt.Fprintln(aligned, strings.Join(cells, "\t"))
		}
		return aligned.Flush()
	}
	return nil
}

// jsonRow keeps the order of the columns, which a map would lose.
func jsonRow(columns []string, row []app.Cell) []byte {
	fields := make([]string, len(row))
	for i, cell := range row {
		value := cmp.Or(cell.Text, "null")
		if !cell.IsNumber {
			value = string(bytes.TrimSpace(app.JSONLine(cell.Text)))
		}
		fields[i] = string(bytes.TrimSpace(app.JSONLine(columns[i]))) + ":" + value
	}
	return []byte("{" + strings.Join(fields, ",") + "}\n")
}

func rounded(fraction float64) float64 { return math.Round(fraction*1e4) / 1e4 }

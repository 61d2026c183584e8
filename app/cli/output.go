package cli

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strings"
	"unicode"

	"catchword/app"
	"catchword/library/catalogue"
)

// The values of --format.
const (
	formatText  = "text"
	formatJSONL = "jsonl"
	formatCSV   = "csv"
)

func jsonLine[T any](value T) []byte { return app.JSONLine(value) }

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

package cli

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"
	"unicode"
)

// The values of --format.
const (
	formatText  = "text"
	formatJSONL = "jsonl"
	formatCSV   = "csv"
)

// jsonLine encodes one of this package's own types, which cannot fail.
func jsonLine[T any](value T) []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return line.Bytes()
}

// csvRows encodes rows so that no spreadsheet takes a cell for a formula.
func csvRows(rows ...[]string) []byte {
	for _, row := range rows {
		for i, cell := range row {
			if start := strings.TrimLeft(cell, " "); start != "" && strings.ContainsRune("=+-@\t\r\n", rune(start[0])) {
				row[i] = "'" + cell
			}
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

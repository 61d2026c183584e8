package app

import (
	"bytes"
	"encoding/csv"
	"math"
	"slices"
	"strconv"

	"catchword/core/eval"
	"catchword/library/catalogue"
)

// Table is a lab's result, ready to show or to save.
type Table struct {
	Columns []string
	Rows    [][]Cell
}

// Cell is a text or a number. A number with no text could not be had.
type Cell struct {
	Text     string
	IsNumber bool
}

func figure(value float64, decimals int) Cell {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return Cell{IsNumber: true}
	}
	if math.Abs(value) < math.Pow10(-decimals)/2 {
		value = 0 // A tiny loss would show as -0.0.
	}
	return Cell{strconv.FormatFloat(value, 'f', decimals, 64), true}
}

func whole(count int) Cell { return Cell{strconv.Itoa(count), true} }

// measured gives a count one more decimal than a percentage.
func measured(measure eval.Measure, values ...float64) (cells []Cell) {
	for _, value := range values {
		if measure.Unit == 1 {
			cells = append(cells, figure(value, 2))
		} else {
			cells = append(cells, figure(value, 1))
		}
	}
	return cells
}

// Texts returns the heading and the rows.
func (t Table) Texts() [][]string {
	texts := [][]string{t.Columns}
	for _, row := range t.Rows {
		line := make([]string, len(row))
		for i, cell := range row {
			line[i] = cell.Text
		}
		texts = append(texts, line)
	}
	return texts
}

// CSV encodes the table so that a spreadsheet takes no text for a formula.
func (t Table) CSV() []byte {
	var encoded bytes.Buffer
	texts := t.Texts()
	texts[0] = slices.Clone(t.Columns)
	for row, line := range texts {
		for i := range line {
			if row == 0 || !t.Rows[row-1][i].IsNumber {
				line[i] = catalogue.AsText(line[i])
			}
		}
	}
	_ = csv.NewWriter(&encoded).WriteAll(texts) // A buffer does not fail.
	return encoded.Bytes()
}

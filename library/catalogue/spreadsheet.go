package catalogue

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"catchword/core/read/cue"
)

// AsText keeps a spreadsheet from taking a cell for a formula.
func AsText(cell string) string {
	if looksLikeFormula(cell) {
		return "'" + cell
	}
	return cell
}

// fromText undoes AsText.
func fromText(cell string) string {
	if rest, marked := strings.CutPrefix(cell, "'"); marked && looksLikeFormula(rest) {
		return rest
	}
	return cell
}

func looksLikeFormula(cell string) bool {
	start := strings.TrimLeft(strings.TrimLeft(cell, "'"), " ")
	return start != "" && strings.IndexByte("=+-@\t\r\n", start[0]) >= 0
}

var digitGroups = strings.NewReplacer(",", "", ".", "", " ", "", "\u00a0", "")

// yearIn also knows a year or a date that a spreadsheet has made a number of:
// "2,001", "20010304", or "36954", which counts days.
func yearIn(cell string) int {
	if year := cue.Year(cell); year != 0 {
		return year
	}
	if number, err := strconv.Atoi(cell); err == nil && number > 0 {
		switch len(cell) {
		case len("36954"):
			return cue.Year(time.Date(1899, time.December, 30+number, 0, 0, 0, 0, time.UTC).Format("2006"))
		case len("20010304"):
			return cue.Year(cell[:4])
		}
	}
	return cue.Year(digitGroups.Replace(cell))
}

var roundedNumber = regexp.MustCompile(`^\d([.,]\d+)?E\+\d\d$`)

// isRounded knows a long number that has lost its last digits, such as "9.91235E+17".
func isRounded(id string) bool { return roundedNumber.MatchString(id) }

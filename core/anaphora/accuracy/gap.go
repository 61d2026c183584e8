package accuracy

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"catchword/core/anaphora"
	"catchword/core/lang"
)

// The columns of GAP. A name's offset and its truth follow it.
const gapText, gapPronoun, gapFirstName, gapSecondName, gapColumns = 1, 2, 4, 7, 10

// GAP scores a resolver as Webster et al. (2018) do: on whether the pronoun of
// each snippet is in one chain with each of two names. The resolver is not told the names.
func GAP(path string, resolver Resolver) (score Score, err error) {
	rows, err := readGAP(path)
	v := lang.Bundled().NewVocabulary("en")
	for _, row := range rows {
		r := resolve(v, row[gapText], resolver)
		link := r.linkAt(gapSpan(row, gapPronoun))
		for _, name := range []int{gapFirstName, gapSecondName} {
			score.add(link != nil && r.chainHolds(link.Entity, gapSpan(row, name)), row[name+2] == "TRUE", true)
		}
	}
	return score, err
}

func readGAP(path string) (rows [][]string, err error) {
	table, err := readGzip(path)
	for number, line := range strings.Split(strings.TrimSpace(table), "\n")[1:] {
		if rows = append(rows, strings.Split(line, "\t")); len(rows[number]) < gapColumns {
			return nil, fmt.Errorf("%s: line %d has too few columns", path, number+2)
		}
	}
	return rows, err
}

func gapSpan(row []string, column int) span {
	offset, _ := strconv.Atoi(row[column+1])
	letters := []rune(row[gapText])
	start := len(string(letters[:min(offset, len(letters))]))
	return span{start, start + len(row[column])}
}

func (r *resolved) chainHolds(entity int, place span) bool {
	return slices.ContainsFunc(r.Links, func(link anaphora.Link) bool {
		return link.Entity == entity && (r.token(link.Antecedent.Head).overlaps(place) || r.token(link.Anaphor.Head).overlaps(place))
	})
}

package plain

import (
	"slices"
	"strings"

	"catchword/core/read/cue"
)

// markFurniture finds the page numbers and running heads of text that was once
// set in pages.
func markFurniture(lines []line) {
	if len(lines) < 6 {
		return
	}
	places := map[string][]int{}
	offsets := make([]int, len(lines)+1)
	for i := range lines {
		text := lines[i].text
		offsets[i+1] = offsets[i] + len(text)
		if cue.IsPageNumber(text) {
			lines[i].furniture = true
			continue
		}
		if len(text) > 160 || cue.StartsLower(text) || !lines[i].pageEdge && cue.EndsSentence(text) {
			continue
		}
		if key := strings.Trim(text, "0123456789 \t|-"); strings.Contains(key, " ") || lines[i].pageEdge && key != "" {
			places[key] = append(places[key], i)
		}
	}
	for key, at := range places {
		if len(at) >= 3 && cue.Heading(key) == cue.None && marksPages(lines, offsets, at) {
			for _, i := range at {
				lines[i].furniture = true
			}
		}
	}
}

// marksPages reports whether the lines at these places stand where pages turn:
// by form feeds or page numbers, or at even distances.
func marksPages(lines []line, offsets, at []int) bool {
	atEdge := 0
	gaps := make([]int, 0, len(at))
	for n, i := range at {
		if lines[i].pageEdge || i > 0 && cue.IsPageNumber(lines[i-1].text) || i+1 < len(lines) && cue.IsPageNumber(lines[i+1].text) {
			atEdge++
		}
		if n > 0 {
			gaps = append(gaps, offsets[i]-offsets[at[n-1]])
		}
	}
	slices.Sort(gaps)
	shortest, longest := gaps[len(gaps)/4], gaps[len(gaps)*3/4]
	spansText := (offsets[at[len(at)-1]]-offsets[at[0]])*2 > offsets[len(lines)]
	return shortest >= 100 && (atEdge*3 >= len(at)*2 || len(at) >= 4 && spansText && longest < 2*shortest)
}

package read

import (
	"slices"
	"strings"

	"catchword/core/read/cue"
)

// claimBiographies marks the notes about the authors that close an article. Each
// opens with a name from the byline, or tells of a degree.
func (o outline) claimBiographies() {
	const bylineReach, lastParts, longest = 30, 40, 1800
	var names []string
	for _, p := range o[:min(len(o), bylineReach)] {
		if p.kind == Authors {
			names = append(names, cue.Names(p.Text)...)
		}
	}
	if len(names) == 0 {
		return
	}
	// Only notes and references may follow them.
	for i := len(o) - 1; i >= max(len(o)/2, len(o)-lastParts); i-- {
		p := &o[i]
		if p.kind != "" && p.kind != References && p.kind != Abstract || len(p.Text) > longest || cue.IsCitation(p.Text) && !cue.TellsOfDegree(p.Text) {
			continue
		}
		opening := cue.Key(p.Text[:min(len(p.Text), 80)])
		named := slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(opening, cue.Key(name)) })
		if named || cue.TellsOfDegree(p.Text) {
			p.kind = Authors
		} else if p.kind == "" && !p.outOfFlow() && cue.IsProse(p.Text) && !strings.HasPrefix(p.Text, "He ") && !strings.HasPrefix(p.Text, "She ") {
			return
		}
	}
}

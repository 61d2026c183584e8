package read

import (
	"slices"
	"strings"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// claimLabelled marks the sections whose headings say that they are no content.
// Each ends where its text stops looking the part, so that a missed heading
// never costs a chapter.
func (o outline) claimLabelled() {
	for i := 0; i < len(o); i++ {
		if o[i].kind != "" {
			continue
		}
		to, kind := i, Kind("")
		switch o[i].label {
		case cue.References:
			to, kind = o.endOfReferences(i+1), References
		case cue.Thanks, cue.Statement:
			to, kind = o.endOfStatement(i), Acknowledgements
		case cue.Contents:
			to, kind = o.endOfContents(i+1), FrontMatter
		case cue.Classes:
			to, kind = o.endOfClasses(i+1), FrontMatter
		default:
		}
		// A format without pages keeps its footnotes after everything else.
		for to > i && o[to-1].Role == draft.Note && o[to-1].Page == 0 {
			to--
		}
		if to > i+1 {
			o[i:to].claimSection(kind)
			i = to - 1
		}
	}
}

// claimSection spares the thanks and the last paragraphs of the body, where their
// columns lie among those of references in smaller type.
func (o outline) claimSection(kind Kind) {
	small := 0
	for i := range o {
		if o[i].Small {
			small++
		}
	}
	for i := range o {
		if p := &o[i]; p.runIn && (p.label == cue.Thanks || p.label == cue.Statement) {
			o.claim(i, min(i+2, len(o)), Acknowledgements)
		} else if kind != References || small*4 < len(o)*3 || p.Small || !cue.IsProse(p.Text) || cue.IsCitation(p.Text) {
			o.claim(i, i+1, kind)
		}
	}
}

func (o outline) endOfReferences(from int) int {
	const lookAhead = 6
	end, dated, entries := from, 0, 0
	for i := from; i < len(o); i++ {
		p := &o[i]
		if p.kind != "" && p.kind != References {
			continue
		}
		// Thanks in small type at the foot of a column have moved here as a note.
		if p.runIn && p.Page > 0 {
			i++
			continue
		}
		if p.label != cue.None && p.label != cue.References && !p.runIn || p.isHeading() && !o[i+1:min(len(o), i+lookAhead)].hasCitation() {
			break
		}
		hasDate := cue.Year(p.Text) > 0 || strings.Contains(p.Text, "http") || strings.Contains(p.Text, "www.")
		if cue.IsProse(p.Text) && (!hasDate || len(p.Text) > 700) && !cue.IsListItem(p.Text) && !o[i+1:min(len(o), i+3)].hasCitation() {
			break
		}
		if entries++; hasDate || cue.IsListItem(p.Text) {
			dated++
		}
		if dated == 0 && entries > lookAhead {
			break
		}
		end = i + 1
	}
	// A column headed "Reference" opens no reference list.
	if dated == 0 && end < len(o) {
		return from
	}
	return end
}

func (o outline) hasCitation() bool {
	for i := range o {
		if o[i].kind == References || cue.IsCitation(o[i].Text) {
			return true
		}
	}
	return false
}

// endOfStatement finds the end of the acknowledgements or the statement whose
// heading is at the given place.
func (o outline) endOfStatement(heading int) int {
	const longest = 2500
	thanks := o[heading].label == cue.Thanks
	// In the middle of a report, "Funding" is a subject like any other.
	if !thanks && !o[heading].runIn && !o.nearBackMatter(heading) {
		return heading
	}
	end, size := heading+1, 0
	for i := end; i < len(o) && !o[i].isHeading() && o[i].kind != Title; i++ {
		if o[i].outOfFlow() && i > heading+1 {
			continue
		}
		size += len(o[i].Text)
		inline := o[heading].runIn && i > heading+1
		if (inline || size > longest) && (!thanks || !cue.IsThanks(o[i].Text)) {
			break
		}
		end = i + 1
	}
	return end
}

// nearBackMatter reports whether a place is on a paper's first page, or close to
// its acknowledgements or references.
func (o outline) nearBackMatter(at int) bool {
	const reach = 40
	for i := max(at-reach, 0); i < min(at+reach, len(o)); i++ {
		if label := o[i].label; label == cue.References && i > at || label == cue.Thanks || label == cue.Abstract && o[at].Page == 1 {
			return true
		}
	}
	return false
}

// endOfContents finds the end of a table of contents, a list of figures or an index.
func (o outline) endOfContents(from int) int {
	const longestGap = 12
	end, numbered, i := from, 0, from
	for ; i < len(o) && (numbered == 0 || i-end < longestGap); i++ {
		if o[i].Role == draft.Contents || cue.IsContentsEntry(o[i].Text) || o[i].Role == draft.Furniture && numbered > 0 && i == end {
			end = i + 1
			numbered++
		} else if cue.IsProse(o[i].Text) && (i+1 == len(o) || !cue.IsContentsEntry(o[i+1].Text)) || o[i].label == cue.Contents {
			break
		}
	}
	if numbered >= 2 {
		return end
	}
	// Without page numbers, the list runs up to the heading of the first prose.
	if i == len(o) {
		return from
	}
	if o[i].label == cue.Contents {
		return i
	}
	return i - 1
}

func (o outline) endOfClasses(from int) int {
	const mostLines = 6
	to := from
	for to < len(o) && to-from < mostLines && o[to].label == cue.None && (to == from || !o[to].isHeading() && !cue.IsProse(o[to].Text)) {
		if len(o[to].Text) > 600 || o[from-1].runIn && cue.IsSentence(o[to].Text) && cue.Year(o[to].Text) == 0 || to > from && o[from-1].runIn {
			break
		}
		to++
	}
	return to
}

// claimCitations marks runs of references that have no heading.
func (o outline) claimCitations() {
	const shortestRun = 3
	start, last, count := 0, 0, 0
	for i := range o {
		if o[i].kind != "" || !cue.IsCitation(o[i].Text) {
			continue
		}
		if count == 0 || i-last > 2 || i-last == 2 && len(o[i-1].Text) > 400 {
			start, count = i, 0
		}
		last = i
		if count++; count >= shortestRun {
			o.claim(start, i+1, References)
			start = i
		}
	}
	o.claimStrayCitations()
}

// claimStrayCitations marks the entries that columns have parted from their list.
func (o outline) claimStrayCitations() {
	const reach = 8
	for i := range o {
		if p := &o[i]; p.kind != "" || !p.Small || p.isHeading() || len(p.Text) > 600 {
			continue
		}
		near := o[max(0, i-reach):min(len(o), i+reach)]
		if slices.ContainsFunc(near, func(p part) bool { return p.kind == References && p.Role != draft.Note && p.Page == o[i].Page }) &&
			(cue.IsCitation(o[i].Text) || o.amidReferences(i) || o[i].Role != draft.Note && cue.IsListItem(o[i].Text) && !cue.IsProse(o[i].Text)) {
			o[i].kind = References
		}
	}
}

func (o outline) amidReferences(at int) bool {
	return at > 0 && at+1 < len(o) && o[at-1].kind == References && o[at+1].kind == References && cue.Year(o[at].Text) > 0
}

package layout

import (
	"cmp"
	"slices"

	"catchword/core/read/cue"
)

// readingOrder sorts the paragraphs of a page by cutting it, again and again,
// into columns or else into bands (the XY-cut of Nagy and Seth, 1984).
func readingOrder(paragraphs []*paragraph, em float32) {
	const deepest = 24
	var cut func(group []*paragraph, depth int)
	cut = func(group []*paragraph, depth int) {
		if len(group) < 2 {
			return
		}
		pieces := columns(group, em)
		if len(pieces) == 1 || depth == deepest {
			pieces = bands(group, em)
		}
		if len(pieces) == 1 || depth == deepest {
			orderTangle(group)
			return
		}
		for _, piece := range pieces {
			cut(piece, depth+1)
		}
	}
	cut(paragraphs, 0)
}

// columns sorts a group from the left, and splits it at each clear gutter.
func columns(group []*paragraph, em float32) [][]*paragraph {
	pieces := split(group, func(p *paragraph) (float32, float32) { return p.left, p.right + 0.3*em })
	// What lies wholly above or below its neighbour is no column beside it.
	for i := 1; i < len(pieces); i++ {
		if a, b := bounds(pieces[i-1]), bounds(pieces[i]); len(pieces) == 2 && (a.top >= b.bottom || b.top >= a.bottom) {
			return [][]*paragraph{group}
		}
	}
	return pieces
}

// bands sorts a group from the top, and splits it where white space runs right
// across, except where that is chance and the same columns go on below.
func bands(group []*paragraph, em float32) (merged [][]*paragraph) {
	const mostMerged = 400
	pieces := split(group, func(p *paragraph) (float32, float32) { return p.top + 0.15*p.Size, p.bottom - 0.15*p.Size })
	start, end := 0, len(pieces[0])
	for i, next := range pieces[1:] {
		size := end - start + len(next)
		cut := size == len(group) || size > mostMerged || !sameColumns(group[start:end], next, em)
		// A short heading fits under any column, so the text below it decides.
		if !cut && i+2 < len(pieces) && hasHeading(next) && bounds(next).top-bounds(group[start:end]).bottom > em && bounds(next).bottom-bounds(next).top < 3*em {
			cut = len(columns(slices.Clone(group[start:end]), em)) > 1 && len(columns(slices.Concat(group[start:end], next, pieces[i+2]), em)) == 1
		}
		if cut {
			merged, start = append(merged, group[start:end]), end
		}
		end += len(next)
	}
	return append(merged, group[start:end])
}

func sameColumns(upper, lower []*paragraph, em float32) bool {
	together := columns(slices.Concat(upper, lower), em)
	if len(together) == 1 {
		return len(columns(slices.Clone(upper), em)) == 1 && bounds(lower).top-bounds(upper).bottom < 2*em &&
			abs(bounds(upper).left-bounds(lower).left) < 2*em && abs(bounds(upper).right-bounds(lower).right) < 2*em
	}
	// Authors side by side are not the tops of the columns under them.
	centred, flush := 0, 0
	for _, p := range upper {
		if p.isCentred() {
			centred++
		} else if len(p.lines) > 1 {
			flush++
		}
	}
	if centred > 1 && centred > flush && !slices.ContainsFunc(lower, (*paragraph).isCentred) {
		return false
	}
	if gap := bounds(lower).top - bounds(upper).bottom; gap < 1.8*em || hasHeading(upper) && gap < 3*em && len(columns(slices.Clone(upper), em)) > 1 {
		return true
	}
	// A wide gap is chance only if text ran in more than one column above it.
	running := 0
	for _, column := range together {
		if slices.ContainsFunc(column, func(p *paragraph) bool { return len(p.lines) > 2 && !p.isCentred() && slices.Contains(upper, p) }) {
			running++
		}
	}
	// What follows in other type, such as the references, starts its columns anew.
	return running > 1 && slices.ContainsFunc(lower, func(p *paragraph) bool { return len(p.lines) > 1 && sameSize(p.Size, em) })
}

func hasHeading(group []*paragraph) bool {
	return slices.ContainsFunc(group, func(p *paragraph) bool {
		return cue.Heading(p.lines[0].Text) != cue.None || cue.IsNumberedHeading(p.lines[0].Text)
	})
}

func (p *paragraph) isCentred() bool {
	if len(p.lines) < 2 {
		return false
	}
	a, b := p.lines[0], p.lines[1]
	return abs(a.Left+a.Right-b.Left-b.Right) < 0.5*a.Size && abs(a.Left-b.Left) > 0.3*a.Size
}

// withSideLabels orders a page whose margin may hold labels such as "Abstract",
// each of which belongs before the paragraph beside it.
func withSideLabels(onPage []*paragraph, em float32) []*paragraph {
	labels := map[*paragraph]*paragraph{}
	rest := slices.DeleteFunc(slices.Clone(onPage), func(label *paragraph) bool {
		if !label.opens || !label.closes || cue.Heading(string(label.text)) == cue.None {
			return false
		}
		var beside *paragraph
		for _, p := range onPage {
			if p != label && p.top > label.top && p.top-label.bottom < 2.5*em && min(p.right, label.right) > max(p.left, label.left) {
				return false
			}
			if abs(p.top-label.top) < 0.6*em && p.left > label.right && p.left-label.right < 10*em && len(p.text) > len(label.text) && labels[p] == nil {
				beside = p
			}
		}
		if beside != nil {
			labels[beside] = label
		}
		return beside != nil
	})
	readingOrder(rest, em)
	ordered := onPage[:0]
	for _, p := range rest {
		if label := labels[p]; label != nil {
			ordered = append(ordered, label)
		}
		ordered = append(ordered, p)
	}
	return ordered
}

// split sorts a group by the start of an extent, and cuts it where no extent reaches across.
func split(group []*paragraph, extent func(*paragraph) (start, end float32)) (pieces [][]*paragraph) {
	slices.SortStableFunc(group, func(a, b *paragraph) int {
		first, _ := extent(a)
		second, _ := extent(b)
		return cmp.Compare(first, second)
	})
	from := 0
	_, reach := extent(group[0])
	for i, p := range group {
		start, end := extent(p)
		if i > 0 && start >= reach {
			pieces, from = append(pieces, group[from:i]), i
		}
		reach = max(reach, end)
	}
	return append(pieces, group[from:])
}

func bounds(group []*paragraph) box {
	all := group[0].box
	for _, p := range group {
		all = all.union(p.box)
	}
	return all
}

// orderTangle sorts paragraphs that no straight cut parts, as where a quotation
// juts into two columns: the left half first if there are two, each from the top.
func orderTangle(group []*paragraph) {
	all := bounds(group)
	middle := (all.left + all.right) / 2
	half := func(p *paragraph) int {
		if p.left > middle-(all.right-all.left)/20 && len(p.lines) > 1 {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(group, func(a, b *paragraph) int { return cmp.Or(half(a)-half(b), cmp.Compare(a.top, b.top)) })
}

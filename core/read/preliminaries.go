package read

import (
	"slices"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// findContents returns the place of a table of contents in the first third of
// the text, or 0.
func (o outline) findContents() int {
	total, before := o.size(), 0
	for i := range o {
		if before*3 > total && before > 3000 || o[i].label == cue.Introduction && o[i].kind == "" {
			break
		}
		if o[i].kind == FrontMatter && (o[i].label == cue.Contents || o[i].Role == draft.Contents) &&
			(o[i].Page == 0 || o.opensPage(i) || !o[:i].hasBegun()) {
			return i
		}
		before += len(o[i].Text)
	}
	return 0
}

// opensPage is false in a format without pages.
func (o outline) opensPage(at int) bool {
	return at > 0 && o[at].Page > o[at-1].Page
}

// opensChapter reports whether a heading ends a preface or the like, which may
// have headings of its own within a page.
func (o outline) opensChapter(at int) bool {
	p := &o[at]
	return p.isHeading() && (p.Page == 0 || o.opensPage(at) || p.label != cue.None && p.label != cue.Part || cue.IsNumberedHeading(p.Text))
}

// claimPreliminaries marks the first pages of a thesis or a book, of which only
// the title and the abstract are content.
func (o outline) claimPreliminaries(contents int, hasAbstract bool) {
	if hasAbstract {
		o[:contents].claimAllButAbstracts()
	} else {
		o[:contents].claimAllButProse()
	}
	o.claimAuthorsAfterTitle()
	o.claimPrefaces(contents)
	// Scraps between the lists that follow the contents are front matter too.
	const longestScraps = 300
	for i, from, size := contents, contents, 0; i < len(o) && size < longestScraps; i++ {
		switch o[i].kind {
		case "":
			size += len(o[i].Text)
		case FrontMatter:
			o.claim(from, i, FrontMatter)
			from, size = i, 0
		default:
		}
	}
}

// claimAllButAbstracts lets a long summary run on under headings of its own.
func (o outline) claimAllButAbstracts() {
	within := FrontMatter
	for i := range o {
		switch p := &o[i]; {
		case p.kind == Abstract, p.kind == Acknowledgements:
			within = p.kind
		case p.kind == Keywords, p.isHeading() && p.label != cue.None && p.label != cue.Part,
			p.kind == "" && (o.opensPage(i) && !cue.IsProse(p.Text) || cue.IsPreliminary(p.Text)):
			within = FrontMatter
		}
		o.claim(i, i+1, within)
	}
}

// claimAllButProse takes the prose under no telling heading for an abstract, if
// it follows the title and precedes any preface.
func (o outline) claimAllButProse() {
	title := slices.IndexFunc(o, func(p part) bool { return p.kind == Title })
	under, prefaced := cue.None, false
	for i := range o {
		p := &o[i]
		if p.isHeading() {
			under, prefaced = p.label, prefaced || p.label == cue.Preface
		}
		switch {
		case p.kind != "":
		case i < title, under == cue.Preface, under == cue.Thanks, !cue.IsProse(p.Text), cue.IsCitation(p.Text):
			p.kind = FrontMatter
		case under == cue.Preliminary, cue.IsPreliminary(p.Text):
			p.kind, under = FrontMatter, cue.None
		case !prefaced:
			p.kind = Abstract
		case cue.IsThanks(p.Text):
			p.kind = Acknowledgements
		}
	}
}

// claimPrefaces marks the prefaces, declarations and long thanks that follow the
// table of contents, or close the book. One that seems to run on for too long
// has lost its end, and is left alone.
func (o outline) claimPrefaces(contents int) {
	longest := min(o.size()/4, 20000)
	for i := contents; i < len(o); i++ {
		kind := FrontMatter
		switch p := &o[i]; {
		case p.runIn, p.Page > 0 && !o.opensPage(i):
			continue
		case p.label == cue.Thanks:
			kind = Acknowledgements
		case p.kind != "" || p.label != cue.Preface && p.label != cue.Preliminary:
			continue
		}
		end, size := i+1, 0
		for ; end < len(o) && size <= longest && !o.opensChapter(end); end++ {
			size += len(o[end].Text)
		}
		if size <= longest {
			o.claim(i, end, kind)
		}
	}
}

package read

import (
	"slices"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// claimFront marks what comes before the body: the abstract, the authors, and
// the first pages of a thesis or a book.
func (o outline) claimFront(slides bool) {
	contents := o.findContents()
	abstract := o.claimAbstracts(contents)
	switch {
	case slides:
		o.claimAuthors(o.endOfFirstPage())
		o.claimAuthorsAfterTitle()
	case contents > 0:
		o.claimPreliminaries(contents, abstract < 0)
	case abstract >= 0:
		o.claimCover(abstract)
	default:
		o.claimOpening()
	}
}

// findContents returns the place of a table of contents in the first third of
// the text, or 0.
func (o outline) findContents() int {
	total, before := o.size(), 0
	for i := range o {
		if before*3 > total && before > 3000 || o[i].label == cue.Introduction && o[i].kind == "" {
			break
		}
		if o[i].kind == FrontMatter && (o[i].label == cue.Contents || o[i].Role == draft.Contents) {
			return i
		}
		before += len(o[i].Text)
	}
	return 0
}

func (o outline) size() (bytes int) {
	for i := range o {
		bytes += len(o[i].Text)
	}
	return bytes
}

func (o outline) endOfFirstPage() int {
	for i := range o {
		if o[i].Page > o[0].Page {
			return i
		}
	}
	return 0
}

// claimAbstracts marks the labelled abstracts, and returns the place of the
// first if it opens the document, or -1.
func (o outline) claimAbstracts(contents int) int {
	first := -1
	for i := range o {
		label := o[i].label
		if label != cue.Abstract && label != cue.Summary && (o[i].kind != Abstract || first >= 0) {
			continue
		}
		opening := i < contents || !o[:i].hasBegun()
		if o[i].kind == "" && (label == cue.Abstract || opening) {
			o.claim(i, o.endOfAbstract(i+1), Abstract)
		}
		if o[i].kind == Abstract && first < 0 && opening {
			first = i
		}
	}
	return first
}

// hasBegun reports whether the parts hold more prose than a title page would.
func (o outline) hasBegun() bool {
	const mostProse, mostParts = 2500, 1000
	if len(o) > mostParts {
		return true
	}
	prose := 0
	for i := 0; i < len(o) && prose < mostProse; i++ {
		if o[i].kind == "" && cue.IsProse(o[i].Text) && !cue.IsPreliminary(o[i].Text) {
			prose += len(o[i].Text)
		}
	}
	return prose >= mostProse
}

func (o outline) endOfAbstract(from int) int {
	const longest = 4000
	size, structured := 0, false
	for i := from; i < len(o); i++ {
		p := &o[i]
		if p.outOfFlow() {
			continue
		}
		// A structured abstract has headings of its own, from its first line on.
		if p.isHeading() && i == from && (p.label == cue.Part || p.label == cue.Introduction) {
			structured = true
		} else if p.isHeading() && (!structured || p.label != cue.Part || cue.Key(p.Text) == cue.Key(o[from].Text)) || p.kind != "" || size > longest {
			return i
		}
		size += len(p.Text)
	}
	return len(o)
}

// claimPreliminaries marks what precedes the table of contents. Only prose
// under no telling heading is content, and the first of it may be the abstract.
func (o outline) claimPreliminaries(contents int, needsAbstract bool) {
	preliminary, preface := false, false
	for i := range o[:contents] {
		p := &o[i]
		if p.isHeading() {
			preliminary, preface = p.label == cue.Preliminary, p.label == cue.Preface
			needsAbstract = needsAbstract && !preface
		}
		switch {
		case p.kind != "":
		case preface, !cue.IsProse(p.Text), cue.IsCitation(p.Text):
			p.kind = FrontMatter
		case preliminary, cue.IsPreliminary(p.Text):
			p.kind, preliminary = FrontMatter, false
		case cue.IsThanks(p.Text) && !needsAbstract:
			p.kind = Acknowledgements
		case needsAbstract:
			p.kind = Abstract
		}
	}
	o.claimAuthorsAfterTitle()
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

// claimCover marks what precedes a labelled abstract.
func (o outline) claimCover(abstract int) {
	afterTitle := !slices.ContainsFunc(o[:abstract], func(p part) bool { return p.kind == Title })
	preliminary, begun := false, false
	for i := range o[:abstract] {
		p := &o[i]
		afterTitle = afterTitle || p.kind == Title
		switch {
		case p.kind != "":
		case p.label == cue.Preliminary || cue.IsPreliminary(p.Text) || preliminary:
			p.kind, preliminary = FrontMatter, true
		case cue.IsProse(p.Text) && !cue.IsAffiliation(p.Text) && (afterTitle || len(p.Text) > 400):
			begun = true
		case begun && !cue.IsAffiliation(p.Text) && !cue.IsByline(p.Text) && p.Page == 0:
		case afterTitle && !cue.IsGenre(p.Text), !afterTitle && cue.IsByline(p.Text):
			p.kind = Authors
		default:
			p.kind = FrontMatter
		}
	}
	o.claimAffiliations(abstract)
}

// claimOpening handles a document without a labelled abstract. Its first lines
// are an author block only if they name an institution or give an address.
func (o outline) claimOpening() {
	const mostLines, longestAbstract = 40, 4000
	prose := 0
	for prose < len(o) && (o[prose].kind != "" || o[prose].label != cue.Introduction && (!cue.IsProse(o[prose].Text) || cue.IsNotice(o[prose].Text))) {
		if prose++; prose > mostLines {
			o.claimAuthorsAfterTitle()
			return
		}
	}
	if prose < len(o) {
		o.claimAuthors(prose)
	}
	o.claimAuthorsAfterTitle()
	size := 0
	for i := prose; i < len(o) && size < longestAbstract; i++ {
		if o[i].label == cue.Introduction || o[i].label == cue.Keywords {
			o.claimAffiliations(prose)
			o.claim(prose, i, Abstract)
			return
		}
		if o[i].isHeading() && o[i].kind == "" {
			return
		}
		size += len(o[i].Text)
	}
}

// claimAuthors marks the names and addresses before the given place.
func (o outline) claimAuthors(end int) {
	last := -1
	for i := range o[:end] {
		if o[i].kind == "" && cue.IsAffiliation(o[i].Text) && !cue.IsSentence(o[i].Text) {
			last = i
		}
	}
	titled := false
	for i := range o[:end] {
		titled = titled || o[i].kind == Title
	}
	for i := range o[:last+1] {
		// With no title known, one of these lines is it.
		if p := &o[i]; p.kind == "" && (titled && len(p.Text) < 120 && !cue.IsSentence(p.Text) || i > 0 && (cue.IsAffiliation(p.Text) || len(cue.Names(p.Text)) > 0)) {
			p.kind = Authors
		}
	}
}

// claimAuthorsAfterTitle marks a byline, and the masthead above the title.
func (o outline) claimAuthorsAfterTitle() {
	const reach = 12
	for i := range o[:min(len(o)-1, reach)] {
		if o[i].kind != Title || o[i+1].kind == Title {
			continue
		}
		for j := range o[:i] {
			if o[j].kind == "" && !cue.IsProse(o[j].Text) {
				o[j].kind = FrontMatter
			}
		}
		// On a page, a name alone under the title is known by its place.
		for j := i + 1; j < min(len(o), i+4) && o[j].Page == o[i].Page && o[j].label == cue.None; j++ {
			p := &o[j]
			named := cue.IsByline(p.Text) || p.Page > 0 && len(cue.Names(p.Text))+len(cue.NamesBeforeAddress(p.Text)) > 0
			if named && (p.kind == FrontMatter || p.kind == "" && (p.Page > 0 || !p.isHeading())) {
				p.kind = Authors
			} else if p.Page == 0 && j > i+1 || cue.IsSentence(p.Text) {
				break
			}
		}
		return
	}
}

// claimAffiliations marks the addresses that journals print around an abstract.
func (o outline) claimAffiliations(abstract int) {
	for i := abstract; i < len(o) && (o[i].Page > 0 && o[i].Page == o[abstract].Page); i++ {
		if p := &o[i]; (p.kind == "" || p.kind == Abstract) && !p.isHeading() && cue.IsAffiliation(p.Text) && !cue.IsProse(p.Text) {
			p.kind = Authors
		}
	}
}

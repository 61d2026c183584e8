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
		o.claimPreliminaries(contents, abstract >= 0)
	case abstract >= 0:
		o.claimCover(abstract)
	default:
		o.claimOpening()
	}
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
		// In Italian, one word names both the contents and the abstract.
		if label == cue.Contents && o[i].kind == "" && cue.Key(o[i].Text) == "sommario" && i+1 < len(o) && cue.IsProse(o[i+1].Text) {
			label, o[i].label = cue.Summary, cue.Summary
		}
		if label != cue.Abstract && label != cue.Summary && (o[i].kind != Abstract || first >= 0) {
			continue
		}
		opening := i < contents || !o[:i].hasBegun()
		if o[i].kind == "" && (label == cue.Abstract || opening || o[:i].endsInReferences()) {
			o.claim(i, o.endOfAbstract(i+1), Abstract)
		}
		if o[i].kind == Abstract && first < 0 && opening {
			first = i
		}
	}
	return first
}

func (o outline) endsInReferences() bool {
	return slices.ContainsFunc(o[max(0, len(o)-3):], func(p part) bool { return p.kind == References && p.Role != draft.Note })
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
		// The title may be repeated under the label.
		if p.outOfFlow() || p.kind == References && size < 300 || size == 0 && i < from+3 && p.isHeading() && p.label == cue.None && cue.Numbering(p.Text) == 0 {
			continue
		}
		if size > 0 && o.opensPage(i) && (len(p.Text) < 120 && !cue.IsListItem(p.Text) || cue.IsPreliminary(p.Text)) && p.label != cue.Part {
			return i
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

// claimCover marks what precedes a labelled abstract.
func (o outline) claimCover(abstract int) {
	afterTitle := !slices.ContainsFunc(o[:abstract], func(p part) bool { return p.kind == Title })
	preliminary, begun := false, false
	for i := range o[:abstract] {
		p := &o[i]
		afterTitle, preliminary = afterTitle || p.kind == Title, preliminary && p.kind != Title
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
			o.claimBetweenTitleAnd(prose)
			o.claim(prose, i, Abstract)
			return
		}
		if o[i].isHeading() && o[i].kind == "" {
			return
		}
		size += len(o[i].Text)
	}
}

// claimBetweenTitleAnd marks the names, places and dates that fill a paper's
// first page from its byline down to its abstract.
func (o outline) claimBetweenTitleAnd(abstract int) {
	title := slices.IndexFunc(o[:abstract], func(p part) bool { return p.kind == Title })
	if title < 0 || o[title].Page == 0 || o[title].Page != o[abstract].Page {
		return
	}
	// A heading straight under the title is its subtitle.
	for i := title + 1; i < abstract; i++ {
		if p := &o[i]; p.kind == "" && !cue.IsSentence(p.Text) && (i > title+1 || !p.isHeading() && o[i+1].kind != Authors) {
			p.kind = Authors
		}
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

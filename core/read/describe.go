package read

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// findTitle makes sure that a draft without page layout has at most one title
// block: the one that it marks, the one that its metadata names, or a first line
// that looks the part.
func findTitle(d *draft.Draft) {
	const reach = 40
	first := slices.IndexFunc(d.Blocks, func(b draft.Block) bool { return b.Role == draft.Title })
	opening := d.Blocks[:min(len(d.Blocks), reach)]
	if stated := cue.Key(d.Title); first < 0 && stated != "" {
		first = slices.IndexFunc(opening, func(b draft.Block) bool { return len(b.Text) < 3*len(d.Title) && cue.Key(b.Text) == stated })
		if first < 0 {
			d.Blocks, first = slices.Insert(d.Blocks, 0, draft.Block{Text: d.Title}), 0
		}
	}
	if first < 0 {
		first = guessTitle(opening)
	}
	if first < 0 {
		return
	}
	if next := first + 1; next < len(d.Blocks) && (d.Blocks[first].Role == draft.Title && d.Blocks[next].Role == draft.Title || opensWithSubtitle(d.Blocks[next:])) {
		d.Blocks[first].Text = withSubtitle(d.Blocks[first].Text, d.Blocks[next].Text)
		d.Blocks = slices.Delete(d.Blocks, next, next+1)
	}
	for i := range d.Blocks {
		if d.Blocks[i].Role == draft.Title {
			d.Blocks[i].Role = draft.Heading
		}
	}
	d.Blocks[first].Role = draft.Title
	d.Blocks[first].Text = strings.ReplaceAll(d.Blocks[first].Text, "\t", " ")
}

// opensWithSubtitle knows a line in bold between a title and its byline.
func opensWithSubtitle(blocks []draft.Block) bool {
	return len(blocks) > 1 && blocks[0].Role == draft.Heading && cue.Heading(blocks[0].Text) == cue.None && len(cue.Names(blocks[0].Text)) == 0 &&
		cue.IsByline(blocks[1].Text)
}

func withSubtitle(title, subtitle string) string {
	if cue.EndsSentence(title) || cue.StartsLower(subtitle) {
		return title + " " + subtitle
	}
	return title + ": " + subtitle
}

// guessTitle returns the place of the first line, if that is short and no
// sentence, or of a line that a cover and a title page both have.
func guessTitle(opening []draft.Block) int {
	const longest, coverLines = 220, 16
	guess := -1
	seen := map[string]int{}
	for i, block := range opening[:min(len(opening), coverLines)] {
		text := block.Text
		if stated, found := strings.CutPrefix(text, "Title: "); found {
			opening[i].Text = stated
			return i
		}
		if cue.IsProse(text) && !cue.IsPreliminary(text) || cue.Heading(text) != cue.None {
			break
		}
		if block.Role > draft.Heading || len(text) > longest || cue.IsFigures(text) || cue.IsMasthead(text) || cue.IsGenre(text) || cue.IsNotice(text) {
			continue
		}
		key := cue.Key(text)
		if at, repeated := seen[key]; repeated && len(key) > 20 && !cue.IsAffiliation(text) {
			return at
		}
		label, _ := cue.RunIn(text, block.Lead)
		unfinished := strings.ContainsAny(text[len(text)-1:], ".,:;") || cue.StartsLower(text) || strings.Contains(text, "\t") || cue.IsListItem(text)
		if len(seen) == 0 && len(opening) > 1 && label == cue.None && !unfinished && !cue.IsNumberedHeading(text) {
			guess = i
		}
		seen[key] = i
	}
	return guess
}

// describe fills in the authors, the year and the DOI, from the text or else from
// the file's metadata, and keywords that only the metadata has.
func (doc *Document) describe(d *draft.Draft) {
	if len(doc.Keywords) == 0 {
		for list := range slices.Chunk(d.Keywords, 1) {
			doc.Keywords = append(doc.Keywords, splitKeywords(list)...)
		}
	}
	doc.Authors = doc.printedAuthors()
	// A PDF's Author is often whoever typed it, so the text must bear it out.
	opening := cue.Key(doc.Text[:min(len(doc.Text), 8000)])
	if len(d.Authors) > 0 && (doc.Format != string(formatPDF) || len(d.Authors) >= len(doc.Authors) && strings.Contains(opening, cue.Key(d.Authors[0]))) {
		doc.Authors = d.Authors
	}
	year, doi := doc.printedImprint()
	if d.Slides { // their small print cites other works
		doi = ""
	}
	doc.Year, doc.DOI = cmp.Or(d.Year, year), cmp.Or(d.DOI, doi)
}

// opening returns the sections near the start, before any reference list.
func (doc *Document) opening() []Section {
	const reach = 12000
	end := slices.IndexFunc(doc.Sections, func(s Section) bool { return s.Start >= reach || s.Kind == References && s.Heading != "" })
	if end < 0 {
		return doc.Sections
	}
	return doc.Sections[:end]
}

// lines returns the first lines of those sections that are of some kinds.
func (doc *Document) lines(sections []Section, kinds ...Kind) (lines []string) {
	const longest = 12000
	for _, s := range sections {
		if slices.Contains(kinds, s.Kind) {
			lines = append(lines, strings.Split(doc.Text[s.Start:min(s.End, s.Start+longest)], "\n")...)
		}
	}
	return lines
}

// printedAuthors looks under the title first, as a margin may name an editor.
func (doc *Document) printedAuthors() []string {
	sections := doc.opening()
	title := max(0, slices.IndexFunc(sections, func(s Section) bool { return s.Kind == Title }))
	authors := namesIn(doc.lines(sections[title:], Authors))
	if first := slices.IndexFunc(sections[:title], func(s Section) bool { return s.Kind == Authors }); first >= 0 {
		// Under a byline that stands above the title, notes name the authors again.
		if above := namesIn(doc.lines(sections[first:title], Authors, FrontMatter)); len(authors) == 0 || len(above) > len(authors) && slices.Contains(above, authors[0]) {
			return above
		}
	}
	return authors
}

func namesIn(lines []string) (authors []string) {
	const mostLines = 24
	afterNames := false
	for _, line := range slices.DeleteFunc(lines[:min(len(lines), mostLines)], cue.IsGenre) {
		names := cue.Names(line)
		if len(names) == 0 && len(authors) == 0 {
			names = cue.NamesBeforeAddress(line)
		}
		// After an institution come its town and its country, which look like names.
		if len(authors) == 0 || afterNames && (len(names) > 1 || len(names) == 1 && !strings.Contains(strings.TrimRight(line, "IV,¹²³⁴⁵⁶⁷⁸⁹"), ",")) {
			authors = append(authors, names...)
		}
		afterNames = len(names) > 0 || strings.Contains(line, "@")
	}
	return slices.Compact(authors)
}

// printedImprint looks in the small print and the front matter. Of its years,
// the latest is that of publication, and the others those of receipt.
func (doc *Document) printedImprint() (year int, doi string) {
	for _, line := range doc.lines(doc.opening(), Furniture, FrontMatter, Authors) {
		if strings.HasPrefix(line, "[") { // a note that cites another work
			continue
		}
		doi = cmp.Or(doi, cue.DOI(line))
		if lower := strings.ToLower(line); strings.Contains(lower, "download") || cue.IsAffiliation(line) || len(line) > 600 {
			continue
		}
		for word := range strings.FieldsSeq(line) {
			if found := cue.Year(word); found <= time.Now().Year()+1 && len(word) < 24 && !strings.Contains(word, "10.") && !looksLikeRange(word) {
				year = max(year, found)
			}
		}
	}
	return year, doi
}

// looksLikeRange knows ISSNs and page ranges, such as "1471-2024".
func looksLikeRange(word string) bool {
	before, after, found := strings.Cut(strings.ReplaceAll(word, "–", "-"), "-")
	return found && len(before) >= 4 && len(after) >= 4 && !strings.Contains(after, "-")
}

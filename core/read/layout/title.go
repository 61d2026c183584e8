package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// markTitle finds the title: the most prominent line near the top of the first
// page, or of a page after a cover. The file's metadata, often wrong, counts
// only where the page bears it out.
func (d *document) markTitle(pages []Page, stated string) {
	const lastPage = 3
	statedKey := cue.Key(stated)
	best, bestScore := -1, float32(0)
	prose := 0
	for i, p := range d.paragraphs {
		if p.page > lastPage || i > 400 {
			break
		}
		text := string(p.text)
		score := d.titleScore(p, text, statedKey, pages[p.page-1].Height)
		if score > 0 && !d.opensPaper(i) {
			score /= 1 + 0.35*float32(p.page-d.paragraphs[0].page)
		}
		if prose > 0 && p.page > d.paragraphs[0].page && !d.opensPaper(i) || prose > 1 && p.Size < 1.4*d.body.Size {
			score = 0
		}
		if score > bestScore {
			best, bestScore = i, score
		}
		if len(p.lines) > 3 && cue.IsProse(text) && !cue.IsNotice(text) {
			prose++
		}
	}
	if best >= 0 {
		d.extendTitle(best, statedKey)
	}
}

// opensPaper reports whether an abstract follows soon, on the same page.
func (d *document) opensPaper(i int) bool {
	const reach = 12
	return slices.ContainsFunc(d.paragraphs[i+1:min(len(d.paragraphs), i+reach)], func(p *paragraph) bool {
		label, _ := cue.RunIn(p.lines[0].Text, p.lines[0].Lead)
		return p.page == d.paragraphs[i].page && (label == cue.Abstract || cue.Heading(p.lines[0].Text) == cue.Abstract)
	})
}

func (d *document) titleScore(p *paragraph, text, statedKey string, pageHeight float32) float32 {
	key := cue.Key(text)
	letters := utf8.RuneCountInString(key)
	if label, _ := cue.RunIn(text, p.lines[0].Lead); letters < 4 || letters > 300 || len(p.lines) > 7 || p.top > 0.75*pageHeight ||
		label != cue.None || cue.Heading(text) != cue.None || cue.IsFigures(text) || cue.IsNotice(text) || cue.IsGenre(text) || cue.CaptionLabel(text) > 0 {
		return 0
	}
	score := p.Size / d.body.Size
	confirmed := len(statedKey) >= 10 && (strings.HasPrefix(statedKey, key) && len(key)*3 > len(statedKey) || strings.HasPrefix(key, statedKey))
	if p.Bold && p.uniform {
		score *= 1.12
	}
	if cue.IsCapitals(text) {
		score *= 1.11
	}
	if score < 1.1 && (!confirmed || score < 0.95) && (!d.slides || p.page > 1) {
		return 0
	}
	switch {
	case confirmed:
		score *= 1.8
	case cue.IsMasthead(text), cue.IsNumberedHeading(text):
		score *= 0.45
	case letters < 12 && len(key) < 18 && !d.slides:
		score *= 0.6
	case cue.IsByline(text):
		score *= 0.8
	}
	return score * (1 - 0.25*p.top/pageHeight)
}

// extendTitle adds the lines that complete a title, and a subtitle.
func (d *document) extendTitle(at int, statedKey string) {
	title := d.paragraphs[at]
	title.role = draft.Title
	for _, next := range d.paragraphs[at+1 : min(len(d.paragraphs), at+4)] {
		text := string(next.text)
		if next.page != title.page || next.top < title.top || next.top-title.bottom > 1.6*title.Size || len(text) > 250 ||
			cue.Heading(text) != cue.None || cue.IsAffiliation(text) && !sameSize(next.Size, title.Size) {
			break
		}
		joined := cue.Key(string(title.text) + text)
		sameType := sameSize(next.Size, title.Size) && next.Font == title.Font && next.top-title.bottom < title.Size && !cue.IsByline(text) &&
			cue.IsCapitals(text) == cue.IsCapitals(string(title.text))
		announced := strings.ContainsAny(string(title.text[len(title.text)-1:]), ":-") && next.Size > 1.05*d.body.Size
		if !sameType && !announced && !strings.HasPrefix(statedKey, joined) {
			break
		}
		title.text, title.box, next.text = draft.JoinLine(title.text, text), title.union(next.box), nil
	}
	title.text = []byte(draft.Clean(strings.Map(func(r rune) rune {
		if r == '\t' {
			return ' '
		}
		return r
	}, withoutNoteMarks(string(title.text)))))
}

// withoutNoteMarks keeps the exponent of "m²", but not the mark after a word.
func withoutNoteMarks(title string) string {
	words := strings.Split(strings.TrimRight(title, "*∗†‡⋆☆✩ "), " ")
	for i, word := range words {
		if bare := strings.TrimRight(word, "⁰¹²³⁴⁵⁶⁷⁸⁹*∗†"); bare == "" || len(bare) > 3 {
			words[i] = bare
		}
	}
	return strings.Join(words, " ")
}

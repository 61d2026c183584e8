package layout

import (
	"bytes"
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
		later := p.page - d.paragraphs[0].page
		// A paper's first line is its title, even in the type of its body.
		if opensPage := i == 0 || d.paragraphs[i-1].page < p.page; score == 0 && opensPage && p.Size >= d.body.Size && len(text) > 20 && len(text) < 250 &&
			d.opensPaper(i) && !cue.IsMasthead(text) && !cue.IsNotice(text) && !cue.IsGenre(text) && !endsSentence(text) && cue.Year(text) == 0 {
			score = 1
		}
		switch {
		case score == 0:
		case prose > 1 && p.Size < 1.4*d.body.Size:
			score = 0
		case later == 1 && prose == 0 && cue.Numbering(text) == 0 && d.opensPaper(i): // the first page was the volume's cover
			score *= 2.4
		case later > 0 && prose > 0:
			score = 0
		case i+1 < len(d.paragraphs) && cue.IsVolume(string(d.paragraphs[i+1].text)):
			score *= 0.45
		default:
			score /= 1 + 0.35*float32(later)
		}
		if score > bestScore {
			best, bestScore = i, score
		}
		if len(p.lines) > 3 && cue.IsProse(text) && !cue.IsNotice(text) || prose == 0 && p.opensAbstract() {
			prose++
		}
	}
	// Metadata does better than a line that barely stands out.
	if bestScore < 1.2 && d.uses(stated) {
		d.statedTitle = stated
	} else if best >= 0 {
		d.extendTitle(best, statedKey)
	}
}

// uses reports whether the opening paragraphs have the words of a stated title.
// "Microsoft Word - draft3" fails that.
func (d *document) uses(stated string) bool {
	const reach = 60
	key := cue.Key(stated)
	return len(key) >= 10 && strings.Contains(stated, " ") && slices.ContainsFunc(d.paragraphs[:min(len(d.paragraphs), reach)], func(p *paragraph) bool {
		return !p.opensAbstract() && strings.Contains(cue.Key(string(p.text)), key)
	})
}

// opensPaper reports whether authors and an abstract follow, on the same page.
func (d *document) opensPaper(i int) bool {
	const reach = 12
	return slices.ContainsFunc(d.paragraphs[min(len(d.paragraphs), i+2):min(len(d.paragraphs), i+reach)], func(p *paragraph) bool {
		return p.page == d.paragraphs[i].page && p.opensAbstract()
	})
}

func (p *paragraph) opensAbstract() bool {
	label, _ := cue.RunIn(p.lines[0].Text, p.lines[0].Lead)
	return label == cue.Abstract || label == cue.Keywords || cue.Heading(p.lines[0].Text) == cue.Abstract
}

func (d *document) titleScore(p *paragraph, text, statedKey string, pageHeight float32) float32 {
	key := cue.Key(text)
	letters := utf8.RuneCountInString(key)
	if label, _ := cue.RunIn(text, p.lines[0].Lead); letters < 4 || letters > 300 || len(p.lines) > 7 || p.top > 0.75*pageHeight ||
		label.StandsAlone() || cue.Heading(text) != cue.None || cue.IsFigures(text) || cue.IsNotice(text) || cue.IsGenre(text) || cue.CaptionLabel(text) > 0 {
		return 0
	}
	// Beyond twice the body's size, more counts for little.
	score := min(p.Size/d.body.Size, 1.6+0.2*p.Size/d.body.Size)
	confirmed := len(statedKey) >= 10 && (strings.HasPrefix(statedKey, key) && (len(key)*3 > len(statedKey) || score > 1.3) || strings.HasPrefix(key, statedKey) && (len(key) < 2*len(statedKey) || score > 1.3))
	if p.Bold && p.uniform {
		score *= 1.12
	}
	if cue.IsCapitals(text) {
		score *= 1.11
	}
	if score < 1.06 && (!confirmed || score < 0.95) && (!d.slides || p.page > 1) {
		return 0
	}
	switch {
	case confirmed:
		score *= 1.8
	case cue.IsMasthead(text), cue.IsNumberedHeading(text), !strings.Contains(text, " ") && cue.Year(text) > 0, cue.IsAffiliation(text) && (score < 1.3 || strings.Contains(text, "@")):
		score *= 0.45
	case letters < 12 && len(key) < 18 && !d.slides, cue.StartsLower(text):
		score *= 0.6
	case cue.IsByline(text):
		score *= 0.8
	}
	return score * (1 - 0.25*p.top/pageHeight)
}

// extendTitle adds the lines that complete a title, and a subtitle.
func (d *document) extendTitle(at int, statedKey string) {
	if at > 0 && d.paragraphs[at].continuesTitle(d.paragraphs[at-1]) && !cue.IsGenre(string(d.paragraphs[at-1].text)) && !cue.IsMasthead(string(d.paragraphs[at-1].text)) {
		at--
	}
	title := d.paragraphs[at]
	title.role, title.text = draft.Title, title.withoutLastMarks()
	for _, next := range d.paragraphs[at+1 : min(len(d.paragraphs), at+4)] {
		text := string(next.text)
		if cue.Key(string(title.text)) == statedKey || next.page != title.page || next.top < title.top || next.top-title.bottom > 1.6*title.Size || len(text) > 250 ||
			cue.Heading(text) != cue.None || cue.IsAffiliation(text) && !sameSize(next.Size, title.Size) {
			break
		}
		joined := cue.Key(string(title.text) + text)
		announced := isUnfinished(string(title.text)) && next.Size > 1.05*d.body.Size
		runsOn := cue.StartsLower(text) && next.Size > 0.75*title.Size && next.Size > 1.05*d.body.Size && !cue.IsByline(text) && !strings.Contains(text, "@")
		if !next.continuesTitle(title) && !announced && !runsOn && !strings.HasPrefix(statedKey, joined) {
			break
		}
		title.text, title.box, next.text = draft.JoinLine(title.text, string(next.withoutLastMarks())), title.union(next.box), nil
	}
	title.text = []byte(draft.Clean(strings.Map(func(r rune) rune {
		if r == '\t' {
			return ' '
		}
		return r
	}, withoutNoteMarks(string(title.text)))))
}

// isUnfinished reports whether a title's last sign or word calls for more.
func isUnfinished(title string) bool {
	switch strings.ToLower(title[strings.LastIndexByte(title, ' ')+1:]) {
	case "of", "for", "and", "the", "with", "de", "del", "della", "di", "da", "para", "und", "für", "des", "et", "pour", "și":
		return true
	}
	return strings.HasSuffix(title, ":") || strings.HasSuffix(title, "-")
}

// withoutLastMarks drops the raised signs after the last word, which symbol fonts
// turn into any letter.
func (p *paragraph) withoutLastMarks() []byte {
	text := p.text
	for range p.lines[len(p.lines)-1].Marks {
		_, size := utf8.DecodeLastRune(text)
		text = bytes.TrimRight(text[:len(text)-size], " ")
	}
	if word := text[bytes.LastIndexByte(text, ' ')+1:]; len(word) <= 3 {
		return p.text
	}
	return text
}

// withoutNoteMarks keeps the exponent of "m²", but not the mark after a word.
func withoutNoteMarks(title string) string {
	words := strings.Split(strings.TrimRight(title, "*∗†‡⋆☆✩, "), " ")
	for i, word := range words {
		if bare := strings.TrimRight(word, "⁰¹²³⁴⁵⁶⁷⁸⁹*∗†"); bare == "" || len(bare) > 3 {
			words[i] = bare
		}
	}
	return strings.Join(words, " ")
}

// continuesTitle reports whether p is set like the title just above it.
func (p *paragraph) continuesTitle(above *paragraph) bool {
	return p.page == above.page && sameSize(p.Size, above.Size) && p.Font == above.Font && p.top > above.top && p.top-above.bottom < above.Size &&
		!cue.IsByline(string(p.text)) && (cue.IsCapitals(string(p.text)) == cue.IsCapitals(string(above.text)) || bytes.HasSuffix(above.text, []byte(":")))
}

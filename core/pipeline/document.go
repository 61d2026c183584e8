package pipeline

import (
	"sort"
	"strings"

	"catchword/core/anaphora"
	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/phrase"
	"catchword/core/read"
	"catchword/core/read/cue"
)

// Document is an analysed document with what a pipeline may know beside it. It
// keeps what has been worked out, so that several pipelines can share it.
type Document struct {
	*phrase.Analysis
	Grammar *Grammar
	// Statistics gives the inverse document frequencies.
	Statistics *feature.Statistics
	// Cited are the contexts in which others cite it, and Citing those in which it cites others.
	Cited, Citing []string
	// Thesaurus may be nil.
	Thesaurus Thesaurus

	wholes   *Wholes
	layout   *layout
	resolved *anaphora.Resolution
}

// Thesaurus is a controlled vocabulary as a graph of concepts.
type Thesaurus interface {
	// Concept returns the concept that has the phrase as a label in the language.
	Concept(code, phrase string) (id int, found bool)
	// Links returns a concept's broader, narrower and related concepts.
	Links(id int) []int
}

// place is a set of the parts of a paper.
type place uint8

const (
	inTitle place = 1 << iota
	inAbstract
	inIntroduction
	inHeading
	inConclusion
)

// layout numbers the sentences and the sections that have tokens.
type layout struct {
	// sentenceOf, sectionOf and placeOf go by token.
	sentenceOf, sectionOf []int32
	placeOf               []place
	// sentenceStarts and sectionStarts end with the number of tokens.
	sentenceStarts, sectionStarts []int32
}

// conclusionWords are how the headings of conclusions start, in the languages with a tagger.
var conclusionWords = strings.Fields("conclu fazit schluss slutsats wniosk podsumowanie johtopaatok sonuc заключ вывод خاتمة 结论 結論 おわりに まとめ")

func placeOf(section read.Section) place {
	switch {
	case section.Kind == read.Title:
		return inTitle
	case section.Kind == read.Abstract:
		return inAbstract
	case cue.Heading(section.Heading) == cue.Introduction:
		return inIntroduction
	}
	heading := cue.Key(section.Heading)
	for _, word := range conclusionWords {
		if strings.Contains(heading, cue.Key(word)) {
			return inConclusion
		}
	}
	return 0
}

func (d *Document) laidOut() *layout {
	if d.layout != nil {
		return d.layout
	}
	n := len(d.Tokens)
	l := &layout{sentenceOf: make([]int32, n), sectionOf: make([]int32, n), placeOf: make([]place, n)}
	for i := range d.Tokens {
		if i == 0 || d.Tokens[i].At(lang.OpensSentence) {
			l.sentenceStarts = append(l.sentenceStarts, int32(i))
		}
		l.sentenceOf[i] = int32(len(l.sentenceStarts) - 1)
	}
	start := 0
	for _, section := range d.Doc.Sections {
		end := start + sort.Search(n-start, func(i int) bool { return int(d.Tokens[start+i].Start) >= section.End })
		if end == start {
			continue
		}
		for i, where := start, placeOf(section); i < end; i++ {
			l.sectionOf[i], l.placeOf[i] = int32(len(l.sectionStarts)), where
			if where != inTitle && int(d.Tokens[i].Start) < section.Start+len(section.Heading) {
				l.placeOf[i] |= inHeading
			}
		}
		l.sectionStarts, start = append(l.sectionStarts, int32(start)), end
	}
	l.sentenceStarts, l.sectionStarts = append(l.sentenceStarts, int32(n)), append(l.sectionStarts, int32(n))
	d.layout = l
	return l
}

// anaphors resolves each section by itself (thesis 3.3.4), and numbers the tokens
// as the analysis does.
func (d *Document) anaphors() *anaphora.Resolution {
	if d.resolved != nil {
		return d.resolved
	}
	d.resolved = new(anaphora.Resolution)
	starts := d.laidOut().sectionStarts
	for i, start := range starts[:len(starts)-1] {
		section := anaphora.Resolve(d.Tokens[start:starts[i+1]])
		for _, link := range section.Links {
			for _, m := range []*anaphora.Mention{&link.Anaphor, &link.Antecedent} {
				m.Start, m.End, m.Head = m.Start+int(start), m.End+int(start), m.Head+int(start)
			}
			d.resolved.Links = append(d.resolved.Links, link)
		}
		d.resolved.Clauses += section.Clauses
	}
	return d.resolved
}

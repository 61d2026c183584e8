//go:build !headless

package gui

import (
	"slices"
	"strings"

	"catchword/core/feature"
	"catchword/core/method"
	"catchword/library"
)

// detail says how sure the model is of a phrase, how often the text has it, and the first reason for it.
func (p *phraseList) detail(i int) string {
	tag, confidence, reason := p.tags[i], "", ""
	occurrences := len(p.occurrences(tag))
	if tag.Score > 0 && p.r.doc != nil && method.IsProduct(p.r.doc.Method) { // The others’ scores are no probabilities.
		confidence = percent(float64(tag.Score))
	}
	if reasons := reasonWords(tag.Why); tag.Printed && fromRecord(p.r.doc, tag.Phrase) {
		reason = tr("in the record")
	} else if tag.Printed {
		reason = tr("author’s own")
	} else if tag.Score == 0 {
		reason = tr("yours")
	} else if len(reasons) > 0 && occurrences > 0 { // Otherwise the mark of its absence takes the room.
		reason = reasons[0]
	}
	times := timesInText(occurrences, suggestedOnly(tag))
	if number, count := p.r.reader.Occurrence(); i == p.current && number > 0 && count > 1 {
		times = figure(number) + "/" + figure(count)
	}
	return dotted(confidence, times, reason)
}

// suggestedOnly leaves out the user's and the author's phrases, which nobody expects the text to have.
func suggestedOnly(tag library.Tag) bool { return tag.Score != 0 && !tag.Printed }

// absence marks a suggestion that has no occurrence.
func absence(occurrences int) string {
	if occurrences > 0 {
		return ""
	}
	return tr("not in the text")
}

func timesInText(count int, suggested bool) string {
	if count == 0 && suggested {
		return absence(count)
	}
	return unlessZero(count, figure(count)+"×")
}

// explanation gives the most telling reasons for a tag.
func (p *phraseList) explanation(tag library.Tag) string {
	reasons := reasonWords(tag.Why)
	if tag.Printed && fromRecord(p.r.doc, tag.Phrase) {
		reasons = slices.Insert(reasons, 0, tr("among the record’s subjects"))
	} else if tag.Printed {
		reasons = slices.Insert(reasons, 0, tr("among the author’s keywords"))
	} else if tag.Score == 0 {
		return tr("Your own choice, and not the model’s.")
	}
	if reasons = reasons[:min(len(reasons), reasonsShown)]; suggestedOnly(tag) && len(p.occurrences(tag)) == 0 {
		if len(reasons) == 0 {
			reasons = []string{tr("fits the subject")}
		}
		reasons = append(reasons, tr("though not in the text"))
	}
	if len(reasons) == 0 && tag.URI != "" {
		reasons = []string{tr("the text has one of its labels")}
	} else if len(reasons) == 0 {
		reasons = []string{tr("it has the form of a keyphrase, but nothing else stands out")}
	}
	return tr("Why: {{.Reasons}}.", values{"Reasons": strings.Join(reasons, ", ")})
}

// reasonWords words what speaks for a phrase, the most telling first.
func reasonWords(why feature.Reasons) (words []string) {
	for reason := range why.All() {
		if text := reasonText(reason); text != "" {
			words = append(words, text)
		}
	}
	return words
}

func reasonText(reason feature.Reasons) string {
	switch reason {
	case feature.YourTag:
		return tr("one of your tags")
	case feature.SimilarTagged:
		return tr("on similar documents")
	case feature.TitleHasIt:
		return tr("in the title")
	case feature.Established:
		return tr("a known keyword")
	case feature.Throughout:
		return tr("used throughout")
	case feature.Frequent:
		return tr("often repeated")
	case feature.Abbreviated:
		return tr("has an acronym")
	case feature.HeadingHasIt:
		return tr("in a heading")
	case feature.FitsContext:
		return tr("fits the subject")
	case feature.OpeningHasIt:
		return tr("in the opening")
	case feature.Name:
		return tr("a name")
	case feature.SimilarPublished:
		return tr("in similar papers")
	case feature.Distinctive:
		return tr("rare elsewhere")
	}
	return ""
}

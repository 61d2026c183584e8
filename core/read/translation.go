package read

import (
	"strings"
	"sync"

	"catchword/core/lang"
	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// claimTranslations marks the abstracts that are not in the language of the
// body, with their titles, and returns that language if it had to find it.
func (o outline) claimTranslations(keywordLists int) (code string) {
	language := sync.OnceValue(o.bodyLanguage)
	foreign := func(text string) bool {
		found := lang.Detect(draft.Opening(text, 400))
		return found != language() && found != lang.Unknown && language() != lang.Unknown
	}
	for from := 0; from < len(o); from++ {
		// An abstract without a label shows by the keywords after it.
		unlabelled := keywordLists > 1 && o[from].kind == "" && cue.IsProse(o[from].Text) && o.keywordsFollow(from)
		if o[from].kind != Abstract && !unlabelled {
			continue
		}
		to := from + 1
		for !unlabelled && to < len(o) && o[to].kind == Abstract && o[to].label != cue.Abstract && o[to].label != cue.Summary {
			to++
		}
		if code = language(); o[from:to].markForeign(foreign) {
			o.claimTranslatedTitle(from, foreign)
		}
		from = to - 1
	}
	if keywordLists > 1 {
		return language()
	}
	return code
}

// markForeign judges an abstract by paragraph, as two may share one heading. Its
// short lines go with the prose that follows them, or else precedes them.
func (o outline) markForeign(foreign func(string) bool) (opensForeign bool) {
	from, isForeign := 0, false
	for i := range o {
		prose := cue.IsProse(o[i].Text)
		if prose {
			isForeign = foreign(o[i].Text)
		}
		if !prose && i < len(o)-1 {
			continue
		}
		for ; from <= i; from++ {
			if isForeign {
				o[from].kind = Translation
			}
		}
	}
	return o[0].kind == Translation
}

func (o outline) keywordsFollow(at int) bool {
	for _, p := range o[at+1 : min(len(o), at+4)] {
		if p.kind == Keywords {
			return true
		}
		if p.isHeading() {
			break
		}
	}
	return false
}

// claimTranslatedTitle looks at the lines just before an abstract.
func (o outline) claimTranslatedTitle(abstract int, foreign func(string) bool) {
	for i := abstract - 1; i >= max(0, abstract-3); i-- {
		if p := &o[i]; p.kind == "" && len(p.Text) < 300 && foreign(p.Text) {
			p.kind = Translation
		} else if !p.outOfFlow() {
			return
		}
	}
}

// bodyLanguage samples the body throughout. Without a body, it is the language
// of the first abstract.
func (o outline) bodyLanguage() string {
	const samples, sampleSize = 6, 120
	for _, kind := range [...]Kind{"", Abstract} {
		var sample strings.Builder
		for i := 0; i < len(o); i++ {
			if p := &o[i]; p.kind == kind && cue.IsProse(p.Text) && (kind == Abstract || !o.keywordsFollow(i)) {
				if kind == Abstract {
					return lang.Detect(p.Text)
				}
				sample.WriteString(draft.Opening(p.Text, sampleSize) + " ")
				i += len(o) / samples
			}
		}
		if sample.Len() > 0 {
			return lang.Detect(sample.String())
		}
	}
	return lang.Unknown
}

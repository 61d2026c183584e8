package read

import (
	"strings"
	"unicode"

	"catchword/core/lang"
	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// keywordList is a printed list of keywords.
type keywordList struct {
	keywords []string
	// context is the list, with the paragraph before it.
	context outline
}

// chooseKeywords prefers the list that is in the language of the body, which a
// few words show less surely than the abstract above them does.
func chooseKeywords(lists []keywordList, language string) []string {
	if len(lists) == 0 {
		return nil
	}
	best, bestScore := 0, -2
	for i, list := range lists[:min(len(lists), 4)] {
		score := 0
		if len(lists) > 1 && lang.Detect(strings.Join(list.keywords, ", ")) == language {
			score++
		}
		switch list.context[0].kind {
		case Translation:
			score--
		case Abstract:
			score++
		}
		if score > bestScore {
			best, bestScore = i, score
		}
	}
	return lists[best].keywords
}

// claimKeywords marks every printed keyword list, and returns them in order.
func (o outline) claimKeywords() (lists []keywordList) {
	for i := range o {
		from, to := i, i+1
		if o[i].label == cue.Keywords {
			from = o.skipFurniture(i + 1)
			to = o.endOfKeywords(from)
		} else if (o[i].Role != draft.Keywords || o[i].kind == "" || i > 0 && o[i-1].kind == Keywords) && (len(lists) > 0 || !o.isBareList(i)) {
			continue
		}
		var lines []string
		for _, p := range o[from:to] {
			if !p.outOfFlow() || p.Role == draft.Note {
				lines = append(lines, p.Text)
			}
		}
		if list := splitKeywords(lines); len(list) > 0 {
			o.claim(i, to, Keywords)
			lists = append(lists, keywordList{list, o[max(0, i-1):to]})
		}
	}
	return lists
}

// isBareList knows keywords that some journals print under the abstract with no
// label, but with bars between them.
func (o outline) isBareList(at int) bool {
	p := &o[at]
	return p.Page == 1 && at > 0 && p.kind == "" && len(p.Text) < 250 && strings.Count(p.Text, " | ") >= 2 && cue.IsProse(o[at-1].Text) &&
		cue.Year(p.Text) == 0 && !cue.IsMasthead(p.Text) && !cue.IsAffiliation(p.Text)
}

// withoutClasses drops subject codes that follow a list on its line.
func withoutClasses(text string) string {
	for at := 0; ; {
		next := strings.Index(text[at:], ". ")
		if next < 0 {
			return text
		}
		at += next + 2
		if name, _, found := strings.Cut(strings.TrimLeft(text[at:], "0123456789 "), ":"); found && cue.Heading(strings.ToUpper(strings.TrimRight(name, "0123456789() "))) == cue.Classes {
			return text[:at-2]
		}
	}
}

// endOfKeywords finds the end of a list that is one paragraph, or a keyword a line.
func (o outline) endOfKeywords(from int) int {
	const longestKeyword, mostKeywords = 70, 15
	if from == len(o) || o[from].label != cue.None {
		return from
	}
	to := from + 1
	oneALine := len(splitKeywords([]string{o[from].Text})) == 1
	for ; to < len(o) && to-from < mostKeywords && !o[to].isHeading() && o[to].kind == ""; to++ {
		previous, text := o[to-1].Text, o[to].Text
		open := strings.TrimRight(previous, ",;·•–") != previous && !cue.IsProse(text)
		// After "Keywords: bees" on one line, the next line is something else.
		listed := oneALine && (!o[from-1].runIn || o[from].Page > 0 && strings.Count(o[from].Text, " ") < 4) && len(text) <= longestKeyword && !cue.EndsSentence(previous) && !cue.IsSentence(text) &&
			!strings.Contains(text, ":") && !strings.Contains(text, ". ")
		if !open && !listed {
			break
		}
	}
	return to
}

// splitKeywords cuts a printed list at its strongest separator, so that
// "Anemia, Sickle Cell; Malaria" is two keywords. It returns nothing for prose.
func splitKeywords(lines []string) []string {
	const mostWords = 12
	text := strings.Join(lines, "\n")
	if len(text) > 2000 {
		return nil
	}
	text = withoutClasses(text)
	separators := ""
	for _, set := range [...]string{";؛；", "·•∙⋅|▪■●◦\t", ",،，、", "—–", "/"} {
		if strings.ContainsAny(strings.TrimRight(text, set+". "), set) {
			separators = set
			break
		}
	}
	if dashes := strings.Count(text, " – ") + strings.Count(text, " — "); strings.HasPrefix(separators, ",") && dashes >= strings.Count(text, ",") && dashes > 0 {
		text, separators = strings.NewReplacer(" – ", "\n", " — ", "\n").Replace(text), "\n"
	}
	stops := strings.Count(text, ". ")
	if stops >= 2 && stops >= strings.Count(text, ",") && !strings.ContainsAny(separators, ";·") || separators == "" {
		text, separators = strings.NewReplacer(". ", "\n", "- ", "\n", " -", "\n").Replace(text), ""
	}
	if separators == "" {
		text = splitByScript(text)
	}
	var list []string
	for _, item := range splitOutsideBrackets(text, separators+"\n") {
		item = strings.TrimLeft(strings.TrimRight(item, " .。,;*_"), " -–•*_")
		if strings.Count(item, " ") >= mostWords {
			return nil
		}
		if strings.ContainsFunc(item, unicode.IsLetter) {
			list = append(list, item)
		}
	}
	return list
}

// splitByScript uses that Chinese and Japanese have no spaces within a keyword,
// and Arabic no hyphens.
func splitByScript(text string) string {
	var previous rune
	return strings.Map(func(r rune) rune {
		if r == ' ' && draft.Unspaced(previous) || r == '-' && unicode.Is(unicode.Arabic, previous) {
			r = '\n'
		}
		previous = r
		return r
	}, text)
}

// skipFurniture returns the first place from the given one on that is in the
// running text, or may be.
func (o outline) skipFurniture(from int) int {
	for from < len(o) && (o[from].kind == Furniture || o[from].Role == draft.Note && cue.IsAffiliation(o[from].Text)) {
		from++
	}
	return from
}

func splitOutsideBrackets(text, separators string) (items []string) {
	depth, start := 0, 0
	for i, r := range text {
		switch {
		case r == '(' && strings.Contains(text[i:min(len(text), i+80)], ")"):
			depth++
		case r == ')':
			depth = max(depth-1, 0)
		case depth == 0 && strings.ContainsRune(separators, r):
			items = append(items, text[start:i])
			start = i + len(string(r))
		}
	}
	return append(items, text[start:])
}

package phrase

import (
	"slices"
	"strings"

	"catchword/core/lang"
)

// HasVerb reports whether each occurrence of the candidate holds a verb that the tagger took for a noun.
func (a *Analysis) HasVerb(c *Candidate) bool {
	nominal := a.Nominals()
	return !slices.ContainsFunc(c.Occurrences, func(o Occurrence) bool {
		for i := int(o.Start); i < int(o.End); i++ {
			if !nominal[i] && a.inNounPhrase(i) {
				return false
			}
		}
		return true
	})
}

// unmarkVerbs takes out of the nominals the English verbs that the tagger took
// for nouns, as in "solar panels age". A longest run has no shorter rival to fall back on.
func (a *Analysis) unmarkVerbs(nominal []bool) {
	hasVerb, suspect := false, 0
	for i := a.TitleTokens; i < len(a.Tokens); i++ {
		token := &a.Tokens[i]
		if token.At(lang.OpensSentence) {
			hasVerb, suspect = false, 0
		} else if nominal[i] && i > 0 && nominal[i-1] && mayBeVerbAfter(&a.Tokens[i-1], token) {
			if token.Usual == lang.Verb && !a.Tokens[i-1].Is(lang.Gerund) {
				nominal[i], hasVerb = false, true
			} else if suspect == 0 {
				suspect = i
			}
		}
		hasVerb = hasVerb || token.Tag == lang.Verb || token.Tag == lang.Auxiliary
		if token.Text == "." && !hasVerb && suspect != 0 && !token.At(lang.InHeading) {
			nominal[suspect] = false
		}
	}
}

// mayBeVerbAfter reports whether a word agrees with a noun as its verb would.
func mayBeVerbAfter(subject, word *lang.Token) bool {
	if !subject.Tag.Nominal() || word.Is(lang.AnyCapital|lang.Gerund|lang.Participle|lang.HasHyphen|lang.HasDigit) {
		return false
	}
	plural := strings.HasSuffix(subject.Folded, "s") || subject.Folded == "children" || subject.Folded == "people" || strings.HasSuffix(subject.Folded, "men")
	return plural != strings.HasSuffix(word.Folded, "s")
}

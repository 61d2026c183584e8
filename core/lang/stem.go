package lang

import (
	"strings"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
)

// stemmer reduces a lower-case word to its stem.
type stemmer func(word string) string

// always adapts a stemmer that can be told to leave stop words alone.
func always(stem func(word string, stemStopWords bool) string) stemmer {
	return func(word string) string { return stem(word, true) }
}

func snowball(stem func(*snowballstem.Env) bool) stemmer {
	return func(word string) string {
		env := snowballstem.NewEnv(word)
		stem(env)
		return env.Current()
	}
}

// rewrites lists "ending:replacement" rules. The first that fits is used.
type rewrites string

type rewrite struct{ ending, replacement string }

func (r rewrites) parse() []rewrite {
	var rules []rewrite
	for rule := range strings.FieldsSeq(string(r)) {
		ending, replacement, _ := strings.Cut(rule, ":")
		rules = append(rules, rewrite{ending, replacement})
	}
	return rules
}

// lightArabic takes off the article and the endings of number and gender, and
// no more (after Larkey, Ballesteros and Connell 2007).
func lightArabic(word string) string {
	if bare, found := strings.CutPrefix(word, article); found && utf8.RuneCountInString(bare) >= 2 {
		word = bare
	}
	word = applyRewrites(arabicEndings, word)
	if base, found := strings.CutSuffix(word, "ى"); found {
		return base + "ي"
	}
	return word
}

var arabicEndings = []rewrite{{"ات", ""}, {"ون", ""}, {"ين", ""}, {"ة", ""}, {"ه", ""}, {"ا", ""}}

// applyRewrites leaves at least three letters before the ending, since short
// words such as "bus" and "four" only look inflected.
func applyRewrites(rules []rewrite, word string) string {
	for _, rule := range rules {
		if base, ok := strings.CutSuffix(word, rule.ending); ok && utf8.RuneCountInString(base) >= 3 {
			return base + rule.replacement
		}
	}
	return word
}

// stemOf stems each part of a folded word and joins the parts, so that
// "real-time" and "real time" come to the same letters.
func (v *Vocabulary) stemOf(folded string) string {
	if first, rest, found := strings.Cut(folded, "-"); found {
		return v.stemOf(first) + v.stemOf(rest)
	}
	if v.Language.stem == nil {
		return v.irregulars.mend(v.uninflected(folded))
	}
	if len(folded) < 3 {
		return folded
	}
	return v.irregulars.mend(v.loosen(v.Language.stem(applyRewrites(v.spellings, folded))))
}

// uninflected undoes number and case but, where the language has rules for
// that, keeps "organ" apart from "organization".
func (v *Vocabulary) uninflected(folded string) string {
	if v.inflections == nil && v.Language.stem != nil {
		return v.stemOf(folded)
	}
	return applyRewrites(v.inflections, v.loosen(applyRewrites(v.spellings, folded)))
}

func (v *Vocabulary) loosen(word string) string {
	if v.Language.LooseAccents {
		return StripAccents(word)
	}
	return word
}

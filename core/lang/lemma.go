package lang

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Lemmas gives the dictionary forms of one language's nouns and adjectives, as a
// treebank has them. Unlike a stem, a lemma keeps مدرسة (school) apart from مدرس
// (teacher). Its fields are exported for encoding.
type Lemmas struct {
	// Words maps the forms that the treebank has, less their article.
	Words map[string]string
	// Endings maps the ending of any other form to that of its lemma.
	Endings map[string]string
}

const longestInflection = 3 // letters

func withoutArticle(folded string) string {
	if bare, found := strings.CutPrefix(folded, article); found && len(bare) >= len(article) {
		return bare
	}
	return folded
}

// Of returns a word's lemma, folded.
func (l *Lemmas) Of(word *Word) string {
	form := withoutArticle(word.Folded)
	if lemma, known := l.Words[form]; known {
		return lemma
	}
	for letters := longestInflection; letters > 0; letters-- {
		ending := suffix(form, letters)
		if replacement, known := l.Endings[ending]; known && len(form) > 2*len(ending) {
			return strings.TrimSuffix(form, ending) + replacement
		}
	}
	return form
}

// TrainLemmas takes each form's most frequent lemma, and the changes of ending
// that hold for most forms with that ending.
func (m *Models) TrainLemmas(code string, sentences []Sentence) *Lemmas {
	v, words, endings := m.NewVocabulary(code), make(votes), make(votes)
	for _, sentence := range sentences {
		for _, word := range sentence.Words {
			if (word.Tag == Noun || word.Tag == Adjective) && word.Lemma != "" {
				words.add(withoutArticle(v.whole(sentence.Text[word.Start:word.End]).Folded), withoutArticle(v.whole(word.Lemma).Folded))
			}
		}
	}
	l := &Lemmas{Words: words.winners(1)}
	for form, lemma := range l.Words {
		for letters := 1; letters <= longestInflection; letters++ {
			ending := suffix(form, letters)
			if replacement, regular := strings.CutPrefix(lemma, strings.TrimSuffix(form, ending)); regular && ending != form {
				endings.add(ending, replacement)
			}
		}
	}
	const leastForms = 8
	l.Endings = endings.winners(leastForms)
	return l
}

// votes counts the answers to each question.
type votes map[string]map[string]int

func (v votes) add(question, answer string) {
	if v[question] == nil {
		v[question] = make(map[string]int)
	}
	v[question][answer]++
}

func (v votes) winners(least int) map[string]string {
	winners := make(map[string]string)
	for question, counts := range v {
		best := slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return cmp.Compare(counts[a], counts[b]) })
		if counts[best] >= least {
			winners[question] = best
		}
	}
	return winners
}

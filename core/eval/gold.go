package eval

import (
	"strings"

	"catchword/core/lang"
	"catchword/core/read"
	"catchword/core/wordvec"
)

// Judge scores lists by every measure. It remembers words, so it is not safe for
// concurrent use. The zero value is ready to use.
type Judge struct {
	static wordvec.Static
	stems  map[string]map[string]string // by language
}

// Gold is a record's keyphrases, ready for any number of lists.
type Gold struct {
	judge *Judge
	stem  func(string) string
	keys  map[string]bool
	// present are the keys that the text holds, and words the stems of all.
	present, words map[string]bool
	votes          map[string]int
	// text is the document's stems, each between spaces.
	text   string
	vector []float32
}

// Gold prepares a record, or returns nil if it has no keyphrases.
func (j *Judge) Gold(record *read.Record) *Gold {
	code := languageOf(record)
	g := &Gold{judge: j, stem: j.stemmer(code), keys: goldKeys(record, code), present: map[string]bool{}, words: map[string]bool{}, votes: map[string]int{}}
	if len(g.keys) == 0 {
		return nil
	}
	g.text, g.vector = spaced(key(record.Title+" . "+record.Text, g.stem)), j.static.Text(strings.Join(record.Keyphrases, " "))
	for key := range g.keys {
		if g.holds(key) {
			g.present[key] = true
		}
		for _, word := range wordsOf(key) {
			g.words[word] = true
		}
	}
	for phrase, votes := range record.Votes {
		g.votes[key(phrase, g.stem)] += votes
	}
	return g
}

func languageOf(record *read.Record) string {
	if record.Lang != "" {
		return record.Lang
	}
	return lang.Detect(record.Title + "\n" + record.Text)
}

func (j *Judge) stemmer(code string) func(string) string {
	if j.stems == nil {
		j.stems = make(map[string]map[string]string)
	}
	if j.stems[code] == nil {
		j.stems[code] = make(map[string]string)
	}
	known, stem := j.stems[code], stemmerFor(code)
	return func(word string) string {
		if _, met := known[word]; !met {
			word = strings.Clone(word) // or it keeps its whole text
			known[word] = stem(word)
		}
		return known[word]
	}
}

func wordsOf(key string) []string {
	return strings.FieldsFunc(key, func(r rune) bool { return !inWord(r) })
}

func spaced(key string) string { return " " + strings.Join(wordsOf(key), " ") + " " }

func (g *Gold) holds(key string) bool { return strings.Contains(g.text, spaced(key)) }

// Shared counts the phrases that the first Depth entries of two lists have in common.
func (g *Gold) Shared(one, other []Prediction) float64 {
	keys := make(map[string]bool)
	for _, key := range g.keysOf(first(one, Depth)) {
		keys[key] = true
	}
	return countHits(keys, g.keysOf(first(other, Depth)))
}

func (g *Gold) keysOf(list []Prediction) []string {
	keys := make([]string, len(list))
	for i, prediction := range list {
		keys[i] = key(prediction.Phrase, g.stem)
	}
	return keys
}

func first[T any](list []T, k int) []T { return list[:min(k, len(list))] }

// Hits counts the phrases that are among the first Depth entries of a list.
func Hits(code string, phrases []string, list []Prediction) float64 {
	g := Gold{stem: stemmerFor(code)}
	return countHits(goldKeys(&read.Record{Keyphrases: phrases}, code), g.keysOf(first(list, Depth)))
}

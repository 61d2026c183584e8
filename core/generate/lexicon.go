package generate

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"catchword/core/lang"
	"catchword/core/phrase"
)

// Language is the code of the one language in which a network writes words of its own. In others it only copies.
const Language = "en"

// The decoder's first choices. The lexicon's words follow, and then the places that it may copy from.
const (
	endColumn = iota
	unknownColumn
	firstWordColumn
)

// A Lexicon is the words that a network can write without copying them.
type Lexicon struct {
	spellings []string
	columnOf  map[string]int // by the word in lower case
	// logShares is how common each column is. It is known only before training.
	logShares []float32
}

func newLexicon(spellings []string) *Lexicon {
	l := &Lexicon{spellings: spellings, columnOf: make(map[string]int, len(spellings))}
	for i, spelling := range spellings {
		l.columnOf[strings.ToLower(spelling)] = firstWordColumn + i
	}
	return l
}

func (l *Lexicon) columns() int { return firstWordColumn + len(l.spellings) }

// A Census counts the words of keyphrases, and how texts spell them. The zero value is ready to use.
type Census struct {
	phrases int
	words   map[string]int
	// spellings counts, for a word in lower case, each way that writers chose to write it.
	spellings map[string]map[string]int
}

// Add counts a document.
func (c *Census) Add(a *phrase.Analysis, keyphrases []string) {
	if c.words == nil {
		c.words, c.spellings = map[string]int{}, map[string]map[string]int{}
	}
	c.phrases += len(keyphrases)
	for _, text := range keyphrases {
		for _, token := range a.Vocabulary.Words(text) {
			c.words[token.Folded]++
		}
	}
	for _, token := range a.Tokens {
		if c.words[token.Folded] > 0 && !token.At(lang.CaseForced) && strings.ToLower(token.Text) == token.Folded {
			if c.spellings[token.Folded] == nil {
				c.spellings[token.Folded] = map[string]int{}
			}
			c.spellings[token.Folded][token.Text]++
		}
	}
}

// Lexicon returns the most frequent words, so many that with the other choices there are at most size.
func (c *Census) Lexicon(size int) *Lexicon {
	words := byCount(c.words)
	words = words[:min(len(words), size-firstWordColumn)]
	spellings, counts := make([]string, len(words)), []int{endColumn: c.phrases, unknownColumn: 1}
	for i, word := range words {
		spellings[i], counts = append(byCount(c.spellings[word]), word)[0], append(counts, c.words[word])
	}
	l := newLexicon(spellings)
	for _, count := range counts {
		// Those of a word that is used once in a hundred phrases are level with a place in the text.
		l.logShares = append(l.logShares, float32(math.Log(100*float64(count)/float64(c.phrases))))
	}
	return l
}

// byCount returns the keys, the most frequent first.
func byCount(counts map[string]int) []string {
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}

// Package accuracy measures the resolver on the GUM and GAP corpora.
package accuracy

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strings"

	"catchword/core/anaphora"
	"catchword/core/lang"
)

// Resolver is anaphora.Resolve, or a baseline.
type Resolver func(tokens []lang.Token) anaphora.Resolution

// NearestNoun ties every token to the last noun before it, as if it were a
// pronoun, and takes no "it" for pleonastic.
func NearestNoun(tokens []lang.Token) (r anaphora.Resolution) {
	noun := -1
	for i, token := range tokens {
		if token.Tag <= lang.ProperNoun {
			noun = i
		} else if noun >= 0 {
			r.Links = append(r.Links, anaphora.Link{
				Anaphor: anaphora.Mention{Start: i, End: i + 1, Head: i}, Antecedent: anaphora.Mention{Start: noun, End: noun + 1, Head: noun}, Entity: noun,
			})
		}
	}
	return r
}

// Score counts right answers among those given and among those wanted.
type Score struct{ Right, Given, Wanted int }

// Precision is in percent.
func (s Score) Precision() float64 { return 100 * float64(s.Right) / float64(max(s.Given, 1)) }

// Recall is in percent. It is the accuracy where each case wants one answer.
func (s Score) Recall() float64 { return 100 * float64(s.Right) / float64(max(s.Wanted, 1)) }

// F1 is in percent.
func (s Score) F1() float64 { return 200 * float64(s.Right) / float64(max(s.Given+s.Wanted, 1)) }

func (s *Score) add(given, wanted, right bool) {
	if given {
		s.Given++
	}
	if wanted {
		s.Wanted++
	}
	if given && wanted && right {
		s.Right++
	}
}

// span is a part of a text, in bytes.
type span struct{ start, end int }

func (s span) overlaps(other span) bool { return s.start < other.end && other.start < s.end }

// resolved is a text as the product's own tagger and a resolver have it.
type resolved struct {
	anaphora.Resolution
	tokens []lang.Token
}

func resolve(v *lang.Vocabulary, text string, resolver Resolver) resolved {
	var tokens []lang.Token
	start := 0
	for line := range strings.Lines(text) {
		tokens, start = v.AppendParagraph(tokens, text, start, start+len(line)), start+len(line)
	}
	return resolved{resolver(tokens), tokens}
}

func (r *resolved) token(i int) span { return span{int(r.tokens[i].Start), int(r.tokens[i].End)} }

// linkAt returns the link of the anaphor whose head is at the place, or nil.
func (r *resolved) linkAt(place span) *anaphora.Link {
	for i := range r.Links {
		if r.token(r.Links[i].Anaphor.Head).overlaps(place) {
			return &r.Links[i]
		}
	}
	return nil
}

func readGzip(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	text, err := io.ReadAll(unzipped)
	return string(text), err
}

package method

import (
	"context"
	"math"
	"slices"

	"catchword/core/lang"
	"catchword/core/phrase"
)

// yake scores each word, the lower the better, by
//
//	S(w) = Rel × Position / (Case + Frequency/Rel + Sentences/Rel)
//
// and each phrase by S(p) = ΠS(w) / (tf × (1 + ΣS(w))). The weight is 1/S(p).
// Words are stems, so that inflections count together. The context window is one
// word, and the shared rule against repeats stands in for the paper's edit distance.
var yake = registration{
	Name: "yake", Family: statistical,
	Citation: "Campos et al. 2020",
	Summary:  "Each word's case, position, frequency, context and spread, from the document alone.",
	Checks:   []Check{published("semeval2010", 16.0)},
	open:     plainRanker[yakeRanker],
}

const yakeLongest = 3

type yakeRanker struct {
	weigher
	grams
	stems  wordGraph
	isWord []bool
	terms  []yakeTerm
	// pairs counts each word that directly follows another.
	pairs map[[2]int32]int32
}

type yakeTerm struct {
	count, capitalised, acronyms int32
	left, right                  yakeSide
	sentences, lastSentence      int32
	// median is that of the sentences that hold it, and passed how many of them have been met.
	median, passed int32
	score          float64
}

// yakeSide counts a word's neighbours on one side, and the different ones.
type yakeSide struct{ all, different int32 }

func (s yakeSide) variety() float64 { return float64(s.different) / float64(max(s.all, 1)) }

func (r *yakeRanker) Rank(_ context.Context, a *phrase.Analysis, _ Style) (Ranking, error) {
	r.scoreWords(r.countWords(a))
	return r.weigh(r.upTo(a, yakeLongest, true), func(_ int, c *phrase.Candidate) float32 { return float32(1 / r.scorePhrase(a, c)) }), nil
}

// countWords returns the number of sentences.
func (r *yakeRanker) countWords(a *phrase.Analysis) (sentence int32) {
	r.isWord = r.isWord[:0]
	for i := range a.Tokens {
		r.isWord = append(r.isWord, !a.Tokens[i].Is(lang.Sign))
	}
	r.stems.number(a, r.isWord)
	r.terms = append(r.terms[:0], make([]yakeTerm, len(r.stems.words))...)
	if clear(r.pairs); r.pairs == nil || len(a.Tokens) > 1<<16 {
		r.pairs = make(map[[2]int32]int32)
	}
	for i, node := range r.stems.nodes {
		token := &a.Tokens[i]
		if token.At(lang.OpensSentence) {
			sentence++
		}
		if node == noNode {
			continue
		}
		term := &r.terms[node]
		if term.count++; term.lastSentence != sentence {
			term.sentences, term.lastSentence = term.sentences+1, sentence
		}
		if token.Is(lang.AllCapitals) {
			term.acronyms++
		} else if token.Is(lang.Capitalised) && !token.At(lang.OpensSentence) {
			term.capitalised++
		}
		if !token.At(lang.OpensSentence) && i > 0 && r.isWord[i-1] && !token.Is(lang.Number) && !a.Tokens[i-1].Is(lang.Number) {
			r.countPair(r.stems.nodes[i-1], node)
		}
	}
	r.findMedians(a)
	return sentence
}

func (r *yakeRanker) countPair(first, second int32) {
	before, after, known := &r.terms[first].right, &r.terms[second].left, len(r.pairs)
	r.pairs[[2]int32{first, second}]++
	isNew := int32(len(r.pairs) - known)
	before.all, before.different = before.all+1, before.different+isNew
	after.all, after.different = after.all+1, after.different+isNew
}

// findMedians sets each median to twice its value, counting sentences from 0.
func (r *yakeRanker) findMedians(a *phrase.Analysis) {
	sentence := int32(-1)
	for i, node := range r.stems.nodes {
		if a.Tokens[i].At(lang.OpensSentence) {
			sentence++
		}
		if node == noNode || r.terms[node].lastSentence == ^sentence {
			continue
		}
		term := &r.terms[node]
		for _, middle := range [...]int32{(term.sentences - 1) / 2, term.sentences / 2} {
			if term.passed == middle {
				term.median += sentence
			}
		}
		term.passed, term.lastSentence = term.passed+1, ^sentence
	}
}

func (r *yakeRanker) scoreWords(sentences int32) {
	var words, sum, squares, most float64
	for node, word := range r.stems.words {
		count := float64(r.terms[node].count)
		if most = max(most, count); !word.Is(lang.Stop) {
			words, sum, squares = words+1, sum+count, squares+count*count
		}
	}
	mean := sum / max(words, 1)
	usual := max(mean+math.Sqrt(max(squares/max(words, 1)-mean*mean, 0)), 1)
	for node := range r.terms {
		t := &r.terms[node]
		count := float64(t.count)
		casing := float64(max(t.acronyms, t.capitalised)) / (1 + math.Log(count))
		position := math.Log(math.Log(3 + float64(t.median)/2))
		relatedness := 1 + (t.left.variety()+t.right.variety())*count/most
		spread := float64(t.sentences) / float64(max(sentences, 1))
		t.score = relatedness * position / (casing + count/usual/relatedness + spread/relatedness)
	}
}

// scorePhrase counts a stop word by how seldom it joins the words beside it.
func (r *yakeRanker) scorePhrase(a *phrase.Analysis, c *phrase.Candidate) float64 {
	const leastSum = 0.01
	product, sum, nodes := 1.0, 1.0, r.stems.nodes[c.Model.Start:c.Model.End]
	if slices.Contains(nodes, noNode) {
		return math.Inf(1)
	}
	for i, node := range nodes {
		if i == 0 || i == len(nodes)-1 || a.Roles[int(c.Model.Start)+i].Is(phrase.Inside) {
			product, sum = product*r.terms[node].score, sum+r.terms[node].score
			continue
		}
		before, after := nodes[i-1], nodes[i+1]
		chance := float64(r.pairs[[2]int32{before, node}]) / float64(r.terms[before].count) *
			float64(r.pairs[[2]int32{node, after}]) / float64(r.terms[after].count)
		product, sum = product*(2-chance), sum-(1-chance)
	}
	return product / (float64(len(c.Occurrences)) * max(sum, leastSum))
}

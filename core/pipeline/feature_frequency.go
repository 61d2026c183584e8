package pipeline

import (
	"math"

	"catchword/core/lang"
	"catchword/core/phrase"
)

// frequencyFeatures count a phrase and its words in the document. The thesis gives
// no formula for those of Haddoud et al. (2015) and of Kim and Kan (2009), so
// theirs follow its one-line descriptions.
var frequencyFeatures = []Feature{
	{"frequency", "Its number of occurrences.", 0, each(func(_ *sheet, c *item) float32 { return c.frequency() })},
	{"tf", "Its frequency over the number of tokens.", 0, each(tf)},
	{"sentence-frequency", "The share of the sentences that hold it: the normalised frequency.", 0, each(func(s *sheet, c *item) float32 {
		return s.sentencesWith(c) / s.sentences()
	})},
	{"sentence-idf", "Its IDF with the document's sentences for a corpus.", 0, each(func(s *sheet, c *item) float32 {
		return log2(s.sentences() / s.sentencesWith(c))
	})},
	{"head-frequency", "Its occurrences in the first quarter of the document.", 0, each(func(s *sheet, c *item) float32 {
		return count(c.places, func(o phrase.Occurrence) bool { return 4*int(o.Start) < len(s.Tokens) })
	})},
	{"type-frequency", "Its frequency over the mean of its type: single words, or longer phrases.", 0, typeFrequency},
	{"word-frequency", "The sum of the frequencies of its words.", 0, each(wordFrequency)},
	{"likelihood", "The mean log₂ chance of its words in the document, by maximum likelihood.", 0, each(func(s *sheet, c *item) (sum float32) {
		for _, token := range c.words {
			sum += log2(s.share(s.Use(token.Word).Count))
		}
		return sum / float32(len(c.words))
	})},
	{"dice", "The generalised Dice coefficient: words × frequency × log₂(1 + frequency) / word-frequency.", 0, each(dice)},
	{"dice-normalised", "The same, with type-frequency for the frequency.", 0, normalisedDice},
	{"dice-weighted", "The coefficient, at a tenth for single words.", 0, product(each(dice), each(typeWeight))},
	{"dice-normalised-weighted", "Both at once.", 0, product(normalisedDice, each(typeWeight))},
	{"dpm", "Document phrase maximality: 1 less the share of its occurrences in its most frequent longer candidate.", 0, column(dpm)},
	{"sentence-length", "The mean number of tokens in the sentences that hold its words.", 0, sentenceLength},
	{"context-similarity", "The cosine between the words around it and those around all candidates.", 0, contextSimilarity},
}

func tf(s *sheet, c *item) float32 { return c.frequency() / float32(len(s.Tokens)) }

func (s *sheet) sentencesWith(c *item) (n float32) {
	sentenceOf, last := s.laidOut().sentenceOf, int32(-1)
	for _, o := range c.places {
		n, last = n+flag(sentenceOf[o.Start] != last), sentenceOf[o.Start]
	}
	return n
}

func typeOf(c *item) int { return min(len(c.words), 2) - 1 }

func typeWeight(_ *sheet, c *item) float32 { return [...]float32{0.1, 1}[typeOf(c)] }

func typeFrequency(s *sheet) value {
	var totals, members [2]float32
	for i := range s.items {
		c := &s.items[i]
		totals[typeOf(c)] += c.frequency()
		members[typeOf(c)]++
	}
	return func(c *item) float32 { return c.frequency() * members[typeOf(c)] / totals[typeOf(c)] }
}

func wordFrequency(s *sheet, c *item) (sum float32) {
	for _, token := range c.words {
		sum += float32(s.Use(token.Word).Count)
	}
	return sum
}

func (s *sheet) diceAt(c *item, frequency float32) float32 {
	return float32(len(c.words)) * frequency * log2(1+frequency) / wordFrequency(s, c)
}

func dice(s *sheet, c *item) float32 { return s.diceAt(c, c.frequency()) }

func normalisedDice(s *sheet) value {
	frequency := typeFrequency(s)
	return func(c *item) float32 { return s.diceAt(c, frequency(c)) }
}

// dpm is that of Haddoud and Abdeddaïm (2014), as in thesis 2.3.3.1.
func dpm(s *sheet) []float32 {
	values := make([]float32, len(s.items))
	for part, whole := range s.nested() {
		values[part.index] = max(values[part.index], whole.frequency()/part.frequency())
	}
	for i, share := range values {
		values[i] = max(1-share, 0)
	}
	return values
}

func sentenceLength(s *sheet) value {
	l, lengths := s.laidOut(), make(map[int32]float32)
	for i, token := range s.Tokens {
		lengths[token.StemID] += float32(l.sentenceStarts[l.sentenceOf[i]+1] - l.sentenceStarts[l.sentenceOf[i]])
	}
	return func(c *item) (sum float32) {
		for _, token := range c.words {
			sum += lengths[token.StemID]
		}
		return sum / wordFrequency(s, c)
	}
}

// contextSimilarity compares with the sum of all contexts, which is linear where
// comparing each pair of candidates is not.
func contextSimilarity(s *sheet) value {
	addContext := func(to map[int32]float64, c *item) {
		const window = 5
		for _, o := range c.places {
			for i := max(int(o.Start)-window, 0); i < min(int(o.End)+window, len(s.Tokens)); i++ {
				if token := &s.Tokens[i]; (i < int(o.Start) || i >= int(o.End)) && !token.Is(lang.Stop|lang.Sign|lang.Number) {
					to[token.StemID]++
				}
			}
		}
	}
	all, allSquares := make(map[int32]float64), 0.0
	for i := range s.items {
		addContext(all, &s.items[i])
	}
	for _, n := range all { // whole numbers, so the order does not matter
		allSquares += n * n
	}
	return func(c *item) float32 {
		own, dot, squares := make(map[int32]float64), 0.0, 0.0
		addContext(own, c)
		for stem, n := range own {
			dot, squares = dot+n*all[stem], squares+n*n
		}
		return float32(dot / max(math.Sqrt(squares*allSquares), 1))
	}
}

package lang

import (
	"strings"

	"catchword/core/packed"
)

// wordCounts is what trainLexicon counts for one folded word.
type wordCounts struct {
	tags         [tagCount]int
	tagged, seen int
	cases        [UpperCase + 1]int
}

func (c *wordCounts) countCase(token *Token) {
	c.seen++
	switch {
	case token.At(CaseForced) || token.Is(MixedCase):
	case token.Is(AllCapitals):
		c.cases[UpperCase]++
	case token.Is(Capitalised):
		c.cases[NameCase]++
	case isCased(token.Folded):
		c.cases[LowerCase]++
	}
}

func trainLexicon(v *Vocabulary, material *Material) []byte {
	counts := make(map[string]*wordCounts)
	countsOf := func(token *Token) *wordCounts {
		if counts[token.Folded] == nil {
			counts[token.Folded] = new(wordCounts)
		}
		return counts[token.Folded]
	}
	total := 0
	for i := range material.Sentences {
		for _, token := range v.goldTokens(&material.Sentences[i]) {
			c := countsOf(&token)
			c.tags[token.Tag]++
			c.tagged++
			c.countCase(&token)
			total++
		}
	}
	names := make(nameCounts)
	for i := range material.Sentences {
		names.add(v.goldTokens(&material.Sentences[i]))
	}
	var tokens []Token
	for _, text := range material.Texts {
		for line := range strings.Lines(text) {
			tokens = v.AppendParagraph(tokens[:0], line, 0, len(line))
			names.add(tokens)
			for i := range tokens {
				if !tokens[i].Is(Number | Identifier) {
					countsOf(&tokens[i]).countCase(&tokens[i])
				}
			}
		}
	}
	entries := append(names.entries(), endingEntries(v.Language, material.Sentences)...)
	for folded, c := range counts {
		if c.seen >= 3 || c.tagged > 0 {
			entries = append(entries, packed.Entry{Key: lexiconKey(folded), Value: c.usage(total).encode()})
		}
	}
	return packed.BuildTable(entries, usageSize)
}

func (c *wordCounts) usage(totalTagged int) Usage {
	usage := Usage{
		Usual:     NoTag,
		Frequency: packed.Level(1e6 * float32(c.tagged) / float32(totalTagged)),
		seen:      packed.Level(float32(c.seen)),
	}
	most := 0
	for tag, count := range c.tags {
		if count > most {
			most, usage.Usual = count, Tag(tag)
		}
		// The tags of a word met once or twice would give its answer away in training.
		if c.tagged >= 3 && 25*count >= c.tagged && Tag(tag) != Punctuation {
			usage.tags |= 1 << tag
		}
	}
	usage.certain = c.tagged >= 40 && 200*most >= 199*c.tagged
	// Common nouns are often capitalised within names; names are seldom lowered.
	lower, name, upper := 2*c.cases[LowerCase], c.cases[NameCase], c.cases[UpperCase]
	switch {
	case c.seen < 2 || lower+name+upper == 0:
	case lower >= name && lower >= upper:
		usage.Case = LowerCase
	case name >= upper:
		usage.Case = NameCase
	default:
		usage.Case = UpperCase
	}
	return usage
}

// nameCounts holds, for two words in a row, how often they were and were not capitalised.
type nameCounts map[uint64][2]int32

func (n nameCounts) add(tokens []Token) {
	for i := 1; i < len(tokens); i++ {
		first, second := &tokens[i-1], &tokens[i]
		if (first.Shape|second.Shape)&^(Capitalised|Participle|Gerund) != 0 || first.At(CaseForced) || second.At(CaseForced) {
			continue
		}
		key := nameKey(first.Word, second.Word)
		counts := n[key]
		if first.Is(Capitalised) && second.Is(Capitalised) {
			counts[0]++
		} else {
			counts[1]++
		}
		n[key] = counts
	}
}

func (n nameCounts) entries() []packed.Entry {
	var entries []packed.Entry
	for key, counts := range n {
		if counts[0] >= 3 && counts[0] > 8*counts[1] {
			entries = append(entries, packed.Entry{Key: key, Value: make([]byte, usageSize)})
		}
	}
	return entries
}

func endingEntries(language *Language, sentences []Sentence) []packed.Entry {
	if !language.Declines {
		return nil
	}
	all, lemmas := make(map[string]int), make(map[string]int)
	for _, sentence := range sentences {
		for _, word := range sentence.Words {
			folded := language.fold(Clean(sentence.Text[word.Start:word.End]))
			for letters := 1; letters <= longestEnding && word.Tag.Nominal(); letters++ {
				ending := suffix(folded, letters)
				if all[ending]++; folded == language.fold(Clean(word.Lemma)) {
					lemmas[ending]++
				}
			}
		}
	}
	var entries []packed.Entry
	for ending, count := range all {
		if count >= 8 {
			value := make([]byte, usageSize)
			value[0] = byte(255 * lemmas[ending] / count)
			entries = append(entries, packed.Entry{Key: endingKey(ending), Value: value})
		}
	}
	return entries
}

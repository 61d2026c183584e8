package pipeline

import (
	"iter"
	"slices"

	"catchword/core/anaphora"
	"catchword/core/classify"
	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/phrase"
)

// longestPhrase is the most tokens of a candidate: five words and two links with their articles.
const longestPhrase = 9

// sheet is one pipeline's view of one document.
type sheet struct {
	*Document
	model *Model
	idf   feature.IDF
	items []item
	// isKeyphrase is set in training, so that counts can leave the document itself out.
	isKeyphrase func(*phrase.Candidate) bool

	// These are nil until needed.
	byKey map[uint64]int32
	graph *conceptGraph
}

// item is a candidate on a sheet.
type item struct {
	*phrase.Candidate
	index int
	// places are its occurrences, with those of its pronouns if they are substituted.
	places []phrase.Occurrence
	words  []lang.Token // less inner stop words
}

func (c *item) frequency() float32 { return float32(len(c.places)) }
func (c *item) first() int32       { return c.places[0].Start }
func (c *item) last() int32        { return c.places[len(c.places)-1].Start }

func (m *Model) newSheet(d *Document) *sheet {
	candidates := m.candidates(d)
	s := &sheet{Document: d, model: m, items: make([]item, len(candidates))}
	s.idf = d.Statistics.IDF(d.Vocabulary.Language.Code)
	for i, c := range candidates {
		s.items[i] = item{c, i, slices.Clip(c.Occurrences), contentWords(d.Analysis, c)}
	}
	if m.settings.SubstitutePronouns {
		s.substitutePronouns()
	}
	return s
}

// substitutePronouns has the effect of writing each pronoun's antecedent in its
// place (thesis 3.3.4), and leaves the text and its offsets as they are.
func (s *sheet) substitutePronouns() {
	for _, link := range s.anaphors().Links {
		if link.Kind.Pronominal() {
			for c := range s.within(link.Antecedent) {
				c.places = append(c.places, phrase.Occurrence{Start: int32(link.Anaphor.Start), End: int32(link.Anaphor.End)})
			}
		}
	}
	for i := range s.items {
		if c := &s.items[i]; len(c.places) > len(c.Occurrences) {
			slices.SortFunc(c.places, byStart)
		}
	}
}

func (s *sheet) describe() classify.Matrix {
	names := s.model.settings.Features
	rows := classify.Matrix{Width: len(names), Values: make([]float32, len(names)*len(s.items))}
	for column, name := range names {
		if len(s.items) == 0 {
			break
		}
		value := lookUp(name).prepare(s)
		for i := range s.items {
			rows.Row(i)[column] = value(&s.items[i])
		}
	}
	return rows
}

// find returns the item with the key, or nil.
func (s *sheet) find(key uint64) *item {
	if s.byKey == nil {
		s.byKey = make(map[uint64]int32, len(s.items))
		for i, c := range slices.Backward(s.items) {
			if s.byKey[c.Key] = int32(i); c.AcronymKey != 0 {
				s.byKey[c.AcronymKey] = int32(i)
			}
		}
	}
	if i, known := s.byKey[key]; known {
		return &s.items[i]
	}
	return nil
}

// runs yields every run of the tokens that could be a phrase.
func runs(tokens []lang.Token) iter.Seq[[]lang.Token] {
	return func(yield func([]lang.Token) bool) {
		for start := range tokens {
			for end := start + 1; end <= min(start+longestPhrase, len(tokens)) && !tokens[end-1].Is(lang.Sign); end++ {
				if !tokens[start].IsGrammatical() && !tokens[end-1].IsGrammatical() && !yield(tokens[start:end]) {
					return
				}
			}
		}
	}
}

// among yields the items that stand in the tokens, once for each place.
func (s *sheet) among(tokens []lang.Token) iter.Seq[*item] {
	return func(yield func(*item) bool) {
		for run := range runs(tokens) {
			if c := s.find(phrase.Key(run)); c != nil && !yield(c) {
				return
			}
		}
	}
}

func (s *sheet) within(m anaphora.Mention) iter.Seq[*item] { return s.among(s.Tokens[m.Start:m.End]) }

// nested yields each pair of items of which the first is a part of the second.
func (s *sheet) nested() iter.Seq2[*item, *item] {
	return func(yield func(part, whole *item) bool) {
		for i := range s.items {
			whole := &s.items[i]
			if whole.Model.Len() == 1 {
				continue
			}
			for part := range s.among(s.Words(whole.Model)) {
				if part.Key != whole.Key && !yield(part, whole) {
					return
				}
			}
		}
	}
}

// countIn returns how often each item stands in texts that are not part of the analysis.
func (s *sheet) countIn(texts []string) []float32 {
	counts := make([]float32, len(s.items))
	for _, text := range texts {
		for c := range s.among(s.Vocabulary.Words(text)) {
			counts[c.index]++
		}
	}
	return counts
}

package generate

import (
	"context"
	"slices"
	"strings"

	"catchword/core/lang"
	"catchword/core/nn"
	"catchword/core/phrase"
)

const (
	// wideBeam gives a long list, and narrowBeam one phrase.
	wideBeam, narrowBeam = 48, 6
	// A correlated network writes so many phrases one after another, and the rest after those.
	turns = 8
	// important is the probability from which the extractor takes a word.
	important = 0.3
	// mostRemembered is the number of words past which a writer starts afresh.
	mostRemembered = 20_000
)

// A Writer runs a network on one document at a time. It is not safe for concurrent use.
type Writer struct {
	*Network
	speller
	encoding, searching nn.Graph

	analysis *phrase.Analysis
	readings []*reading
	passages []*passage
}

// Writer returns one for the network.
func (n *Network) Writer() *Writer { return &Writer{Network: n, speller: speller{lexicon: n.lexicon}} }

// Read starts on a document. The hints are the keyphrases of similar ones, the best first.
func (w *Writer) Read(a *phrase.Analysis, hints []string) {
	if len(w.known) > mostRemembered {
		w.known = nil
	}
	w.encoding.Reset()
	w.analysis, w.readings, w.passages = a, nil, nil
	if len(a.Candidates) == 0 {
		return
	}
	for _, start := range starts(a) {
		p := w.passage(a, start, hints)
		w.readings, w.passages = append(w.readings, w.read(&w.encoding, []*passage{p})), append(w.passages, p)
	}
}

// share is how much a passage counts. The opening counts double.
func (w *Writer) share(passage int) float32 {
	return float32(2-min(passage, 1)) / float32(len(w.passages)+1)
}

// Write returns the document's phrases, the best first, each with the chance that the network writes it.
func (w *Writer) Write(ctx context.Context) ([]Phrase, error) {
	var all Tally
	for i, r := range w.readings {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		all.Add(search{w, w.analysis.Vocabulary, r}.write(), w.share(i))
	}
	return all.Best(), nil
}

// write lists a passage's phrases. A later one never scores above an earlier.
func (s search) write() (list []Phrase) {
	var earlier [][]*word
	fresh := func(width int) []Phrase {
		return slices.DeleteFunc(s.run(earlier, width), func(p Phrase) bool {
			return slices.ContainsFunc(list, func(listed Phrase) bool { return listed.Key == p.Key })
		})
	}
	for s.Correlated && len(list) < turns {
		next := fresh(narrowBeam)
		if len(next) == 0 {
			break
		}
		list, earlier = append(list, next[0]), append(earlier, next[0].words)
	}
	list = append(list, fresh(wideBeam)...)
	for i := 1; i < len(list); i++ {
		list[i].Score = min(list[i].Score, list[i-1].Score)
	}
	return list
}

// Extract returns the runs of words that a guided network takes for important, each with its words' mean probability.
func (w *Writer) Extract() []Phrase {
	var all Tally
	for i, r := range w.readings {
		p, chances, best := w.passages[i], w.encoding.Logistic(r.importance).Data, map[uint64]float32{}
		for start, end := 0, 0; start < len(chances); start = max(end, start+1) {
			var sum float32
			for end = start; end < len(chances) && chances[end] >= important && (end == start || !w.analysis.Breaks(p.start+end)); end++ {
				sum += chances[end]
			}
			if words := p.text.words[start:end]; len(words) > 0 && len(words) <= mostWords {
				key, mean := keyOf(words), sum/float32(len(words))
				// Of a phrase's occurrences in one passage, the best counts.
				all.add(Phrase{key, max(mean-best[key], 0) * w.share(i), words})
				best[key] = max(best[key], mean)
			}
		}
	}
	return all.Best()
}

// Phrase makes one of a text, such as another document's keyphrase.
func (w *Writer) Phrase(text string, score float32) Phrase {
	words, _ := w.phrase(w.analysis, text)
	return Phrase{keyOf(words), score, words}
}

// Judge gives each phrase the probability, by a guided network's scorer, that the document bears it out.
func (w *Writer) Judge(phrases []Phrase) []float32 {
	chances, words := make([]float32, len(phrases)), make([][]*word, len(phrases))
	for i, p := range phrases {
		words[i] = p.words
	}
	for passage, r := range w.readings {
		w.searching.Reset()
		for i, chance := range w.searching.Logistic(w.score(&w.searching, r, [][][]*word{words})).Data {
			chances[i] += chance * w.share(passage)
		}
	}
	return chances
}

// Spell writes a phrase out, with the capitals that its words usually have.
func (w *Writer) Spell(p Phrase) string {
	parts := make([]string, len(p.words))
	for i, word := range p.words {
		switch {
		case word.column != unknownColumn:
			parts[i] = w.Network.lexicon.spellings[word.column-firstWordColumn]
		case word.Is(lang.AllCapitals | lang.MixedCase):
			parts[i] = word.Text
		default:
			parts[i] = word.Folded
		}
	}
	return strings.Join(parts, " ")
}

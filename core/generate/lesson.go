package generate

import (
	"slices"

	"catchword/core/phrase"
)

const (
	// mostWords is the length of the longest phrase that is learned or written.
	mostWords = 6
	// mostPhrases of a document are learned from.
	mostPhrases = 16
)

// A Lesson is a document's opening with its keyphrases. It outlives its analysis.
type Lesson struct {
	*passage
	keyphrases [][]*word
	// These teach the extractor and the scorer.
	inKeyphrase []float32
	wrong       [][]*word
}

// A Tutor prepares lessons for one network. It is not safe for concurrent use.
type Tutor struct {
	speller
	guided bool
}

// Tutor returns one for the network.
func (n *Network) Tutor() *Tutor { return &Tutor{speller{lexicon: n.lexicon}, n.Guided} }

// Lesson prepares a document. The hints are the keyphrases of similar ones, the best first.
func (t *Tutor) Lesson(a *phrase.Analysis, keyphrases, hints []string) Lesson {
	l, right := Lesson{passage: t.passage(a, 0, hints)}, map[uint64]bool{}
	l.inKeyphrase = make([]float32, len(l.text.words))
	for _, text := range keyphrases {
		words, c := t.phrase(a, text)
		if len(words) == 0 || len(words) > mostWords || len(l.keyphrases) == mostPhrases || right[keyOf(words)] {
			continue
		}
		l.keyphrases, right[keyOf(words)] = append(l.keyphrases, words), true
		for i := 0; c != nil && i < len(c.Occurrences); i++ {
			for token := c.Occurrences[i].Start; token < min(c.Occurrences[i].End, int32(len(l.inKeyphrase))); token++ {
				l.inKeyphrase[token] = 1
			}
		}
	}
	if t.guided {
		l.wrong = slices.DeleteFunc(t.rivals(a, l.passage, hints), func(words []*word) bool { return len(words) == 0 || right[keyOf(words)] })
	}
	return l
}

// rivals are phrases like those that the scorer will be asked about.
func (t *Tutor) rivals(a *phrase.Analysis, p *passage, hints []string) (rivals [][]*word) {
	for _, text := range hints {
		words, _ := t.phrase(a, text)
		rivals = append(rivals, words)
	}
	for _, c := range a.NounPhrases() {
		if int(c.Model.End) <= len(p.text.words) {
			rivals = append(rivals, p.text.words[c.Model.Start:c.Model.End])
		}
	}
	return rivals
}

// Teaches reports whether there is a text and something to write for it.
func (l Lesson) Teaches() bool { return len(l.text.words) > 0 && len(l.keyphrases) > 0 }

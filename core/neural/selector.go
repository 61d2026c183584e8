package neural

import (
	"math/rand/v2"
	"slices"

	"catchword/core/nn"
)

// Selector has one branch for the text and one for a phrase, each ending in one vector, and
// judges the pair with layers on both together (thesis 5.5.1). Its one logit is the difference of
// the thesis's two.
func Selector(text, phrase Layer, merge ...Layer) Architecture {
	return Architecture{Selects: true, Threshold: 0.5, Epochs: 6, Rate: 2e-3, build: func(k *kit) judge {
		s, width := newSelector(k, text, phrase)
		s.merge, _ = Chain(Chain(merge...), Dense(1))(k, width)
		return s
	}}
}

// Comparer is a Selector that takes the cosine of the two vectors, and learns by its squared error (5.5.2).
func Comparer(text, phrase Layer) Architecture {
	return Architecture{Selects: true, Threshold: 0.5, Epochs: 6, Rate: 2e-3, build: func(k *kit) judge {
		s, _ := newSelector(k, text, phrase)
		return s
	}}
}

type selector struct {
	text, phrase step
	// merge is nil if the vectors are compared.
	merge step
}

func newSelector(k *kit, text, phrase Layer) (s *selector, width int) {
	textStep, textWidth := text(k, nn.Width)
	phraseStep, phraseWidth := phrase(k, nn.Width)
	return &selector{text: textStep, phrase: phraseStep}, textWidth + phraseWidth
}

// pairs are phrases, each with the number of its passage.
type pairs struct {
	phrases [][]vector
	owners  []int
}

func (p *pairs) add(owner int, phrase []vector) {
	p.phrases, p.owners = append(p.phrases, phrase), append(p.owners, owner)
}

func (s *selector) judge(g *nn.Graph, passages []*passage, p pairs) *nn.Tensor {
	texts, phrases := g.Gather(s.text(g, wordsOf(g, passages)).rows, p.owners), s.phrase(g, input(g, p.phrases)).rows
	if s.merge == nil {
		return g.Cosine(texts, phrases)
	}
	return s.merge(g, flow{rows: g.Concat(texts, phrases)}).rows
}

func (s *selector) score(g *nn.Graph, passages []*passage) {
	var all pairs
	for i, p := range passages {
		for _, m := range p.mentions {
			all.add(i, p.words[m.Start:m.End])
		}
	}
	scores := s.judge(g, passages, all)
	if s.merge != nil {
		scores = g.Logistic(scores)
	}
	rest := scores.Data
	for _, p := range passages {
		for i := range p.mentions {
			p.mentions[i].chance, rest = max(rest[0], 0), rest[1:]
		}
	}
}

// loss takes every keyphrase, also those absent from the text, and as many wrong
// candidates (5.6). They are drawn afresh each time.
func (s *selector) loss(g *nn.Graph, passages []*passage, random *rand.Rand) *nn.Tensor {
	var all pairs
	var targets []float32
	for i, p := range passages {
		wrong := slices.DeleteFunc(slices.Clone(p.mentions), func(m mention) bool { return m.right })
		random.Shuffle(len(wrong), func(a, b int) { wrong[a], wrong[b] = wrong[b], wrong[a] })
		for _, keyphrase := range p.keyphrases {
			all.add(i, keyphrase)
			targets = append(targets, 1)
		}
		for _, m := range wrong[:min(len(wrong), len(p.keyphrases))] {
			all.add(i, p.words[m.Start:m.End])
			targets = append(targets, 0)
		}
	}
	if len(targets) == 0 {
		return nil
	}
	scores, weights := s.judge(g, passages, all), slices.Repeat([]float32{1 / float32(len(targets))}, len(targets))
	if s.merge == nil {
		return g.SquaredError(scores, targets, weights)
	}
	return g.CrossEntropy(scores, targets, weights)
}

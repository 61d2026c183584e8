package adapt

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"catchword/core/boost"
	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/method"
	"catchword/core/phrase"
	"catchword/core/vocab"
)

// Thesaurus is a vocabulary as it is used for suggesting.
type Thesaurus struct {
	*vocab.Vocabulary
	// Vectors is nil until they are all computed.
	Vectors *vocab.Vectors
	// Excluded are the tops of branches that are never suggested.
	Excluded []vocab.ID

	profiles sync.Map // profileKey → *profile
}

type edition struct {
	*vocab.Vocabulary
	*vocab.Vectors
}

// Indexer suggests concepts. It remembers the words that it meets, so give each goroutine one and reuse it.
type Indexer struct {
	offers  Lister
	matcher *vocab.Matcher
	grams   map[*lang.Word][]uint32
	fits    []float32
}

// NewIndexer returns an indexer for the documents that an extractor analyses.
// Its phrases are always quick's, as an indexer would word them, so that a concept's
// probability means the same under every method and style.
func NewIndexer(extractor *method.Extractor) *Indexer {
	return NewIndexerOf(func(ctx context.Context, a *phrase.Analysis) ([]method.Keyphrase, error) {
		result, err := extractor.List(ctx, a, method.Request{Method: method.Quick, Style: method.Index, Top: Offers})
		return result.Keyphrases, err
	})
}

// Lister returns a document's best Offers.
type Lister func(context.Context, *phrase.Analysis) ([]method.Keyphrase, error)

// NewIndexerOf is for training, whose phrases must come from statistics that lack the document.
func NewIndexerOf(offers Lister) *Indexer {
	return &Indexer{offers: offers, matcher: vocab.NewMatcher(), grams: map[*lang.Word][]uint32{}}
}

// Choice says how concepts are chosen.
type Choice struct {
	Thesauri []*Thesaurus
	Judge    *Judge
	// Model is nil if the user has not retrained.
	Model *Model
}

// NeedsParts reports whether a document's gist should have them.
func (c Choice) NeedsParts() bool {
	return slices.ContainsFunc(c.Thesauri, func(t *Thesaurus) bool { return t.Vectors != nil })
}

// Suggest returns a document's concepts, the best first. Free phrases are merged
// in by their scores, but for those that are only a concept's label.
func (x *Indexer) Suggest(ctx context.Context, c Choice, a *phrase.Analysis, gist Gist, phrases []method.Keyphrase) ([]method.Keyphrase, error) {
	if len(a.Tokens) == 0 {
		return nil, nil
	}
	var h *hearing
	if c.Model != nil {
		h = c.Model.memory.hear(look(a, nil, gist.Whole, c.Model.memory.tags), 0)
	}
	var all []*evidence
	for _, t := range c.Thesauri {
		e, err := x.gather(ctx, t, a, gist, x.matcher.Find(t.Vocabulary, a))
		if all = append(all, e); err != nil {
			return nil, err
		}
	}
	list := c.merge(all, h, phrases)
	if len(list) > 0 && len(list[0].Spans) > 0 {
		list[0].Selected = true
	}
	return list, nil
}

func (c Choice) merge(all []*evidence, h *hearing, phrases []method.Keyphrase) []method.Keyphrase {
	var concepts []listed
	for _, e := range all {
		candidates := e.candidates(h)
		concepts = append(concepts, e.list(candidates, c.judgeOf(e.Thesaurus).judge(candidates))...)
	}
	return merge(c.Thesauri, concepts, phrases)
}

// judgeOf returns the user's own judge, if it has learned from the vocabulary.
func (c Choice) judgeOf(t *Thesaurus) *Judge {
	if c.Model != nil && c.Model.judge != nil && t.Vectors != nil && len(c.Model.memory.indexingWith(t).tags) > 0 {
		return c.Model.judge
	}
	return c.Judge
}

// listed is a concept, with the places where it stands in for a free phrase.
type listed struct {
	method.Keyphrase
	exact []phrase.Span
}

// guessChance is the least probability of a listed concept whose label the text does not have. In a
// large vocabulary the nearest concepts are on the subject even if they are not the indexer's. In a small one they need not be.
func (t *Thesaurus) guessChance() float64 {
	const least, more, small = 0.02, 0.15, 200
	return least + more*small/float64(small+t.Concepts)
}

func (e *evidence) list(candidates []candidate, odds []float32) (list []listed) {
	const standBy = 0.18
	for i := range candidates {
		c, score := &candidates[i], float64(boost.Probability(odds[i]))
		f := cmp.Or(e.found[c.id], &finding{})
		if len(f.spans) == 0 && score < e.guessChance() {
			continue
		}
		list = append(list, listed{method.Keyphrase{
			Phrase: e.Label(c.id, e.lang), URI: e.URI(c.id), Score: score, Selected: score >= standBy, Spans: f.spans, Why: c.reasons(),
		}, f.exact})
	}
	slices.SortStableFunc(list, func(a, b listed) int { return cmp.Compare(b.Score, a.Score) })
	// Of the senses of one word, such as "Mercury (Planet)" and "Mercury (Element)", the text means one.
	senses := map[string]bool{}
	return slices.DeleteFunc(list, func(l listed) bool {
		bare, qualifier := vocab.SplitQualifier(l.Phrase)
		repeated := senses[bare] && qualifier != "" && len(l.Spans) > 0 && l.Score < standBy
		senses[bare] = true
		return repeated
	})
}

func (c *candidate) reasons() feature.Reasons {
	s := &c.clues
	return feature.YourTag.If(s[conceptGiven] > 0) | feature.SimilarTagged.If(s[votesByMeaning] > 1 && s[nearestMeaning] > 1) |
		feature.TitleHasIt.If(s[labelInTitle] == 1) | feature.Frequent.If(s[wholeCount] >= logarithm(4)) |
		feature.FitsContext.If(s[wholeRank] > 0.5)
}

// merge joins concepts and free phrases, the best first. A vocabulary alone speaks for its concepts.
func merge(thesauri []*Thesaurus, concepts []listed, phrases []method.Keyphrase) (list []method.Keyphrase) {
	taken, uris, labels := map[phrase.Span]bool{}, map[string]bool{}, map[string]bool{}
	for _, c := range concepts {
		labels[vocab.Fold(c.Phrase)] = true
		for _, span := range c.exact {
			taken[span] = true
		}
		if !uris[c.URI] {
			list, uris[c.URI] = append(list, c.Keyphrase), true
		}
	}
	for _, k := range phrases {
		owned := k.URI != "" && slices.ContainsFunc(thesauri, func(t *Thesaurus) bool { return t.Owns(k.URI) })
		repeats := len(k.Spans) == 0 && k.URI == "" && labels[vocab.Fold(k.Phrase)] // It has no place in the text to be known by.
		if !owned && !repeats && !slices.ContainsFunc(k.Spans, func(span phrase.Span) bool { return taken[span] }) {
			list = append(list, k)
		}
	}
	slices.SortStableFunc(list, func(a, b method.Keyphrase) int { return cmp.Compare(b.Score, a.Score) })
	return list
}

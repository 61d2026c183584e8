package adapt

import (
	"cmp"
	"context"
	"slices"

	"catchword/core/lang"
	"catchword/core/meaning"
	"catchword/core/method"
	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/packed"
	"catchword/core/phrase"
	"catchword/core/vocab"
)

// How many concepts contend for being near the document, its title and each phrase, and for being in it.
const nearWhole, nearTitle, nearPhrase, mostFound = 30, 10, 3, 120

// evidence is what a document says of one vocabulary's concepts. Unlike an analysis, it lasts.
type evidence struct {
	*Thesaurus
	lang   string
	tokens int
	found  map[vocab.ID]*finding
	grams  grams
	// proposed are the concepts that the text alone puts forward.
	proposed []vocab.ID
	// queries are the whole, the title and the phrases. There are none while the vocabulary has no vectors.
	queries []query
	// foundCentre is the direction of the concepts whose labels the text has.
	foundCentre []float32
}

// finding is a concept whose label the text has.
type finding struct {
	clues [widerPhraseScore + 1]float32
	spans []phrase.Span
	// exact are the spans that are the label itself, in some inflection.
	exact []phrase.Span
	// strength is a rough chance that it matters. It is negative for a homograph.
	strength float32
}

// query is a vector of the document, with the concepts nearest to it.
type query struct {
	vector  []float32
	score   float32
	nearest []vocab.ID
	// best and usual are the fits of the first of them, and of an average concept.
	best, usual float32
}

func (x *Indexer) gather(ctx context.Context, t *Thesaurus, a *phrase.Analysis, gist Gist, matches []vocab.Match) (*evidence, error) {
	offers, err := x.offers(ctx, a)
	e := &evidence{Thesaurus: t, lang: a.Vocabulary.Language.Code, tokens: len(a.Tokens), found: map[vocab.ID]*finding{}, grams: x.gramsOf(a)}
	most := 1
	for i := range matches {
		most = max(most, len(matches[i].Occurrences))
	}
	for i := range matches {
		e.found[matches[i].ID], e.proposed = newFinding(&matches[i], a, offers, most), append(e.proposed, matches[i].ID)
	}
	slices.SortStableFunc(e.proposed, func(a, b vocab.ID) int { return cmp.Compare(e.found[b].strength, e.found[a].strength) })
	e.proposed = e.proposed[:min(len(e.proposed), mostFound)]
	if t.Vectors != nil && gist.Has(true) {
		e.ask(x, gist)
	}
	const fewBest = 8
	for _, id := range e.proposed[:min(len(e.proposed), fewBest)] {
		e.proposed = append(e.proposed, t.Broader(id)[:min(len(t.Broader(id)), 2)]...)
	}
	return e, err
}

func (e *evidence) ask(x *Indexer, gist Gist) {
	unit := make([]float32, nn.Width)
	e.foundCentre = make([]float32, nn.Width)
	for _, id := range e.proposed {
		kernel.AddScaled(e.foundCentre, e.offCentre(e.Vectors.Unit(unit, id)), max(e.found[id].strength, 0))
	}
	meaning.Normalise(e.foundCentre)
	var vectors [][]float32
	for _, part := range append([]Part{{Vector: gist.Whole}}, gist.Parts...) {
		// A concept that is near everything would otherwise be near this too.
		const hubness = 0.5
		vector := part.Vector.Unit()
		kernel.AddScaled(vector, e.Vectors.Centre, -hubness*kernel.Dot(vector, e.Vectors.Centre)*e.spread())
		vectors, e.queries = append(vectors, vector), append(e.queries, query{vector: vector, score: part.Score})
	}
	fits := e.Vectors.Products(x.fits, vectors...)
	x.fits = fits.Data
	for i := range e.queries {
		q := &e.queries[i]
		q.nearest = vocab.Best(fits.Row(i), [...]int{nearWhole, nearTitle, nearPhrase}[min(i, 2)])
		q.best, q.usual = fits.Row(i)[q.nearest[0]], kernel.Dot(q.vector, e.Vectors.Centre)
		e.proposed = append(e.proposed, q.nearest...)
	}
}

// spread is near 1 for a vocabulary so large that its centre says nothing of any one concept.
func (t *Thesaurus) spread() float32 { return float32(t.Concepts) / float32(t.Concepts+20) }

func (t *Thesaurus) offCentre(vector []float32) []float32 {
	kernel.AddScaled(vector, t.Vectors.Centre, -t.spread())
	return vector
}

func newFinding(m *vocab.Match, a *phrase.Analysis, offers []method.Keyphrase, most int) *finding {
	if m.Homograph {
		return &finding{strength: -1}
	}
	f := &finding{}
	c := &f.clues
	c[byPreferred], c[unconfirmed], c[foreignLabel] = flag(m.Preferred), flag(m.Unconfirmed), flag(m.Foreign)
	c[sentenceCount], c[strewn] = logarithm(float32(1+m.Sentences)), flag(len(m.Occurrences)+m.Sentences == 0)
	f.strength = 0.02 * c[sentenceCount]
	if len(m.Occurrences) == 0 {
		return f
	}
	c[labelFound], c[onlyReordered] = 1, 1
	for _, o := range m.Occurrences {
		span, own := a.Span(o.Occurrence), o.Fit < vocab.Head
		if f.spans = append(f.spans, span); o.Fit == vocab.Whole && o.Inflected {
			f.exact = append(f.exact, span)
		}
		c[wholeCount+clue(o.Fit)]++
		c[inflectedCount], c[freeCount] = c[inflectedCount]+flag(own && o.Inflected), c[freeCount]+flag(own && !o.Nested)
		c[standaloneCount] += flag(own && !a.Continues(int(o.Start)) && !a.Continues(int(o.End)))
		c[onlyReordered], c[rivalCount] = min(c[onlyReordered], flag(o.Reordered)), max(c[rivalCount], float32(o.Rivals))
		c[lowered] += flag(!a.Tokens[o.End-1].Tag.Nominal()) / float32(len(m.Occurrences))
		c[labelInTitle] = max(c[labelInTitle], flag(int(o.Start) < titleEnd(a))*(1+flag(own))/2)
	}
	for _, count := range [...]clue{wholeCount, looseCount, headCount, modifierCount, inflectedCount, freeCount, standaloneCount, rivalCount} {
		c[count] = logarithm(1 + c[count])
	}
	first, last, tokens := m.Occurrences[0].Start, m.Occurrences[len(m.Occurrences)-1].Start, float32(len(a.Tokens))
	c[labelEarliness], c[labelSpread] = logarithm((tokens+10)/float32(first+10))/2, 2*float32(last-first)/tokens
	c[countShare] = 2 * root(float32(len(m.Occurrences))/float32(most+1))
	f.compare(offers)
	f.strength += (c[phraseScore]*c[phraseScore]+c[widerPhraseScore]*c[widerPhraseScore]/4)/9 + 0.04*(c[countShare]+c[labelInTitle]) + 0.02*(c[freeCount]+flag(m.Terms > 1))
	return f
}

// compare finds the best phrase that stands where a label does, and the best that holds one.
func (f *finding) compare(offers []method.Keyphrase) {
	const firstSpans = 8
	for _, offer := range offers {
		for _, theirs := range offer.Spans[:min(len(offer.Spans), firstSpans)] {
			at, _ := slices.BinarySearchFunc(f.spans, theirs.Start, func(s phrase.Span, start int) int { return s.Start - start })
			score := 3 * root(float32(offer.Score))
			switch c := &f.clues; {
			case at == len(f.spans) || f.spans[at].End > theirs.End:
			case f.spans[at] == theirs && c[wholeCount]+c[looseCount] > 0:
				c[phraseScore], c[phraseOdds] = max(c[phraseScore], score), max(c[phraseOdds], (logOdds(float32(offer.Score))-unofferedOdds)*offerScale)
			default:
				c[widerPhraseScore] = max(c[widerPhraseScore], score)
			}
		}
	}
}

// grams are a text's runs of four letters, in order. They find the parts of a compound, and
// a word of a kindred language. Each is a hash above a byte that has its count and titleGram.
type grams []uint32

const titleGram = 0x80

func appendGrams(hashes []uint32, foldedWord string) []uint32 {
	const size = 4
	letters := []rune(foldedWord)
	if len(letters) > size+1 {
		letters = letters[:len(letters)-1] // The last is often an ending.
	}
	for at := 0; at == 0 || at+size <= len(letters); at++ {
		hash := uint64(0)
		for _, letter := range letters[at:min(at+size, len(letters))] {
			hash = hash*1000003 + uint64(letter)
		}
		hashes = append(hashes, uint32(packed.Mix(hash, 0))<<8)
	}
	return hashes
}

func (x *Indexer) gramsOf(a *phrase.Analysis) grams {
	const mostWords = 100_000
	if len(x.grams) > mostWords {
		clear(x.grams)
	}
	counts, title := map[uint32]uint32{}, titleEnd(a)
	for i := range a.Tokens {
		word := a.Tokens[i].Word
		if word.Is(lang.Sign | lang.Identifier) {
			continue
		}
		hashes, known := x.grams[word]
		if !known {
			hashes = gramsIn(vocab.Fold(word.Text))
			x.grams[word] = hashes
		}
		for _, hash := range hashes {
			count := counts[hash]
			counts[hash] = count&titleGram | uint32(flag(i < title))*titleGram | min(count&^titleGram+1, titleGram-1)
		}
	}
	all := make(grams, 0, len(counts))
	for hash, count := range counts {
		all = append(all, hash|count)
	}
	slices.Sort(all)
	return all
}

func (g grams) count(hash uint32) (count uint32, inTitle bool) {
	if at, _ := slices.BinarySearch(g, hash); at < len(g) && g[at]>>8 == hash>>8 {
		return g[at] & (titleGram - 1), g[at]&titleGram != 0
	}
	return 0, false
}

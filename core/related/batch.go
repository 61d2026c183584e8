package related

import (
	"cmp"
	"context"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/packed"
	"catchword/core/phrase"
	"catchword/core/read"
)

const (
	// A document is indexed and sought by its heaviest terms, from its opening.
	indexedTerms, indexedBytes = 50, 64 << 10
	// mostPostings keeps the time for a document from growing with the batch.
	mostPostings = 500
)

// Batch is a Collection of the documents of one job. It reads them when it is first
// asked, and its answers do not depend on their order.
type Batch struct {
	statistics *feature.Statistics
	documents  func() []*read.Document
	byTerm     func() map[uint64][]posting
	byWords    func() map[uint64][]*read.Document
}

type posting struct {
	document int
	weight   float32
}

// NewBatch returns a collection that weighs terms by the statistics.
func NewBatch(documents iter.Seq[*read.Document], statistics *feature.Statistics) *Batch {
	b := &Batch{statistics: statistics}
	b.documents = sync.OnceValue(func() []*read.Document {
		sorted := slices.SortedFunc(documents, func(d, e *read.Document) int { return cmp.Compare(d.Text, e.Text) })
		return slices.CompactFunc(sorted, func(d, e *read.Document) bool { return d.Text == e.Text })
	})
	b.byTerm, b.byWords = sync.OnceValue(b.indexTerms), sync.OnceValue(b.indexReferences)
	return b
}

func (b *Batch) indexTerms() map[uint64][]posting {
	index, analyzer := make(map[uint64][]posting), phrase.NewAnalyzer(lang.Bundled())
	var tokens []lang.Token
	for i, doc := range b.documents() {
		code := doc.Lang
		if code == "" {
			code = phrase.Language(lang.Bundled(), doc)
		}
		tokens = AppendOpening(tokens[:0], analyzer.Vocabulary(code), doc, indexedBytes)
		for _, term := range TermsOf(tokens, b.statistics.IDF(code)).Heaviest(indexedTerms) {
			index[term.Stem] = append(index[term.Stem], posting{i, term.Weight})
		}
	}
	for stem, postings := range index {
		slices.SortStableFunc(postings, func(p, q posting) int { return cmp.Compare(q.weight, p.weight) })
		index[stem] = postings[:min(len(postings), mostPostings)]
	}
	return index
}

// Like implements Collection.
func (b *Batch) Like(ctx context.Context, doc *read.Document, terms Terms, limit int) (alike []*read.Document, err error) {
	index, cosines := b.byTerm(), make(map[int]float32)
	for _, term := range terms.Heaviest(indexedTerms) {
		for _, p := range index[term.Stem] {
			cosines[p.document] += term.Weight * p.weight
		}
	}
	for len(alike) < limit && len(cosines) > 0 {
		best := slices.MaxFunc(slices.Collect(maps.Keys(cosines)), func(i, j int) int { return cmp.Or(cmp.Compare(cosines[i], cosines[j]), j-i) })
		if delete(cosines, best); b.documents()[best].Text != doc.Text {
			alike = append(alike, b.documents()[best])
		}
	}
	return alike, ctx.Err()
}

// indexReferences lists the documents under each three words in a row in their references.
func (b *Batch) indexReferences() map[uint64][]*read.Document {
	index := make(map[uint64][]*read.Document)
	for _, doc := range b.documents() {
		for entry := range references(doc) {
			for key := range runsOf(entry) {
				if known := index[key]; len(known) == 0 || known[len(known)-1] != doc {
					index[key] = append(known, doc)
				}
			}
		}
	}
	return index
}

func runsOf(text string) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for words := strings.Fields(plainWords(text)); len(words) >= leastTitleWords; words = words[1:] {
			if !yield(packed.Hash(0, strings.Join(words[:leastTitleWords], " "))) {
				return
			}
		}
	}
}

// Citing implements Collection. It goes by the rarest run of the title's words.
func (b *Batch) Citing(ctx context.Context, doc *read.Document) (citing []*read.Document, err error) {
	for i, key := range slices.Collect(runsOf(doc.Title)) {
		if holding := b.byWords()[key]; i == 0 || len(holding) < len(citing) {
			citing = holding
		}
	}
	return citing, ctx.Err()
}

// AppendOpening appends the tagged tokens of about the first so many bytes of a document's content.
func AppendOpening(tokens []lang.Token, vocabulary *lang.Vocabulary, doc *read.Document, size int) []lang.Token {
	for paragraph := range paragraphs(doc, read.Kind.Content) {
		if len(paragraph) >= size {
			return vocabulary.AppendParagraph(tokens, paragraph, 0, strings.LastIndexByte(paragraph[:size], ' ')+1)
		}
		tokens, size = vocabulary.AppendParagraph(tokens, paragraph, 0, len(paragraph)), size-len(paragraph)
	}
	return tokens
}

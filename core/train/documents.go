package train

import (
	"cmp"
	"context"
	"slices"

	"catchword/core/eval"
	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/packed"
	"catchword/core/phrase"
	"catchword/core/read"
)

// document is a record of a corpus, read and ready to analyse.
type document struct {
	*read.Document
	record *read.Record
	corpus *corpus
	// weight is its share of the loss: 0 if it is only counted.
	weight float32
	// fold goes by the id, so that the translations of one work stay together.
	fold int
}

func (b *builder) loadDocuments() error {
	if b.train != nil {
		return nil
	}
	for i := range corpora {
		c := &corpora[i]
		if slices.Contains(b.Without, c.lang) {
			continue
		}
		for split, into := range map[string]*[]document{"train": &b.train, "dev": &b.dev} {
			records, err := c.records(b.Data, split)
			if err != nil {
				return err
			}
			*into = append(*into, c.documents(records)...)
		}
	}
	return nil
}

func (c *corpus) documents(records []*read.Record) []document {
	slices.SortFunc(records, func(a, b *read.Record) int {
		return cmp.Compare(packed.Mix(packed.Hash(1, a.ID), 0), packed.Mix(packed.Hash(1, b.ID), 0))
	})
	fitted := min(len(records), c.most)
	documents := make([]document, len(records))
	for i, record := range records {
		documents[i] = document{Document: record.Document(), record: record, corpus: c, fold: int(packed.Hash(0, record.ID) >> 8 % feature.Folds)}
		if i < fitted {
			documents[i].weight = 1e4 * c.weight * worth(record) / float32(fitted)
		}
	}
	return documents
}

// worth is what one hit adds to a record's F1, which is less the more keyphrases it has.
func worth(record *read.Record) float32 { return 1 / float32(8+len(record.Keyphrases)) }

// keyphrases returns the tokens of each of the document's keyphrases.
func (d *document) keyphrases(a *phrase.Analysis) [][]lang.Token {
	texts := d.record.Keyphrases
	if d.record.Stems != nil {
		// Such gold is lemmatised ("datum mining"), so take each phrase from the text instead.
		texts = slices.Clone(texts)
		for i := range a.Candidates {
			shown := a.Show(&a.Candidates[i], false)
			if at := slices.Index(d.record.Stems, eval.Key(d.corpus.lang, shown)); at >= 0 && at < len(texts) {
				texts[at] = shown
			}
		}
	}
	keyphrases := make([][]lang.Token, len(texts))
	for i, text := range texts {
		keyphrases[i] = a.Vocabulary.Words(text)
	}
	return keyphrases
}

// answers are the keys of a document's keyphrases, and the stems of their words.
type answers struct {
	keys  map[uint64]bool
	stems map[int32]bool
}

func (d *document) answers(a *phrase.Analysis) answers {
	k := answers{make(map[uint64]bool), make(map[int32]bool)}
	for _, words := range d.keyphrases(a) {
		k.keys[phrase.Key(words)] = true
		for _, word := range words {
			k.stems[word.StemID] = true
		}
	}
	return k
}

func (k answers) has(c *phrase.Candidate) bool {
	return k.keys[c.Key] || c.AcronymKey != 0 && k.keys[c.AcronymKey]
}

// topical is the share of the candidate's words that are in some keyphrase.
func (k answers) topical(a *phrase.Analysis, c *phrase.Candidate) float32 {
	var words, found float32
	for _, token := range a.Words(c.Model) {
		if !token.Is(lang.Stop) {
			if words++; k.stems[token.StemID] {
				found++
			}
		}
	}
	return found / max(words, 1)
}

// countStatistics counts every training document, and keeps for each fold the
// statistics of the others.
func (b *builder) countStatistics(ctx context.Context) (*feature.Statistics, error) {
	if err := b.loadDocuments(); err != nil {
		return nil, err
	}
	var counter feature.Counter
	analyzer := phrase.NewAnalyzer(b.languages)
	for i := range b.train {
		d := &b.train[i]
		a, err := analyzer.Analyse(ctx, d.Document, d.corpus.lang)
		if err != nil {
			return nil, err
		}
		counter.Add(a, d.keyphrases(a), d.fold)
	}
	b.folds = make([]*feature.Statistics, feature.Folds)
	for fold := range b.folds {
		b.folds[fold] = counter.Statistics(fold)
	}
	b.report("counted %d documents", len(b.train))
	return counter.Statistics(feature.NoFold), nil
}

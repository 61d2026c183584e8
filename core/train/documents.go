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
	// A hit is worth less to a document's F1 the more keyphrases it has.
	worth := func(record *read.Record) float64 { return 1 / float64(8+len(record.Keyphrases)) }
	slices.SortFunc(records, func(a, b *read.Record) int {
		return cmp.Compare(packed.Mix(packed.Hash(1, a.ID), 0), packed.Mix(packed.Hash(1, b.ID), 0))
	})
	fitted := min(len(records), c.most)
	documents := make([]document, len(records))
	for i, record := range records {
		documents[i] = document{Document: record.Document(), record: record, corpus: c, fold: int(packed.Hash(0, record.ID) >> 8 % feature.Folds)}
		if i < fitted {
			documents[i].weight = float32(1e4 * c.weight * worth(record) / float64(fitted))
		}
	}
	return documents
}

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

// answers are the keys of a document's keyphrases.
type answers map[uint64]bool

func (d *document) answers(a *phrase.Analysis) answers {
	keys := make(answers)
	for _, words := range d.keyphrases(a) {
		keys[phrase.Key(words)] = true
	}
	return keys
}

func (k answers) has(c *phrase.Candidate) bool {
	return k[c.Key] || k[c.AcronymKey] && c.AcronymKey != 0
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

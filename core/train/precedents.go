package train

import (
	"context"
	"slices"

	"catchword/core/classify"
	"catchword/core/method"
	"catchword/core/phrase"
	"catchword/core/precedent"
)

const precedentsFile = "models/precedents.bin"

// shelved are the corpora of precedents. The German, Spanish and Arabic ones are left out:
// so small and narrow a shelf puts its own field's keyphrases on other subjects.
var shelved = []string{"acm", "papyrus-en", "krapivin-abstracts", "papyrus-fr", "scielo-pt"}

// strays are unlike anything on the shelves, and teach when to add nothing.
var strays = []corpus{news, {name: "pt-bn", lang: "pt"}}

// strayWeight is how many dev documents each stands for.
const strayWeight = 3

// buildPrecedents shelves the documents that have authors' keyphrases, and fits how much they count
// for the deep model. That takes dev documents, since the model has read the others.
func (b *builder) buildPrecedents(ctx context.Context) (err error) {
	shelves, err := b.shelve(ctx)
	if err != nil {
		return err
	}
	b.advice = new(method.Advice)
	if b.advice.Shelves, err = precedent.Open(string(shelves)); err != nil {
		return err
	}
	deep, err := b.deepRanker()
	if err != nil {
		return err
	}
	var dev []document
	for _, d := range b.dev {
		if slices.Contains(shelved, d.corpus.name) {
			dev = append(dev, d)
		}
	}
	taught := slices.Clone(dev)
	for i, c := range strays {
		if slices.Contains(b.Without, c.lang) {
			continue
		}
		records, err := c.records(b.Data, "train")
		if err != nil {
			return err
		}
		taught = append(taught, strays[i].documents(records)...)
	}
	adviser := method.NewAdviser(deep, b.advice)
	if err := b.fitAdvice(ctx, deep, adviser, taught); err != nil {
		return err
	}
	verdicts, err := b.judge(ctx, adviser, dev)
	if err != nil {
		return err
	}
	b.advice.Threshold = bestThreshold(verdicts)
	b.reportDev(verdicts, method.Calibrations{method.Author: {Threshold: b.advice.Threshold}})
	file, err := b.advice.Encode(shelves)
	if err != nil {
		return err
	}
	return b.save(precedentsFile, file)
}

func (b *builder) shelve(ctx context.Context) ([]byte, error) {
	if err := b.loadDocuments(); err != nil {
		return nil, err
	}
	var shelves precedent.Builder
	analyzer := phrase.NewAnalyzer(b.languages)
	for _, d := range b.train {
		if !slices.Contains(shelved, d.corpus.name) {
			continue
		}
		a, err := analyzer.Analyse(ctx, d.Document, d.corpus.lang)
		if err != nil {
			return nil, err
		}
		shelves.Add(a, d.record.Keyphrases)
	}
	return shelves.Encode()
}

// deepRanker runs this build's models, or else the bundled ones.
func (b *builder) deepRanker() (_ method.Ranker, err error) {
	quick, deep := b.quick, b.deep
	if quick == nil {
		if quick, err = method.BundledQuick(); err != nil {
			return nil, err
		}
	}
	if deep == nil {
		if deep, err = method.BundledDeep(); err != nil {
			return nil, err
		}
	}
	return method.NewDeepRanker(deep, quick, deep.Stack), nil
}

func (b *builder) fitAdvice(ctx context.Context, deep method.Ranker, adviser *method.Adviser, documents []document) (err error) {
	var tables [2]classify.Table
	analyzer := phrase.NewAnalyzer(b.languages)
	for _, d := range documents {
		a, err := analyzer.Analyse(ctx, d.Document, d.corpus.lang)
		if err != nil {
			return err
		}
		ranking, err := deep.Rank(ctx, a, method.Author)
		if err != nil {
			return err
		}
		entries, ranked, newcomers := adviser.Describe(a, ranking.Entries)
		if entries == nil {
			continue
		}
		answers, weights := d.answers(a), [2]float32{1, 1}
		if !slices.Contains(shelved, d.corpus.name) {
			weights = [2]float32{0, strayWeight}
		}
		for i, rows := range []classify.Matrix{ranked, newcomers} {
			tables[i].Width = rows.Width
			for row := range rows.Len() {
				tables[i].Add(rows.Row(row), answers.has(entries[row].Candidate), weights[i])
			}
			entries = entries[rows.Len():]
		}
	}
	for i, model := range []**classify.Model{&b.advice.Ranked, &b.advice.Newcomers} {
		if *model, err = classify.Fit(ctx, &tables[i], classify.Options{Learner: classify.Logistic}); err != nil {
			return err
		}
	}
	return nil
}

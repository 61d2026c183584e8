package main

import (
	"context"
	"fmt"
	"path/filepath"

	"catchword/core/eval"
	"catchword/core/method"
	"catchword/core/pipeline"
	"catchword/core/read"
)

// listLength is the longest list that is scored.
const listLength = 15

// laboratory runs experiments on the corpora of a data folder.
type laboratory struct{ data string }

func (l laboratory) records(corpus, split string) (records []*read.Record, err error) {
	path := filepath.Join(l.data, "corpora", corpus, split+".jsonl.gz")
	for record, err := range read.Corpus(path) {
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		records = append(records, record)
	}
	return records, nil
}

func courseOf(records []*read.Record) pipeline.Course {
	examples := make([]method.Example, len(records))
	for i, record := range records {
		examples[i] = method.ExampleOf(record)
	}
	return method.School{}.Course(examples)
}

// train fits pipelines to a corpus's training split.
func (l laboratory) train(ctx context.Context, corpus string, pipelines ...pipeline.Settings) ([]*pipeline.Model, error) {
	records, err := l.records(corpus, "train")
	if err != nil {
		return nil, err
	}
	return pipeline.Train(ctx, courseOf(records), pipelines...)
}

// test scores each model on a corpus's test split.
func (l laboratory) test(ctx context.Context, corpus string, models []*pipeline.Model) ([]eval.Sheet, error) {
	records, err := l.records(corpus, "test")
	if err != nil {
		return nil, err
	}
	sheets := make([]eval.Sheet, len(models))
	return sheets, score(ctx, records, models, sheets)
}

func score(ctx context.Context, records []*read.Record, models []*pipeline.Model, sheets []eval.Sheet) error {
	var judge eval.Judge
	extractor := method.NewExtractor()
	for _, record := range records {
		gold := judge.Gold(record)
		if gold == nil {
			continue
		}
		a, err := extractor.Analyse(ctx, record.Document(), "")
		if err != nil {
			return err
		}
		d, err := method.School{}.Document(ctx, a)
		if err != nil {
			return err
		}
		for i, model := range models {
			var list []eval.Prediction
			for _, keyphrase := range method.ListWith(model, d, listLength) {
				list = append(list, eval.Prediction{Phrase: keyphrase.Phrase})
			}
			sheets[i] = append(sheets[i], gold.Score(list))
		}
	}
	return nil
}

// figures returns a sheet's values for the measures.
func figures(sheet eval.Sheet, measures ...string) (cells []string) {
	for _, name := range measures {
		cells = append(cells, percent(sheet.Value(eval.Find(name))))
	}
	return cells
}

package main

import (
	"context"
	"maps"
	"slices"

	"catchword/core/method"
	"catchword/core/pipeline"
)

var thesisMeasures = []string{"P@5", "P@15", "MAP", "F1@15"}

// table26 has, for each corpus, the thesis's figures for manual weights, the English
// model and the Arabic one. Its Portuguese documents were never published, and it has no French.
var table26 = []struct {
	corpus    string
	published [3]string
}{
	{"semeval2010", [3]string{"13, 10, 7.6, 10", "29, 21, 15.1, 21", "25, 18, 11.7, 18"}},
	{"akec", [3]string{"46, 37, 15.8, 14.5", "63, 47, 18.5, 18", "61, 48, 19.0, 19"}},
	{"scielo-pt", [3]string{}},
	{"pt-bn", [3]string{}},
	{"wikinews-fr", [3]string{}},
	{"termith", [3]string{}},
}

// withFeature returns a weighted pipeline with one feature in the place of another.
func withFeature(s pipeline.Settings, old, replacement string) pipeline.Settings {
	s.Features, s.Weights = slices.Clone(s.Features), maps.Clone(s.Weights)
	s.Features[slices.Index(s.Features, old)], s.Weights[replacement] = replacement, s.Weights[old]
	delete(s.Weights, old)
	return s
}

// distillers returns the model trained in English and the one trained in Arabic.
func (l laboratory) distillers(ctx context.Context) (models []*pipeline.Model, err error) {
	for _, corpus := range []string{"semeval2010", "akec"} {
		trained, err := l.train(ctx, corpus, method.PipelineOf("distiller"))
		if err != nil {
			return nil, err
		}
		models = append(models, trained...)
	}
	return models, nil
}

func (l laboratory) languages(ctx context.Context) (table, error) {
	manual := method.PipelineOf("dikpe")
	bySentences := withFeature(manual, "type-frequency", "sentence-frequency")
	var models []*pipeline.Model
	for _, settings := range []pipeline.Settings{withFeature(bySentences, "earliness", "height"), bySentences, manual} {
		model, err := pipeline.Open(settings, nil)
		if err != nil {
			return nil, err
		}
		models = append(models, model)
	}
	trained, err := l.distillers(ctx)
	if err != nil {
		return nil, err
	}
	names := []string{"manual weights, as defined", "manual weights, height reversed", "manual weights, `dikpe`", "English model", "Arabic model"}
	t := table{slices.Concat([]string{"test set", "pipeline"}, thesisMeasures, []string{"the thesis"})}
	for _, row := range table26 {
		sheets, err := l.test(ctx, row.corpus, slices.Concat(models, trained))
		if err != nil {
			return nil, err
		}
		for i, published := range append([]string{"", ""}, row.published[:]...) {
			if i >= 2 || row.published[0] != "" {
				t.add([]string{row.corpus, names[i]}, figures(sheets[i], thesisMeasures...), []string{published})
			}
		}
	}
	return t, nil
}

func (l laboratory) importances(ctx context.Context) (table, error) {
	models, err := l.distillers(ctx)
	if err != nil {
		return nil, err
	}
	t := table{append([]string{"model"}, method.PipelineOf("distiller").Features...)}
	for i, name := range []string{"English", "Arabic"} {
		row := []string{name}
		for _, share := range models[i].Scorer.Importances {
			row = append(row, percent(100*float64(share)))
		}
		t.add(row)
	}
	return t, nil
}

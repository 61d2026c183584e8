package main

import (
	"context"
	"strings"

	"catchword/core/classify"
	"catchword/core/pipeline"
)

// learners compares them on every feature that needs nothing beside a document and a corpus.
func (l laboratory) learners(ctx context.Context) (table, error) {
	s := pipeline.Settings{Candidates: pipeline.Patterns, Negatives: 9}
	for _, feature := range pipeline.Features() {
		if !feature.Source.Has(pipeline.Anaphors | pipeline.Citations | pipeline.Concepts) {
			s.Features = append(s.Features, feature.Name)
		}
	}
	var pipelines []pipeline.Settings
	t := table{{"scorer"}}
	for _, s.Scorer = range classify.Learners() {
		pipelines, t = append(pipelines, s), append(t, []string{"`" + string(s.Scorer) + "`"})
	}
	s.Scorer, s.Unlabelled = classify.BoostedTrees, true
	pipelines, t = append(pipelines, s), append(t, []string{"`boosted-trees`, positive-unlabelled"})
	for _, trial := range []struct{ corpus, measure string }{{"inspec", "F1@10"}, {"semeval2010", "F1@15"}, {"akec", "P@5"}} {
		models, err := l.train(ctx, trial.corpus, pipelines...)
		if err != nil {
			return nil, err
		}
		sheets, err := l.test(ctx, trial.corpus, models)
		if err != nil {
			return nil, err
		}
		t[0] = append(t[0], trial.corpus+" "+trial.measure)
		for i, sheet := range sheets {
			t[i+1] = append(t[i+1], figures(sheet, trial.measure)...)
		}
	}
	return t, nil
}

// features is no experiment: it keeps the guide's list of them true.
func (laboratory) features(context.Context) (table, error) {
	sources := []struct {
		pipeline.Source
		name string
	}{
		{pipeline.Corpus, "corpus"},
		{pipeline.Keyphrases, "training"},
		{pipeline.Anaphors, "English"},
		{pipeline.Citations, "citations"},
		{pipeline.Concepts, "vocabulary"},
	}
	t := table{{"feature", "meaning, for a candidate", "needs"}}
	for _, feature := range pipeline.Features() {
		var needs []string
		for _, source := range sources {
			if feature.Source.Has(source.Source) {
				needs = append(needs, source.name)
			}
		}
		t.add([]string{"`" + feature.Name + "`", feature.Meaning, strings.Join(needs, ", ")})
	}
	return t, nil
}

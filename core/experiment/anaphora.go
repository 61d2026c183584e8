package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"catchword/core/classify"
	"catchword/core/eval"
	"catchword/core/method"
	"catchword/core/pipeline"
)

// featureSets are what thesis 3.5 adds to its baseline, with the P@5 that its
// text gives for the perceptron, on the text as it is and with pronouns substituted.
var featureSets = []struct {
	name, features string
	published      [2]string
}{
	{"baseline", "", [2]string{"25.6", "23.4"}},
	{"+ DPM", "dpm", [2]string{}},
	{"+ inAnaphora", "in-anaphora", [2]string{"27.6", "26.0"}},
	{"+ numOfReference", "references", [2]string{}},
	{"+ both", "references in-anaphora", [2]string{}},
	{"+ all three", "dpm references in-anaphora", [2]string{"30.0", "29.0"}},
}

// anaphora runs the 36 pipelines: two texts, six sets of features and three learners.
func (l laboratory) anaphora(ctx context.Context) (table, error) {
	baseline := []string{"tfidf", "height", "lifespan", "sentence-frequency"}
	learners := []classify.Learner{classify.MLP, classify.Logistic, classify.BoostedTrees}
	var pipelines []pipeline.Settings
	for _, substituted := range []bool{false, true} {
		for _, set := range featureSets {
			for _, learner := range learners {
				s := method.PipelineOf("anaphora")
				s.SubstitutePronouns, s.Features, s.Scorer = substituted, slices.Concat(baseline, strings.Fields(set.features)), learner
				pipelines = append(pipelines, s)
			}
		}
	}
	models, err := l.train(ctx, "semeval2010", pipelines...)
	if err != nil {
		return nil, err
	}
	sheets, err := l.test(ctx, "semeval2010", models)
	if err != nil {
		return nil, err
	}
	t := table{{"text", "features", "MLP", "its gain in P@5", "the thesis's P@5", "logistic", "boosted trees"}}
	for i, row := range slices.Collect(slices.Chunk(sheets, len(learners))) {
		text, set := i/len(featureSets), featureSets[i%len(featureSets)]
		cell := func(learner int) string { return strings.Join(figures(row[learner], "P@5", "F1@15", "MAP"), ", ") }
		gain := ""
		if i > 0 {
			g := row[0].Gains(sheets[0])[eval.Find("P@5")]
			gain = fmt.Sprintf("%+.1f (%+.1f to %+.1f)", g.Value, g.Low, g.High)
		}
		t.add([]string{[...]string{"as it is", "substituted"}[text], set.name, cell(0), gain, set.published[text], cell(1), cell(2)})
	}
	return t, nil
}

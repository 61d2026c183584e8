package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	"catchword/core/anaphora"
	"catchword/core/anaphora/accuracy"
	"catchword/core/lang"
)

func (l laboratory) resolver(context.Context) (table, error) {
	var gum [2]accuracy.GUMScores
	var gap [2]accuracy.Score
	for i, resolver := range []accuracy.Resolver{anaphora.Resolve, accuracy.NearestNoun} {
		var gumErr, gapErr error
		gum[i], gumErr = accuracy.GUM(filepath.Join(l.data, "coreference", "gum.conllu.gz"), false, resolver)
		gap[i], gapErr = accuracy.GAP(filepath.Join(l.data, "coreference", "gap-test.tsv.gz"), resolver)
		if err := errors.Join(gumErr, gapErr); err != nil {
			return nil, err
		}
	}
	t := table{{"task", "cases", "measure", "resolver", "nearest noun"}}
	row := func(task, measure string, of func(accuracy.Score) float64, ours, baseline accuracy.Score) {
		compared := "gives none"
		if baseline.Given > 0 {
			compared = percent(of(baseline))
		}
		t.add([]string{task, strconv.Itoa(ours.Wanted), measure, percent(of(ours)), compared})
	}
	row("GUM, third-person pronouns", "accuracy", accuracy.Score.Recall, gum[0].Pronouns, gum[1].Pronouns)
	row("GUM, relative pronouns", "accuracy", accuracy.Score.Recall, gum[0].Relatives, gum[1].Relatives)
	row(`GUM, pleonastic "it"`, "F1", accuracy.Score.F1, gum[0].Pleonastic, gum[1].Pleonastic)
	row("GUM, nominal and name anaphors", "precision", accuracy.Score.Precision, gum[0].Nominals, gum[1].Nominals)
	row("GUM, nominal and name anaphors", "recall", accuracy.Score.Recall, gum[0].Nominals, gum[1].Nominals)
	row("GAP, pronouns between two names", "F1", accuracy.Score.F1, gap[0], gap[1])
	return t, nil
}

// weights fits the resolver's weights afresh, and sets them beside the bundled ones.
func (l laboratory) weights(context.Context) (table, error) {
	folder := filepath.Join(l.data, "coreference")
	gumPath := filepath.Join(folder, "gum.conllu.gz")
	fitted, err := accuracy.Fit(gumPath, filepath.Join(folder, "gap-validation.tsv.gz"))
	if err != nil {
		return nil, err
	}
	t := table{{"weights", "values", "GUM, third-person pronouns", "GAP"}}
	for i, weights := range []anaphora.Factors{anaphora.Bundled, fitted} {
		resolver := func(tokens []lang.Token) anaphora.Resolution { return anaphora.ResolveWith(&weights, tokens, nil) }
		gum, gumErr := accuracy.GUM(gumPath, false, resolver)
		gap, gapErr := accuracy.GAP(filepath.Join(folder, "gap-test.tsv.gz"), resolver)
		if err := errors.Join(gumErr, gapErr); err != nil {
			return nil, err
		}
		values := strings.Trim(fmt.Sprintf("%.1f", weights[:anaphora.Fitted]), "[]")
		t.add([]string{[...]string{"bundled", "fitted afresh"}[i], values, percent(gum.Pronouns.Recall()), percent(gap.F1())})
	}
	return t, nil
}

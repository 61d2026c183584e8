package method

import (
	"cmp"
	"context"
	"fmt"

	"catchword/core/lang"
	"catchword/core/phrase"
	"catchword/core/pipeline"
)

// School prepares documents for pipelines. Any field may be left out.
type School struct {
	Surroundings *Surroundings
	// Uses says what to fetch from the surroundings.
	Uses pipeline.Source
	// Languages and Grammar take the place of the bundled ones.
	Languages *lang.Models
	Grammar   *pipeline.Grammar
}

// Document adds to an analysis what pipelines may know beside it.
func (s School) Document(ctx context.Context, a *phrase.Analysis) (*pipeline.Document, error) {
	quick, err := BundledQuick()
	if err != nil {
		return nil, err
	}
	d, around := &pipeline.Document{Analysis: a, Grammar: s.Grammar, Statistics: quick.Statistics}, orNothing(s.Surroundings)
	if d.Grammar == nil {
		if d.Grammar, err = BundledGrammar(); err != nil {
			return nil, err
		}
	}
	if s.Uses.Has(pipeline.Citations) {
		citations, err := around.Citations(ctx, a)
		if err != nil {
			return nil, err
		}
		d.Cited, d.Citing = citations.Cited, citations.Citing
	}
	if s.Uses.Has(pipeline.Concepts) && around.Thesaurus != nil {
		d.Thesaurus, err = around.Thesaurus(ctx)
	}
	return d, err
}

// Course turns examples into lessons. It leaves out those that have no keyphrases
// and, if the pipelines resolve anaphors, those that are not in English.
func (s School) Course(examples []Example) pipeline.Course {
	extractor := &Extractor{analyzer: phrase.NewAnalyzer(cmp.Or(s.Languages, lang.Bundled()))}
	// Matching by stems is slow, and a course is walked several times.
	known := make([]map[uint64]bool, len(examples))
	return func(ctx context.Context, teach func(pipeline.Lesson) error) error {
		taught := false
		for i := range examples {
			example := &examples[i]
			a, err := extractor.Analyse(ctx, example.Doc, "")
			if err != nil {
				return err
			}
			if len(example.Keyphrases) == 0 || s.Uses.Has(pipeline.Anaphors) && a.Vocabulary.Language.Code != "en" {
				continue
			}
			d, err := s.Document(ctx, a)
			if err != nil {
				return err
			}
			if known[i] == nil {
				known[i] = keysOfAnswers(example, a)
			}
			taught = true
			if err := teach(pipeline.Lesson{Document: d, IsKeyphrase: func(c *phrase.Candidate) bool { return known[i][c.Key] }}); err != nil {
				return err
			}
		}
		if !taught {
			return fmt.Errorf("%w: no document has keyphrases and a language that the method works in", ErrTooLittle)
		}
		return ctx.Err()
	}
}

func keysOfAnswers(example *Example, a *phrase.Analysis) map[uint64]bool {
	keys, isAnswer := make(map[uint64]bool), example.Answers(a)
	for i := range a.Candidates {
		if c := &a.Candidates[i]; isAnswer(c) {
			keys[c.Key] = true
		}
	}
	for _, c := range a.NounPhrases() {
		if a.Find(c.Key) == nil && isAnswer(&c) {
			keys[c.Key] = true
		}
	}
	return keys
}

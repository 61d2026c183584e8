package method

import (
	"context"
	"errors"
	"fmt"

	"catchword/core/eval"
	"catchword/core/phrase"
	"catchword/core/read"
)

// ErrNoModel follows the name of a method that Learn cannot retrain.
var ErrNoModel = errors.New("has no model of its own to retrain")

// ErrTooLittle means that the examples hold too little to learn from.
var ErrTooLittle = errors.New("there is too little to learn from")

// Example is a document with the keyphrases that people gave it.
type Example struct {
	// Doc has its Lang set, if that is known.
	Doc        *read.Document
	Keyphrases []string
	// Stems are the keyphrases as eval.Key makes them, from a corpus that has no
	// other form or a better one.
	Stems []string
}

// ExampleOf returns what a corpus's record teaches.
func ExampleOf(record *read.Record) Example { return ExampleOfDocument(record.Document(), record) }

// ExampleOfDocument is ExampleOf for a record whose document has been made already.
func ExampleOfDocument(doc *read.Document, record *read.Record) Example {
	example := Example{doc, record.Keyphrases, record.Stems}
	if record.Stemmed {
		example.Stems = record.Keyphrases
	}
	return example
}

// Answers returns a test of whether a candidate of the example's analysis is one of its keyphrases.
func (e *Example) Answers(a *phrase.Analysis) func(*phrase.Candidate) bool {
	keys, stems := make(map[uint64]bool), make(map[string]bool)
	for _, text := range e.Keyphrases {
		keys[phrase.Key(a.Vocabulary.Words(text))] = true
	}
	for _, text := range e.Stems {
		stems[text] = true
	}
	return func(c *phrase.Candidate) bool {
		return keys[c.Key] || c.AcronymKey != 0 && keys[c.AcronymKey] ||
			len(stems) > 0 && stems[eval.Key(a.Vocabulary.Language.Code, a.Show(c, false))]
	}
}

// Learn retrains a method, and returns a model for Surroundings.Retrained or
// ModelFile. On one machine's CPU, the same examples always give the same model.
func Learn(ctx context.Context, name string, examples []Example, around *Surroundings) ([]byte, error) {
	method, err := lookUp(name)
	switch {
	case err != nil:
		return nil, err
	case method.learn == nil:
		return nil, fmt.Errorf("%s %w", name, ErrNoModel)
	case len(examples) == 0:
		return nil, ErrTooLittle
	}
	return method.learn(ctx, examples, orNothing(around))
}

// Importance is how much a model leans on one feature. A model's add up to 1.
type Importance struct {
	Feature string
	Share   float64
}

// Explainer is a ranker that can say which features it leans on.
type Explainer interface {
	Importances() []Importance
}

// Importances returns those of a method, in any order, or none if it has no features.
func Importances(name string, around *Surroundings) ([]Importance, error) {
	method, err := lookUp(name)
	if err != nil {
		return nil, err
	}
	ranker, err := method.start(nil, around)
	if explainer, ok := ranker.(Explainer); ok && err == nil {
		return explainer.Importances(), nil
	}
	return nil, err
}

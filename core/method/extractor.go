package method

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/nn"
	"catchword/core/phrase"
	"catchword/core/read"
)

// DefaultTop is the length of a list unless another is asked for.
const DefaultTop = 10

// Request says what is wanted of a document. Every field has a default.
type Request struct {
	// Method is a name from All, or the path of a model file or of a pipeline's settings.
	Method string
	Style  Style
	// Top is the most phrases to return.
	Top int
	// Lang is an ISO 639-1 code. If it is empty, the document's own is used, or
	// else the language is detected.
	Lang string
	// Surroundings may be nil.
	Surroundings *Surroundings
}

// Result is what was found in a document.
type Result struct {
	Lang string
	// Keyphrases are in order from the best.
	Keyphrases []Keyphrase
}

// Keyphrase is a suggestion.
type Keyphrase struct {
	Phrase string
	// URI is set if the phrase is a vocabulary's concept.
	URI string
	// Score is the probability that a person would choose it or, from a method
	// that has no probabilities, its weight as a share of the best phrase's.
	Score float64
	// Selected marks the phrases that the method would stand by.
	Selected bool
	// Spans is empty for a phrase that is not in the text.
	Spans []phrase.Span
	Why   feature.Reasons
}

// Extractor runs the pipeline on one document at a time. It keeps what it has
// worked out about words, so give each goroutine one and reuse it.
type Extractor struct {
	analyzer *phrase.Analyzer
	encoder  nn.Encoder
	rankers  map[string]*opened
}

type opened struct {
	Ranker
	info   Info
	around *Surroundings
}

// NewExtractor returns an extractor that runs on the CPU. Each bundled model is
// loaded when it is first needed.
func NewExtractor() *Extractor { return NewExtractorOn(nil) }

// NewExtractorOn returns an extractor that runs the deep model with an encoder
// from NewDevice, which many extractors may share.
func NewExtractorOn(encoder nn.Encoder) *Extractor {
	return &Extractor{analyzer: phrase.NewAnalyzer(lang.Bundled()), encoder: encoder, rankers: make(map[string]*opened)}
}

// Extract returns the document's keyphrases. They depend on nothing but the
// document and the request.
func (e *Extractor) Extract(ctx context.Context, doc *read.Document, req Request) (Result, error) {
	a, err := e.Analyse(ctx, doc, req.Lang)
	if err != nil {
		return Result{}, err
	}
	return e.List(ctx, a, req)
}

// Analyse is the first half of Extract, with the code as in Request.Lang. The
// analysis is valid until the next document.
func (e *Extractor) Analyse(ctx context.Context, doc *read.Document, code string) (*phrase.Analysis, error) {
	if code = cmp.Or(code, doc.Lang); code == "" {
		code = phrase.Language(lang.Bundled(), doc)
	}
	return e.analyzer.Analyse(ctx, doc, code)
}

// List is the second half of Extract. Many requests may share one analysis.
func (e *Extractor) List(ctx context.Context, a *phrase.Analysis, req Request) (Result, error) {
	style := cmp.Or(req.Style, Author)
	if !slices.Contains(Styles(), style) {
		return Result{}, fmt.Errorf("there is no style %q; the styles are %v", style, Styles())
	}
	ranker, err := e.ranker(cmp.Or(req.Method, Default), req.Surroundings)
	if err != nil {
		return Result{}, err
	}
	if err := ranker.info.admit(a); err != nil {
		return Result{}, err
	}
	ranking, err := ranker.Rank(ctx, a, style)
	if err != nil {
		return Result{}, err
	}
	result, top := Result{Lang: a.Vocabulary.Language.Code}, cmp.Or(req.Top, DefaultTop)
	if ranking.Scale == Calibrated {
		result.Keyphrases = Choose(a, ranking, top)
	} else {
		result.Keyphrases = listInOrder(a, ranking, style, top)
	}
	locateOutsiders(a, result.Keyphrases)
	return result, nil
}

func (e *Extractor) ranker(name string, around *Surroundings) (*opened, error) {
	if known := e.rankers[name]; known != nil && (known.around == around || IsProduct(name)) {
		return known, nil
	}
	method, err := lookUp(name)
	if err != nil {
		return nil, err
	}
	ranker, err := method.start(e.encoder, around)
	if err != nil {
		return nil, err
	}
	e.rankers[name] = &opened{ranker, method.Info, around}
	return e.rankers[name], nil
}

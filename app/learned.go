package app

import (
	"cmp"
	"context"

	"catchword/core/adapt"
	"catchword/core/method"
	"catchword/core/read"
	"catchword/library"
)

// learned extracts with a library's retrained model, whenever it has one.
type learned struct {
	Extractor
	library *library.Library
	// staged is for when there is a model, which needs the analysis too.
	staged *method.Extractor
}

func (c crew) learningFrom(l *library.Library) crew {
	plain := c.newExtractor
	c.newExtractor = func() Extractor { return learned{plain(), l, method.NewExtractorOn(c.encoder)} }
	return c
}

func (x learned) Extract(ctx context.Context, doc *read.Document, req method.Request) (method.Result, error) {
	// It is asked for each document, since a long job may see it change.
	model, err := x.library.Model()
	if err != nil {
		return method.Result{}, err
	}
	if model == nil {
		return x.Extractor.Extract(ctx, doc, req)
	}
	a, err := x.staged.Analyse(ctx, doc, req.Lang)
	if err != nil {
		return method.Result{}, err
	}
	top := cmp.Or(req.Top, method.DefaultTop)
	req.Top = adapt.Offers
	result, err := x.staged.List(ctx, a, req)
	if err == nil {
		result.Keyphrases, err = model.Suggest(ctx, a, result.Keyphrases, top)
	}
	return result, err
}

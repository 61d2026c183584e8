package app

import (
	"cmp"
	"context"
	"slices"

	"catchword/core/adapt"
	"catchword/core/method"
	"catchword/core/phrase"
	"catchword/core/read"
	"catchword/library"
)

// tailored extracts with a library's retrained model and vocabularies, whenever it has any.
type tailored struct {
	Extractor
	library *library.Library
	// control is nil for suggestions that are stored. Those follow the library's, and
	// keep enough phrases and enough concepts for either to fill a list.
	control *library.Control
	// staged gives the analysis too.
	staged  *method.Extractor
	indexer *adapt.Indexer
}

func (c crew) tailoredTo(l *library.Library, control *library.Control) crew {
	plain := c.newExtractor
	c.newExtractor = func() Extractor {
		staged := method.NewExtractorOn(c.encoder)
		return tailored{plain(), l, control, staged, adapt.NewIndexer(staged)}
	}
	return c
}

type gistKey struct{}

// withGist has an extraction start from a stored gist, and complete it.
func withGist(ctx context.Context, gist *adapt.Gist) context.Context {
	return context.WithValue(ctx, gistKey{}, gist)
}

func (x tailored) Extract(ctx context.Context, doc *read.Document, req method.Request) (method.Result, error) {
	// They are asked for each document, since a long job may see them change.
	terms, err := termsOf(x.library, *cmp.Or(x.control, new(x.library.Policy().Control)))
	if err != nil {
		return method.Result{}, err
	}
	choice, err := terms.choice()
	if err != nil {
		return method.Result{}, err
	}
	// A published method stays as published, unless concepts are all that is wanted.
	if choice.Model == nil && terms.Empty() || !method.IsProduct(req.Method) && !terms.only() {
		return x.Extractor.Extract(ctx, doc, req)
	}
	a, err := x.staged.Analyse(ctx, doc, req.Lang)
	if err != nil {
		return method.Result{}, err
	}
	gist, stored := ctx.Value(gistKey{}).(*adapt.Gist)
	if !stored {
		gist = &adapt.Gist{}
	}
	if choice.Model != nil || choice.NeedsParts() {
		err = x.indexer.Complete(ctx, gist, a, choice.NeedsParts())
	}
	result, top := method.Result{Lang: a.Vocabulary.Language.Code}, cmp.Or(req.Top, method.DefaultTop)
	if err == nil && (!terms.only() || x.control == nil) {
		result.Keyphrases, err = x.phrases(ctx, a, req, choice.Model, *gist)
	}
	if err == nil && !terms.Empty() {
		result.Keyphrases, err = x.indexer.Suggest(ctx, choice, a, *gist, result.Keyphrases)
	}
	result.Keyphrases = x.cut(result.Keyphrases, top)
	return result, err
}

func (x tailored) phrases(ctx context.Context, a *phrase.Analysis, req method.Request, model *adapt.Model, gist adapt.Gist) ([]method.Keyphrase, error) {
	top := max(req.Top, adapt.Offers)
	if req.Top = top; model != nil {
		req.Top = adapt.Offers
	}
	result, err := x.staged.List(ctx, a, req)
	if err != nil || model == nil || !method.IsProduct(req.Method) {
		return result.Keyphrases, err
	}
	return model.Suggest(a, gist.Whole, result.Keyphrases, top), nil
}

func (x tailored) cut(list []method.Keyphrase, top int) []method.Keyphrase {
	rank, ofKind := 0, map[bool]int{}
	return slices.DeleteFunc(list, func(k method.Keyphrase) bool {
		rank++
		ofKind[k.URI != ""]++
		return rank > top && (x.control != nil || ofKind[k.URI != ""] > shownPhrases)
	})
}

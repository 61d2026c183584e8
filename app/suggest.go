package app

import (
	"context"

	"catchword/core/method"
	"catchword/core/phrase"
	"catchword/core/read"
	"catchword/library"
)

// Suggester is an Engine, or a Desk, which adds what its library has learned and decided.
type Suggester interface {
	engine() *Engine
	// showingCrew makes suggestions that are shown and not stored.
	showingCrew(ctx context.Context, methodName string, pieces func() int) (crew, error)
}

func (e *Engine) engine() *Engine { return e }
func (d *Desk) engine() *Engine   { return d.Engine }

func (e *Engine) showingCrew(ctx context.Context, methodName string, pieces func() int) (crew, error) {
	return e.crewFor(ctx, methodName, pieces)
}

// crewFor is where every suggestion for a library is made.
func (d *Desk) crewFor(ctx context.Context, methodName string, pieces func() int) (crew, error) {
	c, err := d.Engine.crewFor(ctx, methodName, pieces)
	return c.tailoredTo(d.Library, nil).within(d.surroundings()), err
}

func (d *Desk) showingCrew(ctx context.Context, methodName string, pieces func() int) (crew, error) {
	return controlled{d, d.Library.Policy().Control}.showingCrew(ctx, methodName, pieces)
}

// controlled suggests as a library would under another control.
type controlled struct {
	*Desk
	control library.Control
}

// Controlled returns a suggester that steers by a control of its own. It fails if that leaves no vocabulary to use.
func (d *Desk) Controlled(control library.Control) (Suggester, error) {
	infos, err := d.Vocabularies()
	if err == nil && control.Vocabulary != "" {
		_, err = d.Library.VocabularyNamed(control.Vocabulary)
	} else if err == nil && len(infos) == 0 {
		err = library.ErrNoVocabulary
	}
	return controlled{d, control}, err
}

func (d controlled) showingCrew(ctx context.Context, methodName string, pieces func() int) (crew, error) {
	l, err := d.lens()
	if err != nil {
		return crew{}, err
	}
	c, err := d.Engine.crewFor(ctx, methodName, pieces)
	if infos, _ := d.Vocabularies(); len(infos) > 0 { // An error comes again with each document.
		c.chunk = 1
	}
	c = c.tailoredTo(d.Library, &d.control).within(d.surroundings())
	if plain := c.newExtractor; !l.clear() {
		c.newExtractor = func() Extractor { return throughLens{plain(), l} }
	}
	return c, err
}

type throughLens struct {
	Extractor
	lens *lens
}

func (x throughLens) Extract(ctx context.Context, doc *read.Document, req method.Request) (method.Result, error) {
	wanted := req.Top
	req.Top = max(req.Top, req.Top+method.ShortlistSize) // The sum may overflow.
	result, err := x.Extractor.Extract(ctx, doc, req)
	result.Keyphrases = sift(x.lens, &library.Entry{Lang: result.Lang}, result.Keyphrases, wanted,
		func(k *method.Keyphrase) (*string, string) { return &k.Phrase, k.URI },
		func(into *method.Keyphrase, other method.Keyphrase) {
			into.Spans = joinSpans(into.Spans, other.Spans, func(s phrase.Span) (int, int) { return s.Start, s.End })
		})
	return result, err
}

func suggestionsOf(result method.Result) []library.Suggestion {
	suggestions := make([]library.Suggestion, len(result.Keyphrases))
	for i, k := range result.Keyphrases {
		suggestions[i] = library.Suggestion{Phrase: k.Phrase, URI: k.URI, Score: float32(k.Score), Selected: k.Selected, Spans: spansOf(k.Spans), Why: k.Why}
	}
	return suggestions
}

func spansOf(spans []phrase.Span) [][2]int {
	pairs := make([][2]int, len(spans))
	for i, span := range spans {
		pairs[i] = [2]int{span.Start, span.End}
	}
	return pairs
}

//go:build !headless

package gui

import (
	"context"
	"slices"
	"testing"

	"catchword/app"
	"catchword/core/method"
	"catchword/core/phrase"
	"catchword/core/read"
	"catchword/widgets"
)

// inventor suggests a text's first word, and a phrase that it lacks.
type inventor struct{}

func (inventor) Extract(context.Context, *read.Document, method.Request) (method.Result, error) {
	return method.Result{Lang: "en", Keyphrases: []method.Keyphrase{
		{Phrase: "Sourdough", Score: 0.9, Spans: []phrase.Span{{Start: 0, End: 9}}},
		{Phrase: "fermentation", Score: 0.8},
	}}, nil
}

func launchInventor(t *testing.T, path string) *user {
	engine := quickEngine()
	engine.NewExtractor = func() app.Extractor { return inventor{} }
	return launch(t, engine, t.TempDir(), path)
}

func TestASuggestionThatTheTextLacksIsMarked(t *testing.T) {
	path := write(t, "bread.txt", bread)
	u := launchInventor(t, path)
	u.sees("90% · 1×", "80% · not in the text")
	u.types("tferm")
	u.until("a marked completion", func() bool { return slices.Contains(u.texts(), "not in the text") })
	u.presses("Escape")
	u.types("tmy own\n")
	u.until("the user's phrase, unmarked", func() bool { return slices.Contains(u.texts(), "yours") })

	u.clicks("Manuscript")
	u.drops(path)
	u.sees("not in your library", "90% · 1×", "80% · not in the text")
	u.presses("Down")
	u.types("n")
	u.sees("The phrase is not in the text.")

	present, absent := newFacetRow(), newFacetRow()
	showCompared(app.ComparedPhrase{Spans: make([]phrase.Span, 1), Methods: 2}, 3, present)
	showCompared(app.ComparedPhrase{Methods: 2}, 3, absent)
	u.expects([]string{present.count.Text(), absent.count.Text()}, "2/3", "not in the text · 2/3")
}

func TestAPhraseThatTheTextLacksTurnsNoPage(t *testing.T) {
	u := launchInventor(t, write(t, "book.pdf", pdfOf("Sourdough", 5)))
	u.clicks("Pages")
	u.sees("page 1 of 5")
	u.review.views.pager.GoTo(3)
	u.presses("Down")
	u.types("n")
	u.sees("The phrase is not in the text.", "page 4 of 5")
}

func TestAPreviewMarksWhatTheTextLacks(t *testing.T) {
	u := launchInventor(t, write(t, "bread.txt", bread))
	u.sees("80% · not in the text")
	u.askAccepting("Accept", widgets.NewLabel("", faint), false).propose(0, bulk(app.Bulk{MinScore: 0.5}))
	u.sees("Sourdough · fermentation (not in the text)")
}

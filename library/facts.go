package library

import "cmp"

// doubtDepth is how many of the best suggestions a document's doubt looks at.
const doubtDepth = 5

// Facts are what the user can correct about a document.
type Facts struct {
	Title string `cbor:"1,keyasint,omitempty"`
	Lang  string `cbor:"2,keyasint,omitempty"`
	Style string `cbor:"3,keyasint,omitempty"`
	Year  int    `cbor:"4,keyasint,omitempty"`
}

// Over fills the empty fields from other facts.
func (f Facts) Over(base Facts) Facts {
	return Facts{cmp.Or(f.Title, base.Title), cmp.Or(f.Lang, base.Lang), cmp.Or(f.Style, base.Style), cmp.Or(f.Year, base.Year)}
}

// Uncorrected returns the facts as the last import found them.
func (e *Entry) Uncorrected() Facts {
	if e.Corrections == (Facts{}) {
		return Facts{e.Title, e.Lang, e.Style, e.Year}
	}
	return e.AsRead
}

// Correct replaces the user's corrections. An empty field goes back to what was
// read. Another language or style asks for new suggestions.
func (e *Entry) Correct(corrections Facts) {
	corrections.Title = Tidy(corrections.Title)
	language, style := e.Lang, e.Style
	e.setFacts(e.Uncorrected(), corrections)
	if e.Lang != language || e.Style != style {
		e.Request(e.FinalMethod(), true)
	}
}

func (e *Entry) setFacts(asRead, corrections Facts) {
	e.Corrections, e.AsRead = corrections, Facts{}
	if corrections != (Facts{}) {
		e.AsRead = asRead
	}
	facts := corrections.Over(asRead)
	e.Title, e.Lang, e.Style, e.Year = facts.Title, facts.Lang, facts.Style, facts.Year
}

// Request leaves a method pending, and voids any run that has begun. An urgent
// request is the user's own: it goes first, and holds for a reviewed document too.
func (e *Entry) Request(method string, urgent bool) {
	if e.Content != 0 {
		e.Pending, e.Urgent = method, e.Urgent || urgent
		e.Requests++
	}
}

// doubt is the share of the best suggestions that a person is expected to pass
// over. A suggestion that is lacking counts as passed over.
func doubt(suggestions []Suggestion) float32 {
	var expected float32
	for _, s := range suggestions[:min(len(suggestions), doubtDepth)] {
		expected += min(max(s.Score, 0), 1)
	}
	return 1 - expected/doubtDepth
}

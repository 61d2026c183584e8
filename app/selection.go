package app

import (
	"cmp"

	"catchword/library"
)

// Tagging is what to decide on one document. The phrases need not have been suggested.
type Tagging struct {
	// Withdraw takes back the decisions on some phrases.
	Accept, Reject, Withdraw []string
	// Reviewed, if set, marks the document as reviewed or returns it to the inbox.
	Reviewed *bool
}

// Tag accepts and rejects phrases of a document, and returns the result.
func (d *Desk) Tag(id library.ID, accept, reject []string) (library.Document, error) {
	return d.Decide(id, Tagging{Accept: accept, Reject: reject})
}

// Decide makes some decisions on a document as one step, and returns the result.
func (d *Desk) Decide(id library.ID, t Tagging) (library.Document, error) {
	if len(t.Accept)+len(t.Reject)+len(t.Withdraw) == 0 && t.Reviewed == nil {
		return d.Get(id)
	}
	terms, err := d.Terms()
	if err == nil {
		_, err = d.perform(Step{Kind: StepEdit}, []library.ID{id}, func(doc *library.Document) {
			terms.decideAll(doc, t.Withdraw, library.Suggested)
			terms.decideAll(doc, t.Reject, library.Rejected)
			terms.decideAll(doc, t.Accept, library.Accepted)
			doc.Reviewed = *cmp.Or(t.Reviewed, &doc.Reviewed)
		}, nil)
	}
	if err != nil {
		return library.Document{}, err
	}
	return d.Get(id)
}

// TagAll gives a phrase a state in many documents. Suggested withdraws the decision on it.
func (d *Desk) TagAll(ids []library.ID, phrase string, state library.State) (Step, error) {
	terms, err := d.Terms()
	if err != nil {
		return Step{}, err
	}
	return d.perform(Step{Kind: StepTag, Phrase: library.Tidy(phrase)}, ids, func(doc *library.Document) { terms.Decide(doc, phrase, state) }, nil)
}

// MarkReviewed marks documents as reviewed, or returns them to the inbox.
func (d *Desk) MarkReviewed(ids []library.ID, reviewed bool) (Step, error) {
	return d.perform(Step{Kind: StepReview}, ids, func(doc *library.Document) { doc.Reviewed = reviewed }, nil)
}

// CorrectAll corrects the facts that are not empty. Refine then suggests anew
// for the documents whose language or style has changed.
func (d *Desk) CorrectAll(ids []library.ID, facts library.Facts) (Step, error) {
	return d.perform(Step{Kind: StepCorrect}, ids, func(doc *library.Document) { doc.Correct(facts.Over(doc.Corrections)) }, nil)
}

// Uncorrect gives documents the facts that were read in them again.
func (d *Desk) Uncorrect(ids []library.ID) (Step, error) {
	return d.perform(Step{Kind: StepCorrect}, ids, func(doc *library.Document) { doc.Correct(library.Facts{}) }, nil)
}

// ExtractAgain has the next Refine suggest anew for some documents, reviewed or
// not. Their decisions and corrections stay.
func (d *Desk) ExtractAgain(ids []library.ID) error { return d.ExtractWith(ids, "") }

// ExtractWith is ExtractAgain with a named method.
func (d *Desk) ExtractWith(ids []library.ID, name string) error {
	return d.Library.Revise(ids, func(doc *library.Document) bool {
		doc.Request(cmp.Or(name, doc.Pending, d.Engine.DefaultMethod), true)
		return true
	}, nil)
}

// Remove deletes documents with their decisions, for good. Their files stay.
func (d *Desk) Remove(ids []library.ID) error {
	if err := d.Library.Remove(ids); err != nil {
		return err
	}
	d.history.forget(ids)
	return d.deleteUnusedSamples()
}

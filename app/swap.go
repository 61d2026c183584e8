package app

import "catchword/library"

// Swap rewords a tag as Reword does, but links the wording, which may be a
// concept's label or URI. It returns the phrase that the document then has.
func (t *Terms) Swap(doc *library.Document, tag library.Tag, wording string) string {
	linked := t.Link(library.Decision{Phrase: wording, State: library.Accepted}, doc.Lang)
	if linked.URI == "" {
		Reword(doc, tag, linked.Phrase)
		return linked.Phrase
	}
	old := library.Decision{Phrase: tag.Phrase, URI: tag.URI, State: library.Rejected}
	if tag.State == library.Added {
		old.State = library.Suggested
	}
	doc.Decide(doc.Offers, old)
	doc.Decide(doc.Offers, linked)
	doc.KeepPlace(tag.Phrase, linked.Phrase)
	return linked.Phrase
}

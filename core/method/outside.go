package method

import (
	"catchword/core/lang"
	"catchword/core/phrase"
)

// saysEnough reports whether a text has the few sentences that it takes to tell what else it is about.
func saysEnough(a *phrase.Analysis) bool {
	const leastTokens = 30
	return len(a.Tokens) >= leastTokens
}

// entryOf returns the entry of a phrase from outside the document, given its words. It may be a candidate too.
func entryOf(a *phrase.Analysis, text string, words []lang.Token) Entry {
	if c := a.Find(phrase.Key(words)); c != nil {
		return Entry{Candidate: c, Bag: a.Bag(c)}
	}
	return Entry{Candidate: &phrase.Candidate{Key: phrase.Key(words)}, Bag: phrase.BagOf(words), Outside: text}
}

// keyphrase spells an entry out.
func (e *Entry) keyphrase(a *phrase.Analysis) Keyphrase {
	if e.Outside != "" {
		return Keyphrase{Phrase: e.Outside, Why: e.Why}
	}
	return Keyphrase{Phrase: a.Show(e.Candidate, e.AsAcronym), Spans: a.Spans(e.Candidate), Why: e.Why}
}

// locateOutsiders gives spans to the phrases that are in the text without being candidates, as those of its references are.
func locateOutsiders(a *phrase.Analysis, list []Keyphrase) {
	var sought []*Keyphrase
	var texts []string
	for i := range list {
		if len(list[i].Spans) == 0 {
			sought, texts = append(sought, &list[i]), append(texts, list[i].Phrase)
		}
	}
	for i, spans := range a.Locate(texts) {
		sought[i].Spans = spans
	}
}

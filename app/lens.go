package app

import (
	"slices"
	"sync"

	"catchword/library"
)

// A document stores more suggestions than it shows, so that hiding some leaves a full list.
const shownPhrases, storedPhrases = 15, 30

// lens shows suggestions as a library's policy has them: under their aliases,
// without the blocked, and perhaps only if they are the user's tags or concepts. Stored
// suggestions stay as they were made, so a change of policy is instant and can be undone.
type lens struct {
	policy  library.Policy
	resolve func(string) string
	// mine is set with OnlyMyTags.
	mine    *tagTable
	library *library.Library

	mu sync.Mutex
	// languages has the policy's phrases with their variants, for each language met.
	languages map[string]*phraseRules
}

type phraseRules struct{ blocked, aliases phraseMap }

// phraseMap finds a phrase by its spelling, or else by a variant.
type phraseMap struct {
	code              string
	spelled, variants map[string]string
}

func newPhraseMap(code string) phraseMap {
	return phraseMap{code, map[string]string{}, map[string]string{}}
}

func (m phraseMap) set(phrase, value string) {
	m.spelled[library.Fold(phrase)], m.variants[library.VariantKey(m.code, phrase)] = value, value
}

func (m phraseMap) get(phrase string) (value string, ok bool) {
	if len(m.spelled) == 0 {
		return "", false
	}
	if value, ok = m.spelled[library.Fold(phrase)]; !ok {
		value, ok = m.variants[library.VariantKey(m.code, phrase)]
	}
	return value, ok
}

func newLens(policy library.Policy, mine *tagTable, l *library.Library) *lens {
	return &lens{policy: policy, resolve: policy.Resolver(), mine: mine, library: l, languages: map[string]*phraseRules{}}
}

// clear reports whether the lens changes nothing.
func (l *lens) clear() bool {
	return !l.policy.OnlyMyTags && len(l.policy.Aliases)+len(l.policy.Blocked) == 0
}

func (l *lens) rules(code string) *phraseRules {
	l.mu.Lock()
	defer l.mu.Unlock()
	rules := l.languages[code]
	if rules == nil {
		rules = &phraseRules{newPhraseMap(code), newPhraseMap(code)}
		for _, phrase := range l.policy.Blocked {
			rules.blocked.set(phrase, phrase)
		}
		for _, alias := range l.policy.Aliases {
			rules.aliases.set(alias.From, l.resolve(alias.To))
		}
		l.languages[code] = rules
	}
	return rules
}

// allow returns a phrase under its alias, unless either is blocked.
func (l *lens) allow(code, phrase string) (string, bool) {
	rules := l.rules(code)
	_, blocked := rules.blocked.get(phrase)
	if alias, ok := rules.aliases.get(phrase); ok && !blocked {
		phrase = alias
		_, blocked = rules.blocked.get(alias)
	}
	return phrase, !blocked
}

// show returns the wording in which a suggestion is shown, if it is. A concept keeps its label.
func (l *lens) show(code, phrase, uri string) (string, bool) {
	wording, ok := l.allow(code, phrase)
	if ok && l.policy.OnlyMyTags {
		wording, ok = l.mine.find(code, wording)
	}
	if uri != "" {
		return phrase, ok
	}
	return wording, ok
}

// terms returns nil if the control hides nothing, and so spares most uses the opening of vocabularies.
func (l *lens) terms() *Terms {
	if l.policy.Control.Equal(library.Control{}) {
		return nil
	}
	terms, _ := termsOf(l.library, l.policy.Control) // Damage hides nothing here, and is reported by what suggests.
	return terms
}

// sift keeps the items that are shown, best first and at most limit. Of two that
// an alias makes one, the later is merged into the earlier. One that the user has
// decided on in this document always stays as it is.
func sift[T any](l *lens, e *library.Entry, items []T, limit int, phrase func(*T) (wording *string, uri string), merge func(into *T, other T)) []T {
	if l.clear() && len(items) <= limit {
		return items
	}
	var shown []T
	places, decided := map[string]int{}, e.Decided()
	for _, item := range items {
		wording, uri := phrase(&item)
		// Asking whether a phrase is decided is dear, and matters only if it would not be shown as it is.
		as, ok := l.show(e.Lang, *wording, uri)
		if full := len(shown) >= limit; (!ok || full || as != *wording) && !decided(*wording) {
			if !ok || full && (as == *wording || !decided(as)) {
				continue
			}
			*wording = as
		}
		key := library.Fold(*wording)
		if len(l.policy.Aliases) > 0 {
			key = library.VariantKey(e.Lang, *wording)
		}
		if i, repeated := places[key+uri]; repeated {
			merge(&shown[i], item)
		} else {
			places[key+uri], shown = len(shown), append(shown, item)
		}
	}
	return shown
}

func (l *lens) phrases(e *library.Entry, phrases []string) []string {
	return sift(l, e, phrases, len(phrases), func(p *string) (*string, string) { return p, "" }, func(*string, string) {})
}

// preview returns those of an entry's best suggestions that are shown. It has only their labels to go by.
func (l *lens) preview(e *library.Entry) []string {
	phrases := l.phrases(e, e.Preview)
	if terms := l.terms(); terms != nil && terms.only() {
		return slices.DeleteFunc(slices.Clone(phrases), func(phrase string) bool {
			return !terms.shows(terms.Link(library.Decision{Phrase: phrase}, e.Lang).URI)
		})
	}
	return phrases
}

// apply leaves a document with the offers that are shown.
func (l *lens) apply(doc *library.Document) {
	doc.Offers.Printed = l.phrases(&doc.Entry, doc.Offers.Printed)
	if terms := l.terms(); terms != nil {
		decided := doc.Decided()
		doc.Offers.Suggestions = slices.DeleteFunc(doc.Offers.Suggestions, func(s library.Suggestion) bool { return !terms.shows(s.URI) && !decided(s.Phrase) })
	}
	doc.Offers.Suggestions = sift(l, &doc.Entry, doc.Offers.Suggestions, shownPhrases,
		func(s *library.Suggestion) (*string, string) { return &s.Phrase, s.URI },
		func(into *library.Suggestion, other library.Suggestion) {
			into.Spans = joinSpans(into.Spans, other.Spans, func(s [2]int) (int, int) { return s[0], s[1] })
		})
	if len(doc.Offers.Printed) > 0 {
		terms, _ := termsOf(l.library, l.policy.Control) // Damage is reported by what suggests.
		terms.linkPrinted(doc)
	}
}

// joinSpans merges two lists of occurrences. Of two that overlap, the first stays.
func joinSpans[S any](a, b []S, bounds func(S) (start, end int)) (joined []S) {
	all := slices.Concat(a, b)
	slices.SortStableFunc(all, func(x, y S) int {
		first, _ := bounds(x)
		second, _ := bounds(y)
		return first - second
	})
	reached := 0
	for _, span := range all {
		if start, end := bounds(span); start >= reached {
			joined, reached = append(joined, span), end
		}
	}
	return joined
}

// lens returns the lens of the present policy.
func (d *Desk) lens() (*lens, error) { return d.Shelf().lens() }

// Get returns a document without its text, and with the offers that are shown.
func (d *Desk) Get(id library.ID) (library.Document, error) { return d.shown(d.Library.Get(id)) }

// GetWithText is like Get, with the text.
func (d *Desk) GetWithText(id library.ID) (library.Document, error) {
	return d.shown(d.Library.GetWithText(id))
}

func (d *Desk) shown(doc library.Document, err error) (library.Document, error) {
	if err != nil {
		return doc, err
	}
	l, err := d.lens()
	if err == nil {
		l.apply(&doc)
	}
	return doc, err
}

package app

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"catchword/core/method"
	"catchword/core/phrase"
	"catchword/core/read"
	"catchword/library"
)

// defaultKeywords is what most journals ask for.
const defaultKeywords = 6

// Draft is an author's text, or else the path of its file. The other fields have defaults.
type Draft struct {
	Text, Path, Password string
	Lang, Method         string
	Style                method.Style
	// Control, if set, takes the place of the library's.
	Control *library.Control
}

// Keyword is a phrase for a manuscript's keyword list.
type Keyword struct {
	library.Suggestion
	// Pinned keywords stay, whatever the count and the text become.
	Pinned bool
	// InTitle ones repeat the title, which many journals ask authors not to do.
	InTitle bool
}

// Manuscript is a text and the keywords that its author is choosing. It lives
// only in memory, and is for one goroutine.
type Manuscript struct {
	Text *read.Document
	Lang string
	// Terms are the vocabularies as the draft's control has them.
	Terms *Terms

	ranked, chosen []Keyword
	// passed are the phrases that were swapped out, the earliest first.
	passed []string
	count  int
}

// ReadManuscript suggests keywords as the library would, and stores nothing.
func (d *Desk) ReadManuscript(ctx context.Context, draft Draft) (m *Manuscript, err error) {
	defer contain(&err)
	in := input{path: draft.Path, file: d.Engine.Abs(draft.Path)}
	if draft.Path == "" {
		in = input{path: StandardInput, stream: strings.NewReader(draft.Text)}
	}
	text, err := d.Engine.read(ctx, in, draft.Password)
	if err != nil {
		return nil, err
	}
	req := method.Request{Method: cmp.Or(draft.Method, d.Engine.DefaultMethod), Style: draft.Style, Top: storedPhrases, Lang: draft.Lang}
	terms, err := termsOf(d.Library, *cmp.Or(draft.Control, new(d.Library.Policy().Control)))
	if err != nil {
		return nil, err
	}
	c, err := controlled{d, terms.control}.showingCrew(ctx, req.Method, func() int { return 0 })
	if err != nil {
		return nil, err
	}
	result, err := c.newExtractor().Extract(ctx, text, req)
	if err != nil {
		return nil, err
	}
	m = &Manuscript{Text: text, Lang: result.Lang, Terms: terms}
	for _, s := range suggestionsOf(result) {
		m.ranked = append(m.ranked, Keyword{Suggestion: s, InTitle: m.inTitle(s)})
	}
	m.SetCount(defaultKeywords)
	return m, nil
}

// inTitle also knows an acronym by its occurrences.
func (m *Manuscript) inTitle(s library.Suggestion) bool {
	for _, section := range m.Text.Sections {
		if section.Kind == read.Title && len(s.Spans) > 0 && section.Start <= s.Spans[0][0] && s.Spans[0][1] <= section.End {
			return true
		}
	}
	return len(phrase.Locate(&read.Document{Text: m.Text.Title}, m.Lang, []string{s.Phrase})[0]) > 0
}

// Keywords returns the list. It is shorter than Count if the text offers too few.
func (m *Manuscript) Keywords() []Keyword { return slices.Clone(m.chosen) }

// Alternatives returns the suggestions that are not in the list: the best
// first, and last those that were swapped out.
func (m *Manuscript) Alternatives() []Keyword {
	rest := slices.DeleteFunc(slices.Clone(m.ranked), func(k Keyword) bool { return m.find(m.chosen, k.Phrase) >= 0 })
	slices.SortStableFunc(rest, func(a, b Keyword) int { return slices.Index(m.passed, a.Phrase) - slices.Index(m.passed, b.Phrase) })
	return rest
}

// Count is the number of keywords wanted.
func (m *Manuscript) Count() int { return m.count }

// SetCount sets the number of keywords, but never below one or the number that are pinned.
func (m *Manuscript) SetCount(n int) {
	m.count = max(n, 1)
	for i := len(m.chosen) - 1; i >= 0 && len(m.chosen) > m.count; i-- {
		if !m.chosen[i].Pinned {
			m.chosen = slices.Delete(m.chosen, i, i+1)
		}
	}
	m.count = max(m.count, len(m.chosen))
	rest := m.Alternatives()
	m.chosen = append(m.chosen, rest[:min(len(rest), m.count-len(m.chosen))]...)
}

// Pin pins a keyword or frees it. Pinning any other phrase adds it.
func (m *Manuscript) Pin(phrase string, pinned bool) {
	if i := m.find(m.chosen, phrase); i >= 0 {
		m.chosen[i].Pinned = pinned
	} else if pinned {
		m.Add(phrase)
	}
}

// Add pins a phrase, in the author's spelling unless it is a concept's label. If the list is full, the last
// keyword that is not pinned makes room, or else the count grows.
func (m *Manuscript) Add(phrase string) {
	phrase = m.link(phrase).Phrase
	if i := m.find(m.chosen, phrase); i >= 0 {
		m.chosen[i] = m.pinned(phrase)
	} else if library.Tidy(phrase) != "" {
		m.chosen = append(m.chosen, m.pinned(phrase))
		m.SetCount(m.count)
	}
}

// Swap puts the next best suggestion in a keyword's place, unless that is pinned.
func (m *Manuscript) Swap(phrase string) {
	if i, rest := m.find(m.chosen, phrase), m.Alternatives(); i >= 0 && len(rest) > 0 && !m.chosen[i].Pinned {
		m.pass(m.chosen[i].Phrase)
		m.chosen[i] = rest[0]
	}
}

// Replace pins a phrase of the author's choice in a keyword's place.
func (m *Manuscript) Replace(phrase, with string) {
	with = m.link(with).Phrase
	i, other := m.find(m.chosen, phrase), m.find(m.chosen, with)
	if i < 0 || library.Tidy(with) == "" {
		return
	}
	m.pass(m.chosen[i].Phrase)
	if m.chosen[i] = m.pinned(with); other >= 0 && other != i {
		m.chosen = slices.Delete(m.chosen, other, other+1)
		m.SetCount(m.count)
	}
}

// Move moves a keyword within the list.
func (m *Manuscript) Move(from, to int) { m.chosen = moved(m.chosen, from, to) }

// Inherit takes the count, the pins and the swaps from an earlier state of the text.
func (m *Manuscript) Inherit(previous *Manuscript) {
	if previous == nil {
		return
	}
	m.chosen, m.passed = nil, nil
	for _, phrase := range previous.passed {
		m.pass(phrase)
	}
	var places []int
	for i, k := range previous.chosen {
		if k.Pinned && m.find(m.chosen, k.Phrase) < 0 {
			m.chosen, places = append(m.chosen, m.pinned(k.Phrase)), append(places, i)
		}
	}
	m.SetCount(previous.count)
	for i, place := range slices.Backward(places) {
		m.Move(i, min(place, len(m.chosen)-len(places)+i))
	}
}

// Copy writes the list out.
func (m *Manuscript) Copy(format ListFormat) string {
	phrases := make([]string, len(m.chosen))
	for i, k := range m.chosen {
		phrases[i] = k.Phrase
	}
	return format.Join(phrases)
}

func (m *Manuscript) find(keywords []Keyword, phrase string) int {
	e := library.Entry{Lang: m.Lang}
	phrase = library.Tidy(phrase)
	return slices.IndexFunc(keywords, func(k Keyword) bool { return e.SameTag(k.Phrase, phrase) })
}

func (m *Manuscript) pass(phrase string) {
	if i := m.find(m.ranked, phrase); i >= 0 {
		phrase = m.ranked[i].Phrase
	}
	m.passed = append(slices.DeleteFunc(m.passed, func(p string) bool { return p == phrase }), phrase)
}

// pinned returns a phrase as a keyword, with what is known of it if it was suggested.
func (m *Manuscript) pinned(phrase string) (k Keyword) {
	if i := m.find(m.ranked, phrase); i >= 0 {
		k = m.ranked[i]
	}
	k.Phrase, k.Pinned = library.Tidy(phrase), true
	k.URI, k.InTitle = cmp.Or(k.URI, m.link(phrase).URI), m.inTitle(k.Suggestion)
	return k
}

func (m *Manuscript) link(phrase string) library.Decision {
	return m.Terms.Link(library.Decision{Phrase: phrase}, m.Lang)
}

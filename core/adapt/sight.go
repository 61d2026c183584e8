package adapt

import (
	"slices"

	"catchword/core/lang"
	"catchword/core/method"
	"catchword/core/phrase"
)

// Offers is how many of a method's phrases a model wants to choose from.
const Offers = 40

// sight is what is seen of a document. Unlike an analysis, it lasts.
type sight struct {
	lang          string
	tokens, title int
	vector        Vector
	offers        []offer
	stems         map[uint32]stemUse
	// mentions are the user's tags in the text, by form, and kindred their roots.
	mentions map[uint32]*mention
	kindred  map[uint32]bool
}

// offer is one of the method's phrases.
type offer struct {
	method.Keyphrase
	wording
}

type stemUse struct {
	count, first int
	topical      bool // it can be a word of a phrase
}

type mention struct {
	spans []phrase.Span
	// whole counts those that are not a part of a longer noun phrase.
	whole int
}

func look(a *phrase.Analysis, list []method.Keyphrase, vector Vector, tags *tagSet) *sight {
	s := &sight{
		lang: a.Vocabulary.Language.Code, tokens: len(a.Tokens), title: a.TitleTokens, vector: vector,
		stems: map[uint32]stemUse{}, mentions: map[uint32]*mention{}, kindred: map[uint32]bool{},
	}
	for _, k := range list {
		s.offers = append(s.offers, offer{k, wordingOf(a.Vocabulary, a.Vocabulary.Words(k.Phrase))})
	}
	spelled := tags.in(s.lang)
	for i := range a.Tokens {
		token := &a.Tokens[i]
		if token.IsGrammatical() || token.Is(lang.Sign) || token.At(lang.Private) {
			continue
		}
		stem := short(token.Fingerprint.Hash)
		use, known := s.stems[stem]
		if !known {
			use.first = i
		}
		use.count, use.topical = use.count+1, use.topical || a.Roles[i].Is(phrase.Inside)
		s.stems[stem] = use
		s.findTagsAt(a, i, spelled)
	}
	return s
}

func (s *sight) findTagsAt(a *phrase.Analysis, start int, spelled *spelledTags) {
	const mostFillers = 2 // in a row
	root, fillers := uint64(0), 0
	for end := start + 1; end <= len(a.Tokens) && fillers <= mostFillers; end++ {
		last := &a.Tokens[end-1]
		if end-1 > start && last.At(lang.OpensSentence) {
			return
		}
		if last.IsGrammatical() {
			fillers++
			continue
		}
		root, fillers = last.Fingerprint.After(root), 0
		switch whole, promising := spelled.prefixes[short(root)]; {
		case whole:
			s.kindred[short(root)] = true
			s.note(a, phrase.Occurrence{Start: int32(start), End: int32(end)})
		case !promising:
			return
		}
	}
}

func (s *sight) note(a *phrase.Analysis, o phrase.Occurrence) {
	form, span := wordingOf(a.Vocabulary, a.Words(o)).form, a.Span(o)
	m := s.mentions[form]
	if m == nil {
		m = &mention{}
		s.mentions[form] = m
	}
	if len(m.spans) == 0 || m.spans[len(m.spans)-1].End <= span.Start {
		m.spans = append(m.spans, span)
		if !a.Continues(int(o.Start)) && !a.Continues(int(o.End)) {
			m.whole++
		}
	}
}

func (s *sight) offerOf(form uint32) int {
	return slices.IndexFunc(s.offers, func(o offer) bool { return o.form == form })
}

//go:build !headless

package gui

import (
	"slices"
	"strings"

	"catchword/app"
	"catchword/core/vocab"
	"catchword/library"
)

func (k *keywordList) lookup() (*app.Terms, string) {
	if k.manuscript == nil {
		return k.w.lookup()
	}
	return k.manuscript.Terms, k.manuscript.Lang
}

// underCursor is the empty keyword if the list has none.
func (k *keywordList) underCursor() (keyword app.Keyword) {
	if k.current >= 0 && k.current < len(k.rows) {
		return k.rows[k.current]
	}
	return keyword
}

func (k *keywordList) lookUp() {
	keyword := k.underCursor()
	k.w.askConcept(conceptQuestion{
		terms: k.manuscript.Terms, lang: k.manuscript.Lang, uri: keyword.URI, phrase: keyword.Phrase,
	}.toSwap(func(c vocab.Concept) { k.put(keyword.Phrase, c.URI) }, func(c vocab.Concept) { k.add(c.URI) }, k.excludeBranch))
}

func (k *keywordList) subdivide() {
	if phrase := k.underCursor().Phrase; phrase != "" {
		k.w.askSubdivision(phrase, k.lookup, func(subdivision string) { k.put(phrase, phrase+vocab.Separator+strings.Trim(subdivision, "- ")) })
	}
}

func (k *keywordList) exclude() {
	k.w.onBranch(k.manuscript.Terms, k.underCursor().URI, k.manuscript.Lang, k.excludeBranch)
}

func (k *keywordList) excludeBranch(c vocab.Concept) {
	k.control.change(func(control *library.Control) { control.Excluded = append(slices.Clip(control.Excluded), c.URI) })
}

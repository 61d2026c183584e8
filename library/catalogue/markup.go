package catalogue

import (
	"html"
	"regexp"
	"strings"
	"sync"
)

var (
	// markupTag has the name of an element that parts paragraphs as its first group.
	markupTag = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)</?(?:(?:jats:)?(p|br|div|li|ul|ol|h\d|sec|title)|(?:jats|mml):[\w-]+|i|b|u|a|em|strong|sub|sup|inf|scp?|span|italic|bold)(?:\s+[\w:-]+=[^<>]*)?\s*/?>`)
	})
	entity = regexp.MustCompile(`&#?\w+;`)
)

// withoutMarkup takes out the HTML and JATS that Crossref, PubMed and Zotero leave in
// titles and abstracts. Any other angle bracket or ampersand is the text's own.
func withoutMarkup(text string) string {
	if strings.Contains(text, "</") || strings.Contains(text, "<br") {
		text = markupTag().ReplaceAllStringFunc(text, func(found string) string {
			if markupTag().FindStringSubmatch(found)[1] != "" {
				return "\n\n"
			}
			return ""
		})
	}
	if strings.Contains(text, "&") {
		text = entity.ReplaceAllStringFunc(text, html.UnescapeString)
	}
	return text
}

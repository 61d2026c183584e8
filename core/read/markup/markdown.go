package markup

import (
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"

	"catchword/core/read/draft"
	"catchword/core/read/plain"
)

// gluedHeading has a no-break space after its marks, as a Mac gives when the Option key that typed # is still held.
var gluedHeading = regexp.MustCompile(`(?m)^(#{1,6})\x{a0}`)

// Markdown reads CommonMark with tables, footnotes and a YAML or Pandoc header.
func Markdown(data []byte) (*draft.Draft, error) {
	text, err := plain.Decode(data, "")
	if err != nil {
		return nil, err
	}
	header, body := cutHeader(text)
	var page strings.Builder
	source := gluedHeading.ReplaceAll([]byte(body), []byte("$1 "))
	tree := parser.New(parser.WithAttribute(), parser.WithExtensions(
		extension.NewTableParser(), extension.NewFootnoteParser(), extension.NewStrikethroughParser(),
	)).Parse(source)
	renderer := html.New(html.WithUnsafe(), html.WithExtensions(
		extension.NewTableHTMLRenderer(), extension.NewFootnoteHTMLRenderer(), extension.NewStrikethroughHTMLRenderer(),
	))
	if err := renderer.Render(&page, source, tree); err != nil {
		return nil, draft.ErrDamaged
	}
	d := readHTML(page.String())
	header.addTo(d)
	return d, nil
}

// LooksLikeMarkdown reports whether plain text has Markdown's headings throughout.
func LooksLikeMarkdown(data []byte) bool {
	const linesAHeading = 60
	text := "\n\n" + plain.UnixLines(string(data[:min(len(data), 64<<10)]))
	headings := strings.Count(text, "\n\n# ") + strings.Count(text, "\n\n## ") + strings.Count(text, "\n\n### ")
	return headings >= 2 && headings*linesAHeading > strings.Count(text, "\n")
}

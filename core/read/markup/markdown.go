package markup

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
	"catchword/core/read/plain"
)

// Markdown reads CommonMark with tables, footnotes and a YAML or Pandoc header.
func Markdown(data []byte) (*draft.Draft, error) {
	text, err := plain.Decode(data, "")
	if err != nil {
		return nil, err
	}
	header, body := cutHeader(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff")))
	var page strings.Builder
	converter := goldmark.New(
		goldmark.WithExtensions(extension.Table, extension.Footnote, extension.Strikethrough),
		goldmark.WithParserOptions(parser.WithAttribute()), goldmark.WithRendererOptions(html.WithUnsafe()),
	)
	if err := converter.Convert([]byte(body), &page); err != nil {
		return nil, draft.ErrDamaged
	}
	d := readHTML(page.String())
	var front draft.Draft
	if title := strings.Join(header["title"], " "); title != "" {
		front.Add(draft.Title, title)
		// The first heading repeats the title, or is a section's.
		d.Blocks = slices.DeleteFunc(d.Blocks, func(b draft.Block) bool { return b.Role == draft.Title && cue.Key(b.Text) == cue.Key(title) })
	}
	d.Authors = append(header["author"], header["authors"]...)
	front.Add(draft.Author, strings.Join(d.Authors, ", "))
	front.Add(draft.Abstract, strings.Join(header["abstract"], " "))
	d.Blocks = append(front.Blocks, d.Blocks...)
	d.Keywords = append(header["keywords"], header["tags"]...)
	d.Year, d.DOI = cue.Year(strings.Join(header["date"], " ")), cue.DOI(strings.Join(header["doi"], " "))
	return d, nil
}

// LooksLikeMarkdown reports whether plain text has Markdown's headings throughout.
func LooksLikeMarkdown(data []byte) bool {
	const linesAHeading = 60
	text := "\n\n" + strings.ReplaceAll(string(data[:min(len(data), 64<<10)]), "\r\n", "\n")
	headings := strings.Count(text, "\n\n# ") + strings.Count(text, "\n\n## ") + strings.Count(text, "\n\n### ")
	return headings >= 2 && headings*linesAHeading > strings.Count(text, "\n")
}

// cutHeader returns the values of a header's top-level fields, and the rest of text.
func cutHeader(text string) (fields map[string][]string, body string) {
	fields = map[string][]string{}
	for _, name := range [...]string{"title", "author", "date"} {
		if rest, found := strings.CutPrefix(text, "% "); found {
			var value string
			value, text, _ = strings.Cut(rest, "\n")
			fields[name] = []string{value}
		}
	}
	rest, found := strings.CutPrefix(strings.TrimLeft(text, "\n"), "---\n")
	if !found {
		return fields, text
	}
	name, size := "", 0
	for line := range strings.Lines(rest) {
		size += len(line)
		value := strings.TrimSpace(line)
		if value == "---" || value == "..." {
			return fields, rest[size:]
		}
		if key, after, isField := strings.Cut(value, ":"); isField && line[0] > ' ' && line[0] != '-' && !strings.Contains(key, " ") {
			name, value = strings.ToLower(key), after
		} else if name == "" && value != "" {
			break // a rule, and no header
		}
		value = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(value), "- "), "name: ")
		nested := strings.HasPrefix(name, "author") && strings.Contains(value, ": ")
		if value = strings.Trim(value, `"'[]|> `); strings.Trim(value, "-+") != "" && !nested {
			fields[name] = append(fields[name], draft.Clean(value))
		}
	}
	return nil, text
}

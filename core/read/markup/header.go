package markup

import (
	"slices"
	"strings"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// header is the fields at the top of a Markdown file or of a static site's page.
type header map[string][]string

// addTo puts what the header says in front of the draft of the text below it.
func (h header) addTo(d *draft.Draft) {
	if len(h) == 0 {
		return
	}
	var front draft.Draft
	if title := strings.Join(h["title"], " "); title != "" {
		front.Add(draft.Title, title)
		front.Add(draft.Title, strings.Join(h["subtitle"], " "))
		// The first heading repeats the title, or is a section's.
		d.Blocks = slices.DeleteFunc(d.Blocks, func(b draft.Block) bool { return b.Role == draft.Title && cue.Key(b.Text) == cue.Key(title) })
	}
	d.Authors = slices.Concat(h["author"], h["authors"], h["contributor"])
	front.Add(draft.Author, strings.Join(d.Authors, ", "))
	front.Add(draft.Abstract, strings.Join(h["abstract"], " "))
	d.Blocks = append(front.Blocks, d.Blocks...)
	d.Keywords = append(h["keywords"], h["tags"]...)
	d.Year, d.DOI = cue.Year(strings.Join(append(h["year"], h["date"]...), " ")), cue.DOI(strings.Join(h["doi"], " "))
}

// cutHeader returns the values of a header's top-level fields, and the rest of text.
func cutHeader(text string) (fields header, body string) {
	fields = header{}
	for _, name := range [...]string{"title", "author", "date"} {
		if rest, found := strings.CutPrefix(text, "% "); found {
			var value string
			value, text, _ = strings.Cut(rest, "\n")
			fields[name] = []string{value}
		}
	}
	first, rest, _ := strings.Cut(strings.TrimLeft(text, " \t\n"), "\n")
	if strings.TrimSpace(first) != "---" {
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

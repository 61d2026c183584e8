package markup

import (
	"regexp"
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
	for _, name := range [...]string{"keywords", "tags"} {
		if len(h[name]) > 0 {
			d.Keywords = append(d.Keywords, strings.Join(h[name], ";"))
		}
	}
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
	fence := strings.TrimSpace(first)
	sign, fenced := map[string]string{"---": ":", "+++": "="}[fence] // YAML and TOML
	if !fenced {
		return fields, text
	}
	name, size := "", 0
	for line := range strings.Lines(rest) {
		size += len(line)
		value := strings.TrimSpace(line)
		if value == fence || value == "..." {
			return fields, rest[size:]
		}
		key, after, isField := strings.Cut(value, sign)
		if key = strings.TrimSpace(key); isField && line[0] > ' ' && line[0] != '-' && !strings.Contains(key, " ") {
			name, value = strings.ToLower(key), after
		} else if name == "" && value != "" {
			break // a rule, and no header
		}
		fields.add(name, value)
	}
	return nil, text
}

var listItem = regexp.MustCompile(`\s*("[^"]*"|'[^']*')|[^,]+`)

// add takes a field's value, an item of its list, or a whole list in brackets.
func (h header) add(name, value string) {
	value = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(value), "- "), "name: ")
	if strings.HasPrefix(name, "author") && strings.Contains(value, ": ") { // a nested field, such as an affiliation
		return
	}
	items := []string{value}
	if strings.HasPrefix(value, "[") && strings.HasSuffix(value, "]") {
		items = listItem.FindAllString(value[1:len(value)-1], -1)
	}
	for _, item := range items {
		if item = strings.Trim(item, `"'[]|> `); strings.Trim(item, "-+") != "" {
			h[name] = append(h[name], draft.Clean(item))
		}
	}
}

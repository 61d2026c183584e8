package parse

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"catchword/core/vocab"
)

// content is what a column holds.
type content int

const (
	ignored content = iota
	identity
	wording
	broaderTerms
	relatedTerms
)

type column struct {
	content content
	role    vocab.Role
	lang    string
}

// layout is a table's columns.
type layout struct {
	columns   []column
	headed    bool
	separator rune
	// line is that of the header, or else of the first concept.
	line int
}

// headers are matched in lower case, without spaces or underscores, and with an optional language.
var headers = []struct {
	names string
	column
}{
	{"uri url iri id identifier concepturi", column{content: identity}},
	{"label preflabel preferredlabel preferredterm term heading descriptor subject keyword name", column{content: wording}},
	{"altlabel altlabels alternative alternatives synonym synonyms usedfor uf", column{content: wording, role: vocab.Alternative}},
	{"hiddenlabel", column{content: wording, role: vocab.Hidden}},
	{"scopenote note definition description sn", column{content: wording, role: vocab.ScopeNote}},
	{"notation code", column{content: wording, role: vocab.Notation}},
	{"broader broaderterm bt parent", column{content: broaderTerms}},
	{"related relatedterm rt", column{content: relatedTerms}},
}

var (
	gaps         = strings.NewReplacer(" ", "", "_", "", "-", "")
	withLanguage = regexp.MustCompile(`^(.+?)[ _@.\[(-]+([a-z]{2,3}(?:[_-][a-z]{2,4})?)[\])]?$`)
	uriCell      = regexp.MustCompile(`^(<[^<>\s]+>|(https?://|urn:)\S+)$`)
)

func columnNamed(header string) column {
	header = strings.TrimPrefix(strings.ToLower(header), "skos:")
	named := func(name string) column {
		name = gaps.Replace(name)
		for _, h := range headers {
			if slices.Contains(strings.Fields(h.names), name) {
				return h.column
			}
		}
		return column{}
	}
	c := named(header)
	if parts := withLanguage.FindStringSubmatch(header); c.content == ignored && parts != nil && parts[2] != "id" {
		if code := (languages{}).code(parts[2]); code != "" {
			c = named(parts[1])
			c.lang = code
		}
	}
	return c
}

// layoutOf takes a row for a header, or for the first of Annif's TSV. It returns nil for any other.
// Where the file may be a list, whose terms have commas, a header needs two names that are known.
func layoutOf(cells []string, isTable bool) *layout {
	if first := slices.IndexFunc(cells, func(cell string) bool { return cell != "" }); first < len(cells)-1 && uriCell.MatchString(cells[first]) {
		annif := []column{{content: identity}, {content: wording}, {content: wording, role: vocab.Notation}}
		return &layout{columns: append(make([]column, first), annif...)}
	}
	l, known := &layout{headed: true}, 0
	for _, cell := range cells {
		if l.columns = append(l.columns, columnNamed(cell)); l.columns[len(l.columns)-1].content != ignored {
			known++
		}
	}
	labelled := slices.ContainsFunc(l.columns, func(c column) bool { return c.content == wording && c.role == vocab.Preferred })
	identified := slices.Contains(l.columns, column{content: identity}) // With no label beside it, no other column may pass for one.
	if !labelled && (!identified || known < len(cells)) || len(cells) < 2 || known < 2 && (!isTable || !slices.ContainsFunc(cells, listHeader.MatchString)) {
		return nil
	}
	return l
}

func (l *layout) read(rows []row) (*vocab.Source, error) {
	source, separator := &vocab.Source{Format: "CSV"}, l.separator
	if separator == '\t' {
		source.Format = "TSV"
	}
	header := rows[0].cells
	for _, r := range rows {
		switch {
		case l.headed && slices.Equal(r.cells, header): // Tables that are joined repeat it.
			continue
		case len(r.cells) > len(l.columns) && (l.headed || separator != '\t'):
			return nil, fmt.Errorf("line %d has more cells than there are columns; put quotes around a cell that has a %q", r.line, separator)
		case !l.headed && (len(r.cells) < len(l.columns)-2 || !uriCell.MatchString(r.cells[len(l.columns)-3])):
			return nil, fmt.Errorf("line %d does not have a URI, a %q and a label, as the lines before it do", r.line, separator)
		case len(source.Drafts) > vocab.MaxConcepts:
			return nil, vocab.ErrTooLarge
		}
		source.Drafts = append(source.Drafts, l.draft(r.cells))
	}
	linkByLabel(source.Drafts)
	return source, nil
}

func (l *layout) draft(cells []string) (d vocab.Draft) {
	for i, cell := range cells[:min(len(cells), len(l.columns))] {
		switch c := l.columns[i]; {
		case cell == "":
		case c.content == identity && (d.URI == "" || vocab.IsLocal(d.URI)):
			d.URI = uriIn(cell)
		case c.content == broaderTerms:
			d.Broader = append(d.Broader, values(cell)...)
		case c.content == relatedTerms:
			d.Related = append(d.Related, values(cell)...)
		case c.content == wording && (c.role == vocab.Alternative || c.role == vocab.Hidden):
			for _, value := range values(cell) {
				d.Texts = append(d.Texts, vocab.Text{Value: value, Lang: c.lang, Role: c.role})
			}
		case c.content == wording:
			d.Texts = append(d.Texts, vocab.Text{Value: cell, Lang: c.lang, Role: c.role})
		}
	}
	slices.SortStableFunc(d.Texts, func(a, b vocab.Text) int { return int(a.Role) - int(b.Role) })
	if d.URI == "" && len(d.Texts) > 0 {
		d.URI = localURI(d.Texts[0].Value)
	}
	return d
}

func values(cell string) (list []string) {
	for _, value := range strings.FieldsFunc(cell, func(r rune) bool { return r == '|' || r == ';' || r == '\n' }) {
		if value = strings.TrimSpace(value); value != "" {
			list = append(list, value)
		}
	}
	return list
}

// uriIn takes a cell in angle brackets for a URI, whatever it holds, and makes one up for a bare number.
func uriIn(cell string) string {
	if inner, found := strings.CutPrefix(cell, "<"); found {
		return strings.TrimSuffix(inner, ">")
	} else if absolute.MatchString(cell) {
		return cell
	}
	return vocab.LocalURI(cell)
}

// localURI is the same for a term in any case or spacing.
func localURI(term string) string {
	return vocab.LocalURI(strings.ToLower(vocab.Tidy(term)))
}

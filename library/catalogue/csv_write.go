package catalogue

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
)

var errChanged = errors.New("it was changed during the export")

// csvEncoder writes a row for each item, under the columns of all their tables.
type csvEncoder struct {
	marked bool
	// sheet is the table that is written.
	sheet Table
	roles []role
	// layouts has, by header, where each table's columns went.
	layouts        map[string]layout
	fresh, hasURIs bool
}

type layout struct {
	roles  []role
	places []int
}

func newCSVEncoder(options Options) *csvEncoder {
	return &csvEncoder{marked: options.Marked, layouts: map[string]layout{}}
}

func (t *Table) key() string { return strings.Join(t.Header, "\x00") }

func (e *csvEncoder) Survey(item *Item) {
	hasURI := func(term Term) bool { return term.URI != "" }
	original := item.original(CSV)
	if original == nil {
		e.fresh, e.hasURIs = true, e.hasURIs || slices.ContainsFunc(item.all(true), hasURI)
		return
	}
	e.hasURIs = e.hasURIs || slices.ContainsFunc(item.Terms, hasURI)
	t := original.Table
	if _, seen := e.layouts[t.key()]; seen {
		return
	}
	l, taken := layout{roles: t.roles()}, make([]bool, len(e.sheet.Header))
	for i, name := range t.Header {
		at := -1
		for j := 0; j < len(taken) && at < 0; j++ { // Tables may call their columns of one role by different names.
			if !taken[j] && (e.sheet.Header[j] == name || l.roles[i] != "" && e.roles[j] == l.roles[i]) {
				at, taken[j] = j, true
			}
		}
		if at < 0 {
			at = e.addColumn(name, l.roles[i], t.Separators[i])
		}
		l.places = append(l.places, at)
	}
	e.layouts[t.key()], e.sheet.Comma = l, cmp.Or(e.sheet.Comma, t.Comma)
}

func (e *csvEncoder) addColumn(name string, r role, separator string) int {
	e.sheet.Header, e.sheet.Separators, e.roles = append(e.sheet.Header, name), append(e.sheet.Separators, separator), append(e.roles, r)
	return len(e.roles) - 1
}

func (e *csvEncoder) Head() (head []byte) {
	needed := []role{keywordsColumn}
	if e.fresh || len(e.layouts) == 0 {
		needed = slices.Clone(ownColumns)
	}
	if e.hasURIs {
		needed = append(needed, urisColumn)
	}
	for _, r := range needed {
		if !slices.Contains(e.roles, r) {
			e.addColumn(string(r), r, ";")
		}
	}
	if e.sheet.Comma = cmp.Or(e.sheet.Comma, ','); e.marked {
		head = []byte("\ufeff")
	}
	return e.appendRow(head, slices.Clone(e.sheet.Header))
}

func (*csvEncoder) Foot() []byte { return nil }

func (e *csvEncoder) Append(out []byte, item *Item) ([]byte, error) {
	cells := make([]string, len(e.roles))
	first := slices.Index(e.roles, keywordsColumn)
	original := item.original(CSV)
	if original == nil {
		if !e.fresh {
			return out, errChanged
		}
		for r, value := range map[role]string{
			idColumn: item.id(), titleColumn: item.Title, authorsColumn: strings.Join(item.Authors, "; "), yearColumn: yearText(item.Year),
			languageColumn: item.Lang, doiColumn: item.DOI, urlColumn: item.URL, fileColumn: item.File, abstractColumn: item.Abstract,
		} {
			cells[slices.Index(e.roles, r)] = value
		}
		e.setSubjects(cells, first, withTerms(nil, item.all(true)))
		return e.appendRow(out, cells), nil
	}
	l, surveyed := e.layouts[original.Table.key()]
	if !surveyed {
		return out, errChanged
	}
	var had, inFirst []Subject
	for i, cell := range original.Cells {
		cells[l.places[i]] = fromText(cell)
	}
	for i, at := range l.places {
		if l.roles[i] != keywordsColumn {
			continue
		}
		subjects := original.Table.subjects(l.roles, original.Cells, i)
		kept := slices.DeleteFunc(slices.Clone(subjects), item.drops)
		if had = append(had, kept...); at == first {
			inFirst = kept
		}
		if len(kept) < len(subjects) || original.Table.Separators[i] != e.sheet.Separators[at] {
			e.setSubjects(cells, at, kept)
		}
	}
	if added := item.lacking(had, true); len(added) > 0 {
		e.setSubjects(cells, first, withTerms(inFirst, added))
	}
	return e.appendRow(out, cells), nil
}

func withTerms(subjects []Subject, terms []Term) []Subject {
	for _, term := range terms {
		subjects = append(subjects, term.Subject)
	}
	return subjects
}

func (e *csvEncoder) setSubjects(cells []string, column int, subjects []Subject) {
	var labels, uris []string
	for _, s := range subjects {
		labels, uris = append(labels, s.Name()), append(uris, s.URI)
	}
	cells[column] = joinList(labels, e.sheet.Separators[column])
	if at := slices.Index(e.roles, urisColumn); at >= 0 && column == slices.Index(e.roles, keywordsColumn) {
		if cells[at] = ""; !isBlank(uris) {
			cells[at] = joinList(uris, ";")
		}
	}
}

// appendRow leaves a negative number in a column of the user's own as it is.
func (e *csvEncoder) appendRow(out []byte, cells []string) []byte {
	for i, cell := range cells {
		if _, err := strconv.ParseFloat(cell, 64); err != nil || e.roles[i] != "" || cell[0] == '+' {
			cells[i] = AsText(cell)
		}
	}
	return appendRow(out, e.sheet.Comma, cells)
}

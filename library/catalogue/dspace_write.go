package catalogue

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"catchword/core/read/draft"
)

// dspaceEncoder minds that an empty cell erases a field. So it writes only the
// columns whose values it knows for every existing item, and those that get terms.
type dspaceEncoder struct {
	Options
	header []string
	// known counts, for each column, the existing items that came with it.
	known    map[string]int
	needed   map[string]bool
	existing int
	homeless bool
}

func newDSpaceEncoder(options Options) *dspaceEncoder {
	return &dspaceEncoder{Options: options, header: []string{"id"}, known: map[string]int{}, needed: map[string]bool{"id": true}}
}

// dspaceRow is an item's values, and its columns in their order.
type dspaceRow struct {
	columns []string
	values  map[string][]string

	// own is how many columns it came with, and changed has those whose terms differ.
	own     int
	changed []string
}

func (r *dspaceRow) add(column, value string) {
	values, has := r.values[column]
	if !has {
		r.columns = append(r.columns, column)
	}
	if strings.TrimSpace(value) != "" {
		values = append(values, value)
	}
	r.values[column] = values
}

func (r *dspaceRow) cell(column string) string {
	return strings.Join(r.values[column], dspaceSeparator)
}

func (r *dspaceRow) isNew() bool { return strings.TrimSpace(r.cell("id")) == newItem }

// subjectColumn is the item's own column for a language, if it has one.
func (r *dspaceRow) subjectColumn(language string) string {
	for _, wanted := range []string{language, ""} {
		for _, column := range r.columns {
			if field, stated := dspaceField(column); field == dspaceSubject && draft.LanguageCode(stated) == wanted {
				return column
			}
		}
	}
	if language == "" {
		return dspaceSubject
	}
	return dspaceSubject + "[" + language + "]"
}

func (e *dspaceEncoder) row(item *Item) *dspaceRow {
	r := &dspaceRow{values: map[string][]string{}}
	var terms []Term
	if original := item.original(DSpace); original != nil {
		var had []Subject
		for i, cell := range original.Cells {
			column := strings.TrimSpace(original.Table.Header[i])
			if lower := strings.ToLower(column); lower == "id" || lower == collectionColumn {
				column = lower
			} else if holdsSubjects(column) {
				values := strings.Split(cell, dspaceSeparator)
				kept := slices.DeleteFunc(slices.Clone(values), func(v string) bool { return slices.ContainsFunc(dspaceSubjects(v), item.drops) })
				for _, value := range kept {
					had = append(had, dspaceSubjects(value)...)
				}
				if cell = strings.Join(kept, dspaceSeparator); len(kept) < len(values) {
					r.changed = append(r.changed, column)
				}
			}
			r.add(column, cell)
		}
		terms = item.lacking(had, false)
	} else {
		e.describe(r, item)
		terms = item.all(false)
	}
	r.own = len(r.columns)
	for _, term := range terms {
		name := term.Name()
		if value, _ := dspaceValue(name); value != name || strings.Contains("|"+name+"|", dspaceSeparator) {
			item.warn("%q is left out, since DSpace would split it", name)
			continue
		}
		column := r.subjectColumn(item.language(term))
		r.add(column, name)
		r.changed = append(r.changed, column)
	}
	return r
}

func (e *dspaceEncoder) describe(r *dspaceRow, item *Item) {
	r.add("id", newItem)
	r.add(collectionColumn, e.Collection)
	r.add(dspaceTitle, "")
	add := func(column string, values ...string) {
		for _, value := range values {
			for strings.Contains(value, dspaceSeparator) {
				value = strings.ReplaceAll(value, dspaceSeparator, "| |")
			}
			if value != "" {
				r.add(column, value)
			}
		}
	}
	add(dspaceTitle, item.Title)
	add("dc.contributor.author", item.Authors...)
	add("dc.date.issued", yearText(item.Year))
	add("dc.language.iso", item.Lang)
	add("dc.description.abstract", item.Abstract)
	add("dc.identifier.other", item.id())
	add("dc.identifier", item.URL)
	if item.DOI != "" {
		add("dc.identifier", "https://doi.org/"+item.DOI)
	}
}

func (e *dspaceEncoder) Survey(item *Item) {
	r := e.row(item)
	for i, column := range r.columns {
		if !slices.Contains(e.header, column) && column != "" {
			e.header = append(e.header, column)
		}
		if i < r.own && !r.isNew() {
			e.known[column]++
		}
	}
	for _, column := range r.changed {
		e.needed[column] = true
	}
	if !r.isNew() {
		e.existing++
	} else if r.cell(collectionColumn) == "" {
		e.homeless = true
	}
}

func (e *dspaceEncoder) Head() []byte {
	var left []string
	e.header = slices.DeleteFunc(e.header, func(column string) bool {
		unknown := e.existing - e.known[column]
		if unknown > 0 && !e.needed[column] {
			left = append(left, column)
			return true
		}
		if unknown > 0 && column != "id" {
			e.Warn(fmt.Sprintf("the imported file had no column %s; if it left out values that DSpace has there, they will be replaced", column))
		}
		return false
	})
	if len(left) > 0 {
		e.Warn("these columns are left out, since not every item came with them and an empty cell would erase a field: " + strings.Join(left, ", "))
	}
	if e.homeless {
		e.Warn("DSpace needs a collection for each new item: give its handle, or fill in that column")
	}
	return appendRow(nil, ',', e.header)
}

func (*dspaceEncoder) Foot() []byte { return nil }

func (e *dspaceEncoder) Append(out []byte, item *Item) ([]byte, error) {
	r := e.row(item)
	if slices.ContainsFunc(r.changed, func(column string) bool { return !e.needed[column] }) {
		return out, errChanged
	}
	if r.isNew() && !slices.Contains(e.header, dspaceTitle) && r.cell(dspaceTitle) != "" {
		// The existing items have their titles under a language.
		at := slices.IndexFunc(e.header, func(column string) bool { field, _ := dspaceField(column); return field == dspaceTitle })
		if at < 0 {
			return out, errNewAmongExisting
		}
		r.add(e.header[at], r.cell(dspaceTitle))
	}
	if r.isNew() && !slices.Contains(e.header, collectionColumn) && e.existing > 0 {
		return out, errNewAmongExisting
	}
	cells := make([]string, len(e.header))
	for i, column := range e.header {
		cells[i] = r.cell(column)
	}
	return appendRow(out, ',', cells), nil
}

var errNewAmongExisting = errors.New("a new item needs a title and a collection, and those columns would erase them in the existing items; export it apart from them")

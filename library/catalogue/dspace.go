package catalogue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catchword/core/read/draft"
)

const (
	dspaceSeparator = "||"
	// newItem is the id of an item that DSpace is to create.
	newItem          = "+"
	collectionColumn = "collection"
	dspaceTitle      = "dc.title"
	dspaceSubject    = "dc.subject"
)

func (t *Table) isDSpace() bool {
	return t.dspaceID() >= 0 && slices.ContainsFunc(t.Header, func(name string) bool {
		field, _ := dspaceField(name)
		return strings.HasPrefix(field, "dc.") || strings.HasPrefix(field, "dcterms.")
	})
}

func (t *Table) dspaceID() int {
	return slices.IndexFunc(t.Header, func(name string) bool { return strings.EqualFold(strings.TrimSpace(name), "id") })
}

// dspaceField takes apart a column's name such as "dc.subject[en_US]".
func dspaceField(column string) (field, language string) {
	field, language, _ = strings.Cut(strings.TrimSpace(column), "[")
	return strings.ToLower(field), strings.TrimSuffix(language, "]")
}

// holdsSubjects leaves out class numbers.
func holdsSubjects(column string) bool {
	field, _ := dspaceField(column)
	qualifier, is := strings.CutPrefix(strings.Replace(field, "dcterms.", "dc.", 1), dspaceSubject)
	return is && !slices.Contains([]string{".ddc", ".lcc", ".udc", ".classification"}, qualifier)
}

// dspaceValue takes "value::authority::confidence" apart.
func dspaceValue(text string) (value, authority string) {
	parts := strings.Split(strings.TrimSpace(text), "::")
	if _, err := strconv.Atoi(parts[len(parts)-1]); err != nil || len(parts) < 3 {
		return strings.TrimSpace(text), ""
	}
	return strings.Join(parts[:len(parts)-2], "::"), parts[len(parts)-2]
}

func dspaceSubjects(text string) []Subject {
	value, authority := dspaceValue(text)
	subjects := subjectsOf(value)
	if len(subjects) > 0 && isWebAddress(authority) {
		subjects[0].URI = authority
	}
	return subjects
}

func (t *Table) describeDSpace(cells []string) *Record {
	r := &Record{Originals: []Original{{Format: DSpace, Table: t, Cells: cells}}}
	const uuidLength = 36
	if id := oneLine(cells[t.dspaceID()]); id != newItem {
		r.ID, r.Unique = id, len(id) == uuidLength
	}
	var notes []string
	for i, cell := range cells {
		field, _ := dspaceField(t.Header[i])
		for text := range strings.SplitSeq(cell, dspaceSeparator) {
			value, _ := dspaceValue(text)
			if value == "" {
				continue
			} else if holdsSubjects(field) {
				r.Subjects = append(r.Subjects, dspaceSubjects(text)...)
			}
			switch strings.Replace(field, "dcterms.", "dc.", 1) {
			case dspaceTitle:
				r.Title = cmp.Or(r.Title, oneLine(value))
			case "dc.description.abstract", "dc.abstract":
				r.Abstract = cmp.Or(r.Abstract, value)
			case "dc.description":
				notes = append(notes, value)
			case "dc.contributor.author", "dc.creator":
				r.addAuthor(value)
			case "dc.date.issued", "dc.issued":
				r.Year = cmp.Or(r.Year, yearIn(value))
			case "dc.language.iso", "dc.language":
				r.Lang = cmp.Or(r.Lang, draft.LanguageCode(value))
			case "dc.identifier.uri", "dc.identifier.doi", "dc.identifier", "filename":
				r.addLink(value)
			case "dc.identifier.other":
				if r.ID == "" {
					r.ID, r.Origin = splitOrigin(oneLine(value))
				}
			}
		}
	}
	r.Abstract = cmp.Or(r.Abstract, strings.Join(notes, "\n\n"))
	return r
}

package catalogue

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catchword/core/marc"
	"catchword/core/vocab"
)

const (
	freeTerms, provenance = "653", "883"
	// process is what field 883 calls this program.
	process = "Catchword"
)

var subjectTags = []string{"600", "610", "611", "630", "647", "648", "650", "651", freeTerms, "655", "690", "691"}

func marcSubjects(m *marc.Record) (subjects []Subject) {
	ours := ownLinks(m)
	for f := range m.All(subjectTags...) {
		subjects = append(subjects, subjectsIn(f, ours[f.Get('8')])...)
	}
	return subjects
}

// ownLinks finds the fields that we wrote, whose punctuation is the term's own.
func ownLinks(m *marc.Record) map[string]bool {
	links := map[string]bool{}
	for f := range m.All(provenance) {
		if link := f.Get('8'); link != "" && f.Get('a') == process {
			links[link] = true
		}
	}
	return links
}

func subjectsIn(f *marc.Field, verbatim bool) (subjects []Subject) {
	text := func(value string) string {
		if verbatim {
			return oneLine(value)
		}
		return marcText([]string{value})
	}
	if f.Tag == freeTerms {
		for _, term := range f.Values("a") {
			subjects = append(subjects, subjectsOf(text(term))...)
		}
		return subjects
	}
	var s Subject
	for _, sub := range f.Subfields {
		switch {
		case sub.Code == '0' || sub.Code == '1':
			s.URI = cmp.Or(s.URI, authorityURI(sub.Value))
		case sub.Code < 'a' || sub.Code == 'e' && f.Tag != "611" || text(sub.Value) == "": // Control data, and a name's role.
		case s.Label == "":
			s.Label = text(sub.Value)
		case strings.IndexByte("vxyz", sub.Code) >= 0:
			s.Label += vocab.Separator + text(sub.Value)
		default:
			s.Label += " " + text(sub.Value)
		}
	}
	if !verbatim {
		s.Label = withoutEndPunctuation(s.Label)
	}
	if s.Name() == "" {
		return nil
	}
	return []Subject{s}
}

// authorityURI also knows the control numbers that stand for a URI.
func authorityURI(value string) string {
	id, origin := splitOrigin(oneLine(value))
	if strings.Contains(id, "://") || strings.HasPrefix(id, "urn:") {
		return id
	}
	return vocab.PublishedURI(origin, id)
}

// dropHeadings removes subjects, and the notes on where they came from.
func dropHeadings(m *marc.Record, drops func(Subject) bool) {
	ours, gone := ownLinks(m), map[string]bool{}
	var kept []marc.Field
	for _, f := range m.Fields {
		if !slices.Contains(subjectTags, f.Tag) {
			kept = append(kept, f)
			continue
		}
		verbatim, dropped := ours[f.Get('8')], false
		if f.Tag == freeTerms { // One field may hold many.
			before := len(f.Subfields)
			f.Subfields = slices.DeleteFunc(slices.Clone(f.Subfields), func(s marc.Subfield) bool {
				return slices.ContainsFunc(subjectsIn(&marc.Field{Tag: freeTerms, Subfields: []marc.Subfield{s}}, verbatim), drops)
			})
			dropped = len(f.Subfields) < before && f.Get('a') == ""
		} else {
			dropped = slices.ContainsFunc(subjectsIn(&f, verbatim), drops)
		}
		if !dropped {
			kept = append(kept, f)
		} else if link := f.Get('8'); link != "" {
			gone[link] = true
		}
	}
	for _, f := range kept {
		if f.Tag != provenance {
			delete(gone, f.Get('8'))
		}
	}
	m.Fields = slices.DeleteFunc(kept, func(f marc.Field) bool { return f.Tag == provenance && gone[f.Get('8')] })
}

func addHeadings(m *marc.Record, terms []Term) {
	var fields []marc.Field
	link := lastLink(m)
	for _, term := range terms {
		f := headingField(term)
		if term.Maker != Inherited {
			link++
			mark := marc.Subfield{Code: '8', Value: strconv.Itoa(link) + `\p`}
			f.Subfields = slices.Insert(f.Subfields, 0, mark)
			fields = append(fields, provenanceField(term, mark))
		}
		fields = append(fields, f)
	}
	m.Insert(fields...)
}

func lastLink(m *marc.Record) (last int) {
	for i := range m.Fields {
		for _, link := range m.Fields[i].Values("8") {
			digits := link[:len(link)-len(strings.TrimLeft(link, "0123456789"))]
			if n, err := strconv.ParseInt(digits, 10, 32); err == nil {
				last = max(last, int(n))
			}
		}
	}
	return last
}

func provenanceField(term Term, link marc.Subfield) marc.Field {
	f := marc.Field{Tag: provenance, Ind1: '0' + byte(term.Maker-Machine), Ind2: ' ', Subfields: []marc.Subfield{link}}
	f.Add('a', process)
	if term.Confidence > 0 {
		f.Add('c', strconv.FormatFloat(float64(min(term.Confidence, 1)), 'f', 2, 32))
	}
	if !term.Date.IsZero() {
		f.Add('d', term.Date.Format("20060102"))
	}
	return f
}

var (
	headingTags = map[vocab.Kind]string{
		vocab.Person: "600", vocab.Body: "610", vocab.Meeting: "611", vocab.Title: "630", vocab.Period: "648", vocab.Place: "651", vocab.Genre: "655",
	}
	subdivisionCodes = map[vocab.Kind]byte{vocab.Genre: 'v', vocab.Period: 'y', vocab.Place: 'z'}
	thesaurusCodes   = map[string]byte{"lcsh": '0', "mesh": '2', "": '4'}
)

func headingField(term Term) marc.Field {
	h := term.Heading
	if h == nil || len(h.Parts) == 0 {
		return marc.Field{Tag: freeTerms, Ind1: ' ', Ind2: ' ', Subfields: []marc.Subfield{{Code: 'a', Value: term.Name()}}}
	}
	f := marc.Field{Tag: cmp.Or(headingTags[h.Parts[0].Kind], "650"), Ind1: ' ', Ind2: cmp.Or(thesaurusCodes[h.Scheme.Code], '7')}
	name, dates := oneLine(h.Parts[0].Label), ""
	switch h.Parts[0].Kind {
	case vocab.Person:
		if at := strings.LastIndex(name, ", "); at > 0 && name[at+2] >= '0' && name[at+2] <= '9' {
			name, dates = name[:at+1], name[at+2:]
		}
		if f.Ind1 = '0'; strings.Contains(name, ", ") { // The surname comes first.
			f.Ind1 = '1'
		}
	case vocab.Body, vocab.Meeting:
		f.Ind1 = '2'
	case vocab.Title:
		f.Ind1 = '0'
	}
	f.Add('a', name)
	f.Add('d', dates)
	for _, part := range h.Parts[1:] {
		f.Add(cmp.Or(subdivisionCodes[part.Kind], 'x'), oneLine(part.Label))
	}
	if f.Ind2 == '7' {
		f.Add('2', h.Scheme.Code)
	}
	f.Add('0', term.URI)
	return f
}

package marc

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"iter"

	"catchword/core/read/xmlstream"
)

// What a MARCXML file has before and after its records.
const (
	XMLHeader = xml.Header + `<collection xmlns="http://www.loc.gov/MARC21/slim">` + "\n"
	XMLFooter = "</collection>\n"
)

// ReadXML is Read for MARCXML, also inside an OAI-PMH or SRU response.
func ReadXML(stream io.Reader) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		r := xmlReader{yield: yield}
		for token, err := range xmlstream.Tokens(stream) {
			if err != nil && !errors.Is(err, xmlstream.ErrMalformed) {
				yield(nil, err)
				return
			}
			if !r.take(token, err) {
				return
			}
		}
		switch {
		case r.begun():
			r.finish(errCutShort)
		case r.count == 0:
			yield(nil, ErrNotMARC)
		case r.inCollection || r.inRecord:
			yield(nil, &RecordError{r.count + 1, errors.New("the file is cut short before it")})
		}
	}
}

type xmlReader struct {
	yield                  func(*Record, error) bool
	count                  int
	record                 Record
	err                    error
	text                   []byte
	inCollection, inRecord bool
}

func (r *xmlReader) begun() bool { return r.record.Leader != "" || len(r.record.Fields) > 0 }

func (r *xmlReader) take(token xml.Token, err error) (more bool) {
	if r.inRecord || r.begun() {
		r.err = cmp.Or(r.err, err)
	}
	switch token := token.(type) {
	case xml.CharData:
		r.text = append(r.text, token...)
	case xml.StartElement:
		return r.open(token)
	case xml.EndElement:
		return r.close(token.Name.Local)
	}
	return true
}

func (r *xmlReader) open(element xml.StartElement) (more bool) {
	first := func(name string) byte { return (xmlstream.Attribute(element, name) + " ")[0] }
	r.text = r.text[:0]
	switch fields := r.record.Fields; element.Name.Local {
	case "collection":
		r.inCollection = true
	case "record": // An envelope's own record element has no fields, and so passes.
		more = !r.begun() || r.finish(errCutShort)
		r.inRecord, r.err = true, nil
		return more
	case "controlfield":
		r.record.Fields = append(fields, Field{Tag: xmlstream.Attribute(element, "tag")})
	case "datafield":
		r.record.Fields = append(fields, Field{Tag: xmlstream.Attribute(element, "tag"), Ind1: first("ind1"), Ind2: first("ind2")})
	case "subfield":
		if len(fields) > 0 {
			f := &fields[len(fields)-1]
			f.Subfields = append(f.Subfields, Subfield{Code: first("code")})
		}
	}
	return true
}

func (r *xmlReader) close(name string) (more bool) {
	last := &Field{}
	if n := len(r.record.Fields); n > 0 {
		last = &r.record.Fields[n-1]
	}
	switch name {
	case "collection":
		r.inCollection = false
	case "record":
		r.inRecord = false
		return !r.begun() || r.finish(nil)
	case "leader":
		r.record.Leader = string(r.text)
	case "controlfield":
		last.Value = string(r.text)
	case "subfield":
		if n := len(last.Subfields); n > 0 {
			last.Subfields[n-1].Value = string(r.text)
		}
	}
	return true
}

func (r *xmlReader) finish(err error) (more bool) {
	record := r.record
	err = cmp.Or(r.err, err)
	for i := 0; i < len(record.Fields) && err == nil; i++ {
		err = record.Fields[i].check()
	}
	r.count++
	r.record, r.err = Record{}, nil
	if err != nil {
		return r.yield(nil, &RecordError{r.count, err})
	}
	return r.yield(&record, nil)
}

// AppendXML appends the record as an element, for between XMLHeader and XMLFooter.
// As the schema demands, control fields come first, and empty data fields are left out.
func (r *Record) AppendXML(out []byte) []byte {
	add := func(texts ...string) {
		for _, text := range texts {
			out = append(out, text...)
		}
	}
	leader := r.leader()
	add("<record>\n  <leader>", string(leader[:]), "</leader>\n")
	for i := range r.Fields {
		if f := &r.Fields[i]; f.IsControl() {
			add(`  <controlfield tag="`, xmlstream.Escape(f.Tag), `">`, xmlstream.Escape(f.Value), "</controlfield>\n")
		}
	}
	for i := range r.Fields {
		f := &r.Fields[i]
		if len(f.Subfields) == 0 {
			continue
		}
		add(`  <datafield tag="`, xmlstream.Escape(f.Tag), `" ind1="`, string(indicator(f.Ind1)), `" ind2="`, string(indicator(f.Ind2)), "\">\n")
		for _, s := range f.Subfields {
			add(`    <subfield code="`, xmlstream.Escape(string(s.Code)), `">`, xmlstream.Escape(s.Value), "</subfield>\n")
		}
		add("  </datafield>\n")
	}
	add("</record>\n")
	return out
}

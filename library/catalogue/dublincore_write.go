package catalogue

import (
	"cmp"
	"encoding/xml"
	"slices"

	"catchword/core/read/xmlstream"
)

// dublinCoreEncoder wraps several records in one element, as the schema has none for a list.
type dublinCoreEncoder struct{ single bool }

func (e dublinCoreEncoder) Head() []byte {
	if e.single {
		return []byte(xml.Header)
	}
	return []byte(xml.Header + `<records xmlns:oai_dc="` + oaiSpace + `">` + "\n")
}

func (e dublinCoreEncoder) Foot() []byte {
	if e.single {
		return nil
	}
	return []byte("</records>\n")
}

func (dublinCoreEncoder) Append(out []byte, item *Item) ([]byte, error) {
	var elements []Element
	var terms []Term
	if original := item.original(DublinCore); original != nil {
		elements = slices.DeleteFunc(slices.Clone(original.Elements), func(e Element) bool {
			return e.local() == "subject" && slices.ContainsFunc(subjectsOf(e.Value), item.drops)
		})
		terms = item.lacking(describeDublinCore(elements).Subjects, false)
	} else {
		elements, terms = newDublinCore(item), item.all(false)
	}
	for _, term := range terms {
		elements = append(elements, Element{Name: "dc:subject", Attributes: ` xml:lang="` + xmlstream.Escape(cmp.Or(item.language(term), "und")) + `"`, Value: term.Name()})
	}
	out = append(out, dcRoot...)
	for _, e := range elements {
		out = append(out, "  <"+e.Name+e.Attributes+">"+xmlstream.Escape(e.Value)+"</"+e.Name+">\n"...)
	}
	return append(out, "</oai_dc:dc>\n"...), nil
}

func newDublinCore(item *Item) (elements []Element) {
	add := func(name string, values ...string) {
		for _, value := range values {
			if value != "" {
				elements = append(elements, Element{Name: "dc:" + name, Value: value})
			}
		}
	}
	add("title", item.Title)
	add("creator", item.Authors...)
	add("description", item.Abstract)
	add("date", yearText(item.Year))
	add("language", item.Lang)
	add("identifier", item.id())
	if item.DOI != "" {
		add("identifier", "https://doi.org/"+item.DOI)
	}
	if item.URL != item.ID {
		add("identifier", item.URL)
	}
	return elements
}

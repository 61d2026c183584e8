package parse

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"strings"

	"catchword/core/read/xmlstream"
	"catchword/core/vocab"
)

func fromXML(in io.Reader, head []byte) (source *vocab.Source, err error) {
	switch root, _ := rootOf(newDecoder(bytes.NewReader(head))); {
	case root.Name.Local == "RDF" || strings.HasPrefix(root.Name.Space, "http://www.w3.org/200") || root.Name.Space == mads:
		source, err = rdfXML(newDecoder(in))
	case root.Name.Local == "DescriptorRecordSet" || root.Name.Local == "DescriptorRecord":
		source, err = mesh(newDecoder(in))
	case root.Name.Local == "collection" || root.Name.Local == "record" || bytes.Contains(head, []byte("loc.gov/MARC21/slim")):
		return authorities(in)
	case strings.EqualFold(root.Name.Local, "html"):
		return nil, errors.New("it is a web page; save the file that the page links to")
	case root.Name.Local != "":
		return nil, fmt.Errorf("it is XML of a kind that is not read (%s); use a SKOS, MeSH descriptor or MARC authority edition", root.Name.Local)
	default:
		_, err = rootOf(newDecoder(in))
		return nil, cmp.Or(explainXML(err), ErrFormat)
	}
	return source, explainXML(err)
}

func explainXML(err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok && syntax.Msg == "unexpected EOF" || errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	} else if ok {
		return fmt.Errorf("line %d: the XML is malformed: %s", syntax.Line, syntax.Msg)
	}
	return err
}

func newDecoder(in io.Reader) *xml.Decoder {
	decoder := xml.NewDecoder(in)
	decoder.Entity, decoder.CharsetReader = maps.Clone(xml.HTMLEntity), xmlstream.Charset
	return decoder
}

var entityDeclaration = regexp.MustCompile(`<!ENTITY\s+(\S+)\s+["']([^"']{0,500})["']`)

// rootOf reads up to the first element. It takes in the entities with which ontology editors shorten URIs.
func rootOf(decoder *xml.Decoder) (xml.StartElement, error) {
	for {
		token, err := decoder.Token()
		switch token := token.(type) {
		case xml.StartElement:
			return token, nil
		case xml.Directive:
			for _, declared := range entityDeclaration.FindAllStringSubmatch(string(token), -1) {
				value := declared[2]
				if name, rest, found := strings.Cut(value, ";"); found && strings.HasPrefix(name, "&") {
					value = decoder.Entity[name[1:]] + rest
				}
				decoder.Entity[declared[1]] = value[:min(len(value), vocab.MaxLabel)]
			}
		}
		if err != nil {
			return xml.StartElement{}, err
		}
	}
}

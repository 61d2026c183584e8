package pdfcopy

import (
	"bytes"
	"encoding/xml"
	"regexp"
	"slices"
	"strings"

	"catchword/core/read/xmlstream"
)

const emptyPacket = "<?xpacket begin=\"\ufeff\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n" +
	`<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">` + "\n" +
	"</rdf:RDF></x:xmpmeta>\n<?xpacket end=\"w\"?>"

// subjectsIn lists a packet's dc:subject.
func subjectsIn(packet []byte) (subjects []string) {
	inside := false
	for token, err := range xmlstream.Tokens(bytes.NewReader(packet)) {
		if err != nil {
			continue // Packets are often padded with junk.
		}
		switch token := token.(type) {
		case xml.StartElement:
			inside = inside || token.Name == xml.Name{Space: "dc", Local: "subject"}
		case xml.EndElement:
			inside = inside && token.Name.Local != "subject"
		case xml.CharData:
			if text := strings.TrimSpace(string(token)); inside && text != "" {
				subjects = append(subjects, text)
			}
		}
	}
	return subjects
}

// withKeywords changes no byte of a packet but for the two properties.
func withKeywords(packet []byte, keywords []string, list string) []byte {
	const closing = "</rdf:RDF>"
	if !bytes.Contains(packet, []byte(closing)) {
		packet = []byte(emptyPacket)
	}
	for _, name := range []string{"dc:subject", "pdf:Keywords"} {
		property := regexp.MustCompile(`(?s)<` + name + `(\s[^>]*)?/>|<` + name + `[\s>].*?</` + name + `\s*>|\s` + name + `\s*=\s*("[^"]*"|'[^']*')`)
		packet = property.ReplaceAll(packet, nil)
	}
	about := []byte(`rdf:about=""`) // All descriptions must agree on it.
	if found := regexp.MustCompile(`rdf:about=("[^"]*"|'[^']*')`).Find(packet); found != nil {
		about = found
	}
	var added strings.Builder
	added.WriteString(`<rdf:Description ` + string(about) + ` xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:pdf="http://ns.adobe.com/pdf/1.3/">` + "\n<dc:subject><rdf:Bag>")
	for _, keyword := range keywords {
		added.WriteString("<rdf:li>" + xmlstream.Escape(keyword) + "</rdf:li>")
	}
	added.WriteString("</rdf:Bag></dc:subject>\n<pdf:Keywords>" + xmlstream.Escape(list) + "</pdf:Keywords>\n</rdf:Description>\n")
	return slices.Insert(packet, bytes.LastIndex(packet, []byte(closing)), []byte(added.String())...)
}

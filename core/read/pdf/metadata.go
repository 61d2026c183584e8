package pdf

import (
	"encoding/xml"
	"io"
	"strings"

	objects "github.com/ledongthuc/pdf"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// metadata is what a PDF's object tree says: Info, XMP, /Lang and the outline.
type metadata struct {
	Title, DOI, Lang string
	Authors, Outline []string
	Year             int
}

// metadata returns what it has read so far if the parser, which is stricter than
// PDFium, gives up.
func (s *server) metadata() (m metadata) {
	defer func() { _ = recover() }()
	offered := false
	tree, err := objects.NewReaderEncrypted(s.content, s.content.Size(), func() string {
		if offered {
			return ""
		}
		offered = true
		return s.password
	})
	if err != nil {
		return m
	}
	info, root := tree.Trailer().Key("Info"), tree.Trailer().Key("Root")
	m.Title, m.Lang = draft.Clean(info.Key("Title").Text()), root.Key("Lang").Text()
	m.Authors = cue.Names(draft.Clean(info.Key("Author").Text()))
	m.DOI = cue.DOI(info.Key("doi").Text() + " " + info.Key("Subject").Text())
	m.addOutline(root.Key("Outlines").Key("First"), 0)
	if stream := root.Key("Metadata"); stream.Kind() == objects.Stream {
		const mostXMP = 1 << 20
		m.addXMP(io.LimitReader(stream.Reader(), mostXMP))
	}
	return m
}

// addOutline has limits because a damaged outline may be a loop.
func (m *metadata) addOutline(entry objects.Value, depth int) {
	const mostEntries, deepest = 500, 3
	for ; entry.Kind() == objects.Dict && len(m.Outline) < mostEntries && depth < deepest; entry = entry.Key("Next") {
		m.Outline = append(m.Outline, draft.Clean(entry.Key("Title").Text()))
		m.addOutline(entry.Key("First"), depth+1)
	}
}

func (m *metadata) addXMP(packet io.Reader) {
	var property string
	var creators []string
	decoder := xml.NewDecoder(packet)
	for token, err := decoder.RawToken(); err == nil; token, err = decoder.RawToken() {
		switch token := token.(type) {
		case xml.StartElement:
			if token.Name.Space != "rdf" {
				property = token.Name.Space + ":" + token.Name.Local
			}
		case xml.CharData:
			switch value := draft.Clean(string(token)); {
			case value == "":
			case property == "dc:title" && m.Title == "":
				m.Title = value
			case property == "dc:creator":
				creators = append(creators, cue.Names(value)...)
			case strings.HasSuffix(property, ":doi"), property == "dc:identifier" && m.DOI == "":
				m.DOI = cue.DOI(value)
			case property == "prism:coverDate", property == "prism:publicationDate", property == "prism:coverDisplayDate":
				m.Year = cue.Year(value)
			}
		}
	}
	if len(creators) > len(m.Authors) {
		m.Authors = creators
	}
}

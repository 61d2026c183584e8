// Package office reads the formats that are zipped XML: DOCX, PPTX, OpenDocument
// text and slides, and EPUB.
package office

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"catchword/core/read/draft"
	"catchword/core/read/plain"
	"catchword/core/read/xmlstream"
)

// Read reads whichever of the formats a zip file holds, and names that format.
func Read(content io.ReaderAt, size int64) (d *draft.Draft, format string, err error) {
	zipped, err := zip.NewReader(content, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, "", draft.ErrDamaged
	}
	a := &archive{parts: make(map[string]*zip.File, len(zipped.File)), allowance: draft.MaxUnpacked}
	for _, file := range zipped.File {
		a.parts[strings.ToLower(strings.ReplaceAll(file.Name, `\`, "/"))] = file
	}
	main := a.relationships("").ofType("officeDocument")
	switch mediaType, _ := a.bytes("mimetype"); {
	case strings.HasPrefix(main, "word/"):
		d, err = readDOCX(a, main)
		return d, "docx", err
	case strings.HasPrefix(main, "ppt/"):
		d, err = readPPTX(a, main)
		return d, "pptx", err
	case a.has("META-INF/container.xml"):
		d, err = readEPUB(a)
		return d, "epub", err
	case strings.Contains(string(mediaType), "opendocument.text"):
		d, err = readOpenDocument(a)
		return d, "odt", err
	case strings.Contains(string(mediaType), "opendocument.presentation"):
		d, err = readOpenDocument(a)
		return d, "odp", err
	case strings.HasPrefix(main, "xl/"), strings.Contains(string(mediaType), "opendocument"):
		return nil, "", fmt.Errorf("%w: save the spreadsheet or drawing as PDF", draft.ErrUnsupported)
	}
	return nil, "", fmt.Errorf("%w: it is an archive, so unpack it first", draft.ErrUnsupported)
}

type archive struct {
	parts map[string]*zip.File
	// allowance is how many more bytes may be unpacked.
	allowance uint64
}

func (a *archive) has(name string) bool { return a.parts[strings.ToLower(name)] != nil }

// open trusts a part's stated size, as package zip fails a part that exceeds it.
func (a *archive) open(name string) (io.ReadCloser, error) {
	part := a.parts[strings.ToLower(name)]
	if part == nil {
		return nil, draft.ErrDamaged
	}
	if part.UncompressedSize64 > a.allowance {
		return nil, draft.TooLarge("unpacked text", draft.MaxUnpacked)
	}
	a.allowance -= part.UncompressedSize64
	reader, err := part.Open()
	if err != nil {
		return nil, draft.ErrDamaged
	}
	return reader, nil
}

func (a *archive) bytes(name string) ([]byte, error) {
	reader, err := a.open(name)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	data, err := io.ReadAll(reader)
	if err != nil {
		return nil, draft.ErrDamaged
	}
	return data, nil
}

// tag is the start of an XML element, with no regard to namespaces.
type tag struct{ xml.StartElement }

func (t tag) name() string { return t.Name.Local }

func (t tag) attribute(name string) string { return xmlstream.Attribute(t.StartElement, name) }

// visitor is told of each piece of an XML part. Any of its functions may be nil.
type visitor struct {
	// start returns false to skip the element.
	start func(tag) bool
	end   func(name string)
	// text is also told the name of the element that the text is directly in.
	text func(parent, text string)
}

func (a *archive) walk(name string, v visitor) error {
	const deepest = 512
	reader, err := a.open(name)
	if err != nil {
		return err
	}
	defer reader.Close()
	decoder := xml.NewDecoder(plain.Unmarked(reader))
	decoder.CharsetReader, decoder.Entity = xmlstream.Charset, xml.HTMLEntity
	var open []string
	skipped := 0
	for len(open)+skipped < deepest {
		token, err := decoder.RawToken()
		if err == io.EOF && len(open) == 0 { //nolint:errorlint // The decoder returns it bare.
			return nil
		}
		switch token := token.(type) {
		case nil:
			return draft.ErrDamaged
		case xml.StartElement:
			if skipped > 0 || v.start != nil && !v.start(tag{token}) {
				skipped++
			} else {
				open = append(open, token.Name.Local)
			}
		case xml.EndElement:
			if skipped > 0 {
				skipped--
			} else if open = open[:max(len(open)-1, 0)]; v.end != nil {
				v.end(token.Name.Local)
			}
		case xml.CharData:
			if skipped == 0 && v.text != nil && len(open) > 0 {
				v.text(open[len(open)-1], string(token))
			}
		}
	}
	return draft.ErrDamaged
}

// resolve returns the name of the part that a link in another part points to.
func resolve(from, link string) string {
	if absolute, found := strings.CutPrefix(link, "/"); found {
		return absolute
	}
	return path.Join(path.Dir(from), link)
}

// relationship is a link from one part of an Office Open XML file to another.
type relationship struct{ id, kind, target string }

type relationships []relationship

// relationships returns the links of a part, or of the whole file for "".
func (a *archive) relationships(part string) (links relationships) {
	folder, file := path.Split(part)
	// A part without links has no such list.
	_ = a.walk(folder+"_rels/"+file+".rels", visitor{start: func(t tag) bool {
		links = append(links, relationship{t.attribute("Id"), path.Base(t.attribute("Type")), resolve(part, t.attribute("Target"))})
		return true
	}})
	return links
}

func (links relationships) ofType(kind string) string {
	for _, link := range links {
		if link.kind == kind {
			return link.target
		}
	}
	return ""
}

package office

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
	"catchword/core/read/markup"
)

func readEPUB(a *archive) (*draft.Draft, error) {
	var packagePart string
	err := a.walk("META-INF/container.xml", visitor{start: func(t tag) bool {
		packagePart = cmp.Or(packagePart, t.attribute("full-path"))
		return true
	}})
	if err != nil {
		return nil, err
	}
	book := &draft.Draft{Styled: true}
	chapters, err := readPackage(a, packagePart, book)
	if err != nil {
		return nil, err
	}
	// Fonts are often encrypted in books that are free to read.
	encrypted, _ := a.bytes("META-INF/encryption.xml")
	for _, chapter := range chapters {
		if strings.Contains(string(encrypted), chapter+`"`) {
			return nil, fmt.Errorf("%w: it is protected by DRM", draft.ErrUnsupported)
		}
		if !a.has(chapter) {
			book.Warnings = append(book.Warnings, "the book lacks its part "+draft.Clean(chapter))
			continue
		}
		data, err := a.bytes(chapter)
		if err != nil {
			return nil, err
		}
		page, err := markup.HTML(data)
		if err != nil {
			return nil, err
		}
		addChapter(book, page.Blocks)
	}
	return book, nil
}

// addChapter takes a chapter's title for a heading, unless it is the book's.
func addChapter(book *draft.Draft, blocks []draft.Block) {
	for _, block := range blocks {
		if block.Role == draft.Title && book.Title != "" {
			block.Role = draft.Heading
		}
		book.Blocks = append(book.Blocks, block)
	}
}

// readPackage fills in the book's metadata, and returns its parts in the order
// of reading.
func readPackage(a *archive, part string, book *draft.Draft) (chapters []string, err error) {
	files := map[string]string{}
	err = a.walk(part, visitor{
		start: func(t tag) bool {
			if t.name() == "item" && strings.Contains(t.attribute("media-type"), "html") {
				link, _ := url.PathUnescape(t.attribute("href"))
				files[t.attribute("id")] = resolve(part, cmp.Or(link, t.attribute("href")))
			} else if file := files[t.attribute("idref")]; t.name() == "itemref" && file != "" {
				chapters = append(chapters, file)
			}
			return true
		},
		text: func(parent, text string) {
			switch text = draft.Clean(text); parent {
			case "title":
				book.Title = cmp.Or(book.Title, text)
			case "creator":
				if names := cue.Names(text); len(names) > 1 {
					book.Authors = append(book.Authors, names...)
				} else {
					book.Authors = append(book.Authors, text)
				}
			case "date":
				book.Year = cmp.Or(book.Year, cue.Year(text))
			case "identifier":
				book.DOI = cmp.Or(book.DOI, cue.DOI(text))
			}
		},
	})
	return slices.Compact(chapters), err
}

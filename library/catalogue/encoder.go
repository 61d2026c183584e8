package catalogue

// Options adjust what an encoder writes.
type Options struct {
	// Single says that the file is to hold one record.
	Single bool
	// Collection is the handle of the DSpace collection for new items.
	Collection string
	// Marked starts a spreadsheet with the byte order mark by which Excel knows UTF-8.
	Marked bool
	// Warn is told of what concerns the whole file.
	Warn func(string)
}

// Encoder writes one file: its head, each item, and its foot.
type Encoder interface {
	Head() []byte
	// Append adds an item to out. After an error, that item is left out and the rest can follow.
	Append(out []byte, item *Item) ([]byte, error)
	Foot() []byte
}

// Surveyor is an Encoder whose head depends on the items. It must see each before Head.
type Surveyor interface {
	Survey(item *Item)
}

// bare is for formats with nothing around their records.
type bare struct{}

func (bare) Head() []byte { return nil }
func (bare) Foot() []byte { return nil }

// NewEncoder returns an encoder for one file, or nil for a format that is not this package's.
func NewEncoder(format Format, options Options) Encoder {
	if options.Warn == nil {
		options.Warn = func(string) {}
	}
	switch format {
	case MARC:
		return isoEncoder{}
	case MARCXML:
		return marcXMLEncoder{}
	case DSpace:
		return newDSpaceEncoder(options)
	case DublinCore:
		return dublinCoreEncoder{single: options.Single}
	case BibTeX:
		return &bibTeXEncoder{keys: map[string]bool{}, macros: map[string]string{}}
	case RIS:
		return risEncoder{}
	case CSV:
		return newCSVEncoder(options)
	case Annif:
		return annifEncoder{}
	case Zotero:
		return zoteroEncoder{}
	}
	return nil
}

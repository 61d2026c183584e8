package catalogue

import (
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	"catchword/core/read"
	"catchword/core/read/draft"
	"catchword/core/read/plain"
)

// Format is a kind of catalogue file.
type Format string

// The formats. An original is of the format MARC, whichever way it was written.
const (
	MARC       Format = "marc"
	MARCXML    Format = "marcxml"
	DSpace     Format = "dspace"
	DublinCore Format = "dc"
	BibTeX     Format = "bibtex"
	RIS        Format = "ris"
	CSV        Format = "csv"
	Annif      Format = "annif"
	Zotero     Format = "zotero"
)

// Records yields records, and an error in the place of each bad one.
type Records = iter.Seq2[*Record, error]

var errNoRecords = errors.New("the file holds no record")

// Extensions lists the usual endings of the names of catalogue files.
func Extensions() []string {
	return []string{".mrc", ".marc", ".marcxml", ".xml", ".csv", ".tsv", ".bib", ".bibtex", ".ris"}
}

var endings = map[string]Format{
	".mrc": MARC, ".marc": MARC, ".marcxml": MARC, ".csv": CSV, ".tsv": CSV, ".bib": BibTeX, ".bibtex": BibTeX, ".ris": RIS,
}

type signature struct {
	format Format
	shape  *regexp.Regexp
	// inText says that a file of this shape is a catalogue even under the name of a text.
	inText bool
}

var signatures = sync.OnceValue(func() []signature {
	return []signature{
		{MARC, regexp.MustCompile(`^\s*\d{5}[ -~]{5}22\d{5}[ -~]{3}45[ -~]*\x1e`), true},
		{MARC, regexp.MustCompile(`(?s)^\s*<.*(loc\.gov/MARC21/slim|<(\w+:)?datafield\s)`), false},
		{DublinCore, regexp.MustCompile(`(?s)^\s*<.*(<OAI-PMH|OAI/2\.0/oai_dc|<dc:title)`), false},
		{RIS, regexp.MustCompile(`^(\s*[\w ]+:.*\n){0,5}\s*TY  ?- .*\n\s*[A-Z][A-Z0-9]  ?-`), true},
		{BibTeX, regexp.MustCompile(`^(\s*%.*\n)*\s*@\w+\s*\{[^\s,]*,\s*\w+\s*=`), true},
		{CSV, regexp.MustCompile(`^"?id"?,.*(\bdc\.|\bkeywords\b)`), false},
		{CSV, regexp.MustCompile(`^.*\t<\S+://\S+>`), false},
	}
})

// Detect returns the format in which Read is to take a file, or "" if it is no catalogue.
func Detect(path string) Format {
	name := strings.TrimSuffix(strings.ToLower(path), ".gz")
	ending := filepath.Ext(name)
	isText := ending == ".txt"
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || read.IsCorpus(name) || read.Supported(name) && !isText {
		return ""
	}
	if named := endings[ending]; named != "" {
		return named
	}
	stream, closer, err := open(path)
	if err != nil {
		return ""
	}
	defer closer.Close()
	head, _ := io.ReadAll(io.LimitReader(plain.Unmarked(stream), 8<<10)) // Reading the file says what is wrong with it.
	text := plain.UnixLines(string(head))
	if isText && !strings.ContainsAny(text, "@\x1e") && !strings.Contains(text, "TY ") {
		return ""
	}
	for _, s := range signatures() {
		if (s.inText || !isText) && s.shape.MatchString(text) {
			return s.format
		}
	}
	return ""
}

func open(path string) (io.Reader, io.Closer, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, nil, errors.Unwrap(err) // The caller names the file.
	}
	unzipped, err := plain.Unpacked(file)
	if err != nil {
		return nil, nil, errors.Join(read.ErrDamaged, file.Close())
	}
	return unzipped, file, nil
}

// ReadFile is Read for a file, gzipped or not.
func ReadFile(path string, format Format) Records {
	return func(yield func(*Record, error) bool) {
		stream, closer, err := open(path)
		if err != nil {
			yield(nil, err)
			return
		}
		defer closer.Close()
		Read(stream, format)(yield)
	}
}

// Read yields a stream's records. Either MARC format stands for both, and CSV,
// DSpace and Annif for any table. Errors leave naming the file to the caller.
func Read(stream io.Reader, format Format) Records {
	return func(yield func(*Record, error) bool) {
		none := true
		for record, err := range recordsIn(stream, format) {
			if none = false; !yield(record, err) {
				return
			}
		}
		if none {
			yield(nil, errNoRecords)
		}
	}
}

func recordsIn(stream io.Reader, format Format) Records {
	switch format {
	case MARC, MARCXML:
		return readMARC(stream)
	case DublinCore:
		return readDublinCore(stream)
	}
	text, err := decode(stream)
	switch {
	case err != nil:
		return failing(err)
	case strings.TrimSpace(text) == "":
		return failing(errNoRecords)
	case format == BibTeX:
		return readBibTeX(text)
	case format == RIS:
		return readRIS(text)
	case isAnnif(text):
		return readAnnif(text)
	}
	return readTable(text)
}

func failing(err error) Records { return func(yield func(*Record, error) bool) { yield(nil, err) } }

// decode returns a whole text with Unix line ends.
func decode(stream io.Reader) (string, error) {
	data, err := io.ReadAll(io.LimitReader(stream, draft.MaxHeld+1))
	if err != nil {
		return "", fmt.Errorf("%w: %w", read.ErrDamaged, err)
	} else if len(data) > draft.MaxHeld {
		return "", draft.TooLarge("a CSV, BibTeX or RIS file", draft.MaxHeld)
	}
	return plain.Decode(data, "")
}

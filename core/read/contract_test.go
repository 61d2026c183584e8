package read

import (
	"context"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"catchword/core/read/draft"
)

// Failer is what testing.TB and rapid.T have in common.
type Failer interface {
	Fatalf(format string, arguments ...any)
}

// CheckContract fails unless a document is as Document's comments promise.
func CheckContract(t Failer, doc *Document) {
	if !utf8.ValidString(doc.Text) || !norm.NFC.IsNormalString(doc.Text) {
		t.Fatalf("the text is not valid NFC: %+q", doc.Text)
	}
	if at := strings.IndexFunc(doc.Text, func(r rune) bool {
		return unicode.IsControl(r) && r != '\n' && r != '\t' || r == 0xAD || r >= 'ﬀ' && r <= 'ﬆ'
	}); at >= 0 {
		t.Fatalf("the text has a control code or a ligature at %d: %+q", at, doc.Text)
	}
	end := 0
	for _, s := range doc.Sections {
		if s.Start < end || s.End <= s.Start || s.End > len(doc.Text) || s.Kind == "" {
			t.Fatalf("section %v is empty, out of order or out of range", s)
		}
		if first, _, _ := strings.Cut(doc.Text[s.Start:s.End], "\n"); s.Heading != "" && s.Heading != first {
			t.Fatalf("section %v starts with %q", s, first)
		}
		end = s.End
	}
}

// ParseHere reads a file of a markup or an office format without a worker, so
// that a fuzzer sees the parser's paths and its panics.
func ParseHere(name string, data []byte) (*Document, error) {
	f, err := identify(name, data)
	if err != nil || f == formatPDF || f == formatImage {
		return nil, ErrUnsupported
	}
	source := draft.Source{Data: data}
	if f == formatText {
		return new(Reader).document(context.Background(), name, source)
	}
	d, _, err := parse(f, source)
	if err != nil {
		return nil, err
	}
	findTitle(d)
	return Structure(d), nil
}

// Structure finishes a draft as Reader does.
func Structure(d *draft.Draft) *Document {
	doc := structure(d)
	doc.describe(d)
	return doc
}

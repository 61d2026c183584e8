package catalogue

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// annifURIs reads a list of "<uri>", and reports whether the text is one.
func annifURIs(list string) (subjects []Subject, ok bool) {
	for word := range strings.FieldsSeq(unquoted(list)) {
		if len(word) < 3 || word[0] != '<' || word[len(word)-1] != '>' || !strings.Contains(word, ":") {
			return nil, false
		}
		subjects = append(subjects, Subject{URI: word[1 : len(word)-1]})
	}
	return subjects, true
}

// unquoted undoes what a spreadsheet does to a cell that it saves.
func unquoted(cell string) string {
	if text, rest, quoted := cutQuoted(strings.TrimSpace(cell)); quoted && rest == "" {
		return text
	}
	return cell
}

// isAnnif goes by the first lines: a table would have a header.
func isAnnif(text string) bool {
	seen := 0
	for line := range strings.Lines(text) {
		_, list, _ := strings.Cut(line, "\t")
		if subjects, _ := annifURIs(list); len(subjects) > 0 {
			return true
		}
		if seen++; seen == 10 || strings.TrimSpace(list) != "" {
			break
		}
	}
	return false
}

func readAnnif(text string) Records {
	return func(yield func(*Record, error) bool) {
		number := 0
		for line := range strings.Lines(text) {
			if number++; strings.TrimSpace(line) == "" {
				continue
			}
			var record *Record
			var err error
			tab := strings.LastIndexByte(strings.TrimRight(line, "\t\n "), '\t')
			if tab < 0 {
				tab = strings.IndexByte(line, '\t')
			}
			if subjects, ok := annifURIs(line[tab+1:]); tab > 0 && ok {
				record = &Record{Abstract: strings.Clone(unquoted(line[:tab])), Subjects: subjects}
			} else {
				err = fmt.Errorf("line %d: it is not a text, a tab and a list of <uri>", number)
			}
			if !yield(record, err) {
				return
			}
		}
	}
}

// SubjectsBeside returns the subjects that x.tsv or x.key gives the text x.txt, as
// in the corpora of Annif, Maui and KEA. A file of another shape gives none.
func SubjectsBeside(path string) (subjects []Subject, found bool) {
	ending := filepath.Ext(path)
	if !strings.EqualFold(ending, ".txt") {
		return nil, false
	}
	const largest = 1 << 20
	for _, beside := range []string{".tsv", ".key"} {
		beside = strings.TrimSuffix(path, ending) + beside
		if info, err := os.Stat(beside); err != nil || !info.Mode().IsRegular() || info.Size() > largest {
			continue
		}
		if stream, closer, err := open(beside); err == nil {
			text, err := decode(stream)
			if subjects, found = subjectList(text); errors.Join(err, closer.Close()) == nil && found {
				return subjects, true
			}
		}
	}
	return nil, false
}

func subjectList(text string) (subjects []Subject, ok bool) {
	for line := range strings.Lines(text) {
		first, rest, _ := strings.Cut(strings.TrimSpace(line), "\t")
		label, _, _ := strings.Cut(rest, "\t")
		uris, _ := annifURIs(first)
		switch {
		case len(uris) == 1:
			subjects = append(subjects, Subject{Label: oneLine(label), URI: uris[0].URI})
		case isWebAddress(first):
			subjects = append(subjects, Subject{Label: oneLine(label), URI: first})
		case strings.Trim(rest, "0123456789") == "": // Maui adds how many people gave the term.
			subjects = append(subjects, subjectsOf(first)...)
		default:
			return nil, false
		}
	}
	return subjects, true
}

// SubjectFile is what stands beside an item's text in a corpus folder.
func SubjectFile(item *Item) (out []byte) {
	for _, term := range item.lacking(nil, true) {
		if term.URI != "" {
			out = append(out, bracketed(term.URI)+"\t"...)
		}
		out = append(out, term.Name()+"\n"...)
	}
	return out
}

var uriEscapes = strings.NewReplacer(" ", "%20", "<", "%3C", ">", "%3E")

func bracketed(uri string) string { return "<" + uriEscapes.Replace(uri) + ">" }

type annifEncoder struct{ bare }

func (annifEncoder) Append(out []byte, item *Item) ([]byte, error) {
	var uris, free []string
	for _, term := range item.lacking(nil, true) {
		if term.URI != "" {
			uris = append(uris, bracketed(term.URI))
		} else {
			free = append(free, term.Label)
		}
	}
	if len(free) > 0 {
		item.warn("a TSV corpus holds only concepts, so export to a folder to keep: %s", strings.Join(free, "; "))
	}
	return append(out, oneLine(item.Text)+"\t"+strings.Join(uris, " ")+"\n"...), nil
}

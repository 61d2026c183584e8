// Package parse reads vocabularies from files: SKOS, MADS/RDF, MeSH, MARC
// authority records, tables and lists, compressed or not. It goes by what a file
// holds, and streams all but tables. A file that is cut short or malformed is
// refused whole, since half an edition would pass for a smaller one.
package parse

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"catchword/core/lang"
	"catchword/core/read/plain"
	"catchword/core/vocab"
)

// Extensions are those that vocabularies usually have.
var Extensions = slices.Concat(structured, tabular, []string{".gz", ".bz2", ".zip"})

var (
	structured = []string{".ttl", ".nt", ".n3", ".rdf", ".owl", ".skos", ".xml", ".marcxml", ".mrc", ".marc"}
	tabular    = []string{".tsv", ".csv", ".txt"}
)

// ErrFormat means that a file is of no kind that holds a vocabulary.
var ErrFormat = errors.New("it is not a vocabulary in SKOS (Turtle, RDF/XML, N-Triples), MeSH XML, MARC, TSV, CSV or a list of terms")

const headSize = 64 << 10

// File reads a vocabulary. Report, if set, is told how many of the file's bytes are read.
func File(ctx context.Context, name string, report func(done, total int)) (*vocab.Source, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	} else if info.IsDir() {
		return nil, errors.New("it is a folder, and a vocabulary is one file")
	}
	in := &watched{ctx: ctx, file: file, size: int(info.Size()), report: report}
	buffered := bufio.NewReaderSize(in, headSize)
	if head, _ := buffered.Peek(4); string(head) == "PK\x03\x04" {
		return archive(in)
	}
	return Stream(name, buffered)
}

// watched is a file whose reading is reported, and can be cancelled.
type watched struct {
	ctx        context.Context
	file       *os.File
	done, size int
	report     func(done, total int)
}

func (w *watched) Read(p []byte) (int, error) { return w.note(w.file.Read(p)) }

func (w *watched) ReadAt(p []byte, offset int64) (int, error) {
	return w.note(w.file.ReadAt(p, offset))
}

func (w *watched) note(n int, err error) (int, error) {
	if w.done += n; w.report != nil && w.done/headSize != (w.done-n)/headSize {
		w.report(min(w.done, w.size), w.size)
	}
	return n, cmp.Or(w.ctx.Err(), err)
}

var paperwork = regexp.MustCompile(`(?i)^(\.|read_?me|licen[cs]e|copying|changes|changelog)`)

// archive reads as one the vocabularies in a zip file. Tables count only if it has nothing better.
func archive(in *watched) (*vocab.Source, error) {
	zipped, err := zip.NewReader(in, int64(in.size))
	if err != nil {
		return nil, fmt.Errorf("the zip file is damaged or cut short: %w", err)
	}
	for _, wanted := range [][]string{structured, tabular} {
		var all *vocab.Source
		for _, member := range zipped.File {
			if member.Name == "[Content_Types].xml" || member.Name == "mimetype" {
				return nil, errors.New("it is an office document; save it as CSV, or as text with one term to a line")
			}
			if paperwork.MatchString(path.Base(member.Name)) || !slices.Contains(wanted, extension(member.Name)) {
				continue
			}
			source, err := unzip(member)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", member.Name, err)
			} else if all == nil {
				all = source
			} else {
				all.Drafts = append(all.Drafts, source.Drafts...)
			}
		}
		if all != nil {
			return all, nil
		}
	}
	return nil, errors.New("the zip file holds no vocabulary")
}

func unzip(member *zip.File) (*vocab.Source, error) {
	stream, err := member.Open()
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	return Stream(member.Name, stream)
}

// BareName is a file's name without its folder and its extensions.
func BareName(name string) string {
	name = path.Base(strings.ReplaceAll(name, `\`, "/"))
	for {
		ending := path.Ext(name)
		if len(ending) == len(name) || !slices.Contains(Extensions, strings.ToLower(ending)) {
			return name
		}
		name = strings.TrimSuffix(name, ending)
	}
}

// extension looks past those of compression.
func extension(name string) string {
	return path.Ext(strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(name), ".gz"), ".bz2"))
}

// Stream reads anything but a zip file. The name decides only what the content leaves open.
func Stream(name string, stream io.Reader) (source *vocab.Source, err error) {
	if stream, err = plain.Unpacked(stream); err == nil {
		source, err = decoded(extension(name), stream)
	}
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, errors.New("the file is cut short")
	}
	return source, err
}

const comments = `^(\s|#[^\r\n]*[\r\n])*`

var (
	turtleStart = regexp.MustCompile(comments + `(@prefix\s|@base\s|(?i:prefix)\s+\S*:\s*<|(?i:base)\s+<|(<[^<>\s]*>|_:\S+)\s+(<[^<>\s]*>\s*[<"_\[]|a\s+<))`)
	xmlStart    = regexp.MustCompile(`^\s*<([?!]|([\w.-]+:)?[\w.-]+(\s|>\s*<))`)
	jsonStart   = regexp.MustCompile(`^\s*(\[\s*)?(\{\s*"|\[\s*")`)
	// Records in RIS, BibTeX, EndNote's or MarcEdit's text would pass for a list.
	recordStart = regexp.MustCompile(`(?m)^(TY  - |PMID- |%0 |=LDR  |@[A-Za-z]+\s*\{)`)
	isoStart    = regexp.MustCompile(`^\s*\d{5}[a-z][a-z].{17}\d{24}`)
)

func decoded(ending string, stream io.Reader) (*vocab.Source, error) {
	in := bufio.NewReaderSize(plain.Unmarked(stream), headSize)
	head, err := in.Peek(headSize)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, err
	case isoStart.Match(head):
		return authorities(in)
	case turtleStart.Match(head):
		return turtle(in)
	case xmlStart.Match(head):
		return fromXML(in, head)
	case jsonStart.Match(head):
		return nil, errors.New("JSON and JSON-LD are not read; download the Turtle, RDF/XML or N-Triples edition")
	case recordStart.Match(head):
		return nil, errors.New(`it holds catalogue records as text, and no vocabulary; "import" reads RIS and BibTeX`)
	case ending == ".ttl" || ending == ".nt" || ending == ".n3":
		return turtle(in)
	case slices.Contains(structured, ending) && len(head) > 0 || bytes.HasPrefix(head, []byte("%PDF-")) || bytes.HasPrefix(head, []byte(`{\rtf`)):
		return nil, ErrFormat
	}
	return table(in, ending)
}

// languages turns tags such as "en-GB" into codes, and remembers them.
type languages map[string]string

func (l languages) code(tag string) string {
	code, known := l[tag]
	if !known {
		parsed, ok := lang.Parse(tag)
		if ok && parsed != lang.Unknown && !strings.HasPrefix(tag, "x-") && parsed != "zxx" && parsed != "mul" {
			code = parsed
		}
		l[strings.Clone(tag)] = code
	}
	return code
}

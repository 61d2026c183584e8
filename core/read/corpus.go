package read

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/valyala/fastjson"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
	"catchword/core/read/plain"
)

// Record is one line of a corpus.
type Record struct {
	// ID is the record's own id, or else the corpus's path and the line number.
	ID, Lang, Title, Text string
	// Year is 0 if the record gives none.
	Year int
	// Keywords are a catalogue record's subjects. Like an author's, they are shown and never scored.
	Keywords   []string
	Keyphrases []string
	// Stemmed reports that Keyphrases are stems already.
	Stemmed bool
	// Stems are the corpus's own stems of Keyphrases, if it has them.
	Stems []string
	// Subjects are the URIs of vocabulary concepts.
	Subjects []string
	// Controlled are thesaurus terms that a corpus gives beside its keyphrases.
	Controlled []string
	// Cited are sentences in which other works cite this one, and Citing those in which it cites others.
	Cited, Citing []string
	// Votes is how many people gave each phrase, and Annotators each one's list.
	Votes      map[string]int
	Annotators [][]string
}

// Document finds the record's paragraphs and sections.
func (r *Record) Document() *Document {
	blocks := plain.Blocks(r.Text)
	if title := draft.Clean(r.Title); title != "" {
		blocks = append([]draft.Block{{Text: title, Role: draft.Title}}, blocks...)
	}
	doc := structure(&draft.Draft{Blocks: blocks})
	doc.ID, doc.Lang, doc.Year = r.ID, r.Lang, r.Year
	doc.Cited, doc.Citing = r.Cited, r.Citing
	if len(r.Keywords) > 0 {
		doc.Keywords = r.Keywords
	}
	return doc
}

// IsCorpus reports whether path is named as a corpus is.
func IsCorpus(path string) bool {
	return strings.HasSuffix(strings.TrimSuffix(strings.ToLower(path), ".gz"), ".jsonl")
}

// Corpus streams the records of a JSON Lines file, gzipped or not. A bad line
// gives an error that names it, and the lines after it still follow. As with
// Reader.Read, errors leave naming the file to the caller.
func Corpus(path string) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield(nil, withoutPath(err))
			return
		}
		defer file.Close()
		CorpusStream(path, file)(yield)
	}
}

// CorpusStream is Corpus for a stream such as standard input.
func CorpusStream(name string, stream io.Reader) iter.Seq2[*Record, error] {
	return func(yield func(*Record, error) bool) {
		unpacked, err := plain.Unpacked(stream)
		if err != nil {
			yield(nil, ErrDamaged)
			return
		}
		lines := bufio.NewScanner(plain.Unmarked(unpacked))
		lines.Buffer(make([]byte, 256<<10), draft.MaxText)
		var parser fastjson.Parser
		number, empty := 0, true
		for lines.Scan() {
			number++
			if len(bytes.TrimSpace(lines.Bytes())) == 0 {
				continue
			}
			record, err := parseRecord(&parser, lines.Bytes())
			if err != nil && empty {
				if err := otherThanCorpus(bytes.TrimSpace(lines.Bytes())); err != nil {
					yield(nil, err)
					return
				}
			}
			empty = false
			if err != nil {
				err = fmt.Errorf("line %d: %w", number, err)
			} else if record.ID == "" {
				record.ID = name + ":" + strconv.Itoa(number)
			}
			if !yield(record, err) {
				return
			}
		}
		switch err := lines.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			yield(nil, fmt.Errorf("line %d: %w", number+1, draft.TooLarge("a record", draft.MaxText)))
		case err != nil:
			yield(nil, fmt.Errorf("line %d: %w", number+1, ErrDamaged))
		case empty:
			yield(nil, ErrEmpty)
		}
	}
}

// otherThanCorpus knows by its first line a file that deserves one message, and
// not one for each line.
func otherThanCorpus(first []byte) error {
	switch {
	case string(first) == "[" || string(first) == "{" || string(first) == "[{":
		return fmt.Errorf("%w: it is JSON on many lines, and a corpus has one object on each line", ErrUnsupported)
	case !utf8.Valid(first) && !bytes.HasPrefix(first, []byte(`{"`)):
		return ErrNotText
	}
	return nil
}

// textNames are what corpora call a record's text. The first that it has counts.
var textNames = []string{"text", "fulltext", "body", "content", "abstract"}

func parseRecord(parser *fastjson.Parser, line []byte) (*Record, error) {
	if !utf8.Valid(line) {
		return nil, errors.New("the text is not UTF-8")
	}
	value, err := parser.ParseBytes(line)
	if err != nil || value.Type() != fastjson.TypeObject {
		return nil, errors.New("not a JSON object; a corpus has one on each line")
	}
	f := fields{object: value.GetObject()}
	body := slices.IndexFunc(textNames, func(name string) bool { return f.get(name) != nil })
	if body < 0 && f.get("title") == nil {
		return nil, errors.New(`the record has no "title" and no "text"`)
	}
	record := &Record{
		ID: f.text("id"), Lang: draft.LanguageCode(f.text("lang")), Title: f.text("title"), Text: f.text(textNames[max(body, 0)]), Year: cue.Year(f.text("year")),
		Keyphrases: f.list("keyphrases"), Stemmed: value.GetBool("stemmed"), Stems: f.list("stems"), Subjects: f.list("subjects"),
	}
	if f.err != nil {
		return nil, f.err
	}
	// Few methods read the rest, so its type is no reason to refuse.
	record.Controlled, record.Cited, record.Citing = f.list("controlled"), f.list("cited"), f.list("citing")
	if votes := value.GetObject("votes"); votes != nil {
		record.Votes = make(map[string]int, votes.Len())
		votes.Visit(func(phrase []byte, count *fastjson.Value) { record.Votes[string(phrase)] = count.GetInt() })
	}
	for _, phrases := range value.GetArray("annotators") {
		record.Annotators = append(record.Annotators, f.texts("annotators", phrases))
	}
	return record, nil
}

// fields reads a record's values and remembers one that had the wrong type.
type fields struct {
	object *fastjson.Object
	err    error
}

// get also finds a name in another case, as a spreadsheet's columns give it.
func (f *fields) get(name string) *fastjson.Value {
	found := f.object.Get(name)
	if found == nil {
		f.object.Visit(func(key []byte, value *fastjson.Value) {
			if bytes.EqualFold(bytes.TrimSpace(key), []byte(name)) {
				found = value
			}
		})
	}
	return found
}

func (f *fields) text(name string) string { return f.scalar(name, f.get(name)) }

func (f *fields) scalar(name string, value *fastjson.Value) string {
	switch {
	case value == nil || value.Type() == fastjson.TypeNull:
	case value.Type() == fastjson.TypeString:
		return string(value.GetStringBytes())
	case value.Type() == fastjson.TypeNumber:
		return value.String()
	default:
		f.err = fmt.Errorf("%q must hold text", name)
	}
	return ""
}

func (f *fields) list(name string) []string { return f.texts(name, f.get(name)) }

func (f *fields) texts(name string, value *fastjson.Value) []string {
	if value == nil || value.Type() == fastjson.TypeNull {
		return nil
	}
	items, err := value.Array()
	if err != nil {
		f.err = fmt.Errorf("%q must be a list", name)
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = f.scalar(name, item)
	}
	return texts
}

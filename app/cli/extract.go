package cli

import (
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"catchword/app"
	"catchword/core/lang"
	"catchword/core/method"
	"catchword/core/read"
	"catchword/core/vocab"
	"catchword/library"
)

// reading is the arguments of the commands that read files and store nothing.
type reading struct {
	Paths    []string `arg:"" name:"path" help:"A file, a folder, a corpus (.jsonl or .jsonl.gz), or - for standard input."`
	Password string   `placeholder:"TEXT" help:"The password of protected PDFs."`
}

type extractCommand struct {
	reading
	Method     string `default:"${method}" help:"The method: a name from \"catchword methods\", a model file or a pipeline's settings."`
	Style      string `default:"${style}" enum:"${styles}" help:"The kind of phrase: ${styles}."`
	Top        int    `default:"10" help:"The most phrases for a document."`
	Lang       string `placeholder:"CODE" help:"The language of all documents, such as it. The default is to detect each one's."`
	Format     string `default:"text" enum:"text,jsonl,csv" help:"text, jsonl or csv."`
	Controlled bool   `help:"Suggest only concepts of the library's vocabularies. It needs --library."`
	Vocabulary string `placeholder:"NAME" help:"Use only this one of the library's vocabularies."`
	computing
}

// Validate is called by the parser.
func (c *extractCommand) Validate() error {
	if c.Top < 1 {
		return errors.New("--top must be at least 1")
	}
	return parseLanguage(&c.Lang)
}

func parseLanguage(flag *string) error {
	code, ok := lang.Parse(*flag)
	if !ok && *flag != "" {
		return fmt.Errorf("--lang takes a language code such as en or pt, not %q", *flag)
	} else if ok {
		*flag = code
	}
	return nil
}

func (c *extractCommand) Run(s *session) (err error) {
	c.apply(s)
	if c.Method, err = s.methodName(c.Method); err != nil {
		return err
	}
	if s.library == "" && (c.Controlled || c.Vocabulary != "") {
		return misuse{errors.New("--controlled and --vocabulary need --library, with a library that has a vocabulary")}
	} else if s.library == "" {
		return c.extract(s, s.engine)
	}
	if dir, _ := s.libraryDir(); !library.Exists(dir) { // A named library has a folder.
		return fmt.Errorf("%s: there is no library here", s.library)
	}
	return s.withDesk(func(desk *app.Desk) error {
		if !c.Controlled && c.Vocabulary == "" {
			return c.extract(s, desk)
		}
		control := desk.Library.Policy().Control
		if _, gone := desk.Library.VocabularyNamed(control.Vocabulary); gone != nil || c.Vocabulary != "" {
			control.Vocabulary = c.Vocabulary
		}
		control.Only, control.Off = control.Only || c.Controlled, false
		suggester, err := desk.Controlled(control)
		if err != nil {
			return fmt.Errorf(`%w; "catchword vocabulary add" loads one`, err)
		}
		return c.extract(s, suggester)
	})
}

func (c *extractCommand) extract(s *session, suggester app.Suggester) error {
	render := extractedText
	switch c.Format {
	case formatJSONL:
		render = extractedJSON
	case formatCSV:
		render = c.csv
	}
	req := method.Request{Method: c.Method, Style: method.Style(c.Style), Top: c.Top, Lang: c.Lang}
	inputs := c.inputs(s)
	results, err := app.Extract(s.ctx, suggester, inputs, req, render)
	if err != nil {
		return err
	}
	if c.Format == formatCSV {
		s.print(csvRows(c.row("id", "title", "lang", "rank", "phrase", "score", "selected", "uri")))
	}
	return s.stream(inputs, c.Format, results)
}

func (r reading) inputs(s *session) app.Inputs {
	return app.Inputs{Paths: r.Paths, Password: r.Password, Stdin: s.Stdin, Skipped: new(read.Skipped)}
}

// stream prints results as they come.
func (s *session) stream(inputs app.Inputs, format string, results iter.Seq[[]app.Result[[]byte]]) error {
	var gap []byte
	for chunk := range results {
		for _, result := range chunk {
			if s.report(result.Name, result.Err, result.Warnings...); result.Err != nil {
				continue
			}
			s.print(gap, result.Value)
			if format == formatText {
				gap = []byte{'\n'}
			}
		}
		if err := s.out.Flush(); err != nil {
			return err
		}
	}
	s.reportSkipped(*inputs.Skipped)
	return s.ctx.Err()
}

// print leaves an error in the writer, which reports it at the next flush.
func (s *session) print(parts ...[]byte) {
	for _, part := range parts {
		_, _ = s.out.Write(part)
	}
}

type extracted struct {
	ID         string      `json:"id"`
	Title      string      `json:"title"`
	Lang       string      `json:"lang"`
	Keyphrases []keyphrase `json:"keyphrases"`
}

type keyphrase struct {
	Phrase   string   `json:"phrase"`
	Score    float64  `json:"score"`
	Selected bool     `json:"selected"`
	URI      string   `json:"uri,omitempty"`
	Spans    [][2]int `json:"spans"`
}

func extractedJSON(doc *read.Document, result method.Result) []byte {
	offsets := newCodePoints(doc.Text)
	line := extracted{ID: doc.ID, Title: doc.Title, Lang: result.Lang, Keyphrases: make([]keyphrase, len(result.Keyphrases))}
	for i, k := range result.Keyphrases {
		spans := make([][2]int, len(k.Spans))
		for j, span := range k.Spans {
			spans[j] = [2]int{offsets.at(span.Start), offsets.at(span.End)}
		}
		line.Keyphrases[i] = keyphrase{k.Phrase, rounded(k.Score), k.Selected, k.URI, spans}
	}
	return jsonLine(&line)
}

// row leaves out the last cell, the URI, unless a vocabulary was asked for.
func (c *extractCommand) row(cells ...string) []string {
	if c.Controlled || c.Vocabulary != "" {
		return cells
	}
	return cells[:len(cells)-1]
}

func (c *extractCommand) csv(doc *read.Document, result method.Result) []byte {
	if len(result.Keyphrases) == 0 {
		return csvRows(c.row(doc.ID, doc.Title, result.Lang, "", "", "", "", ""))
	}
	rows := make([][]string, len(result.Keyphrases))
	for i, k := range result.Keyphrases {
		rows[i] = c.row(doc.ID, doc.Title, result.Lang, strconv.Itoa(i+1), k.Phrase, strconv.FormatFloat(k.Score, 'f', 4, 64), strconv.FormatBool(k.Selected), k.URI)
	}
	return csvRows(rows...)
}

func extractedText(doc *read.Document, result method.Result) []byte {
	text := heading(doc, result.Lang)
	for _, k := range result.Keyphrases {
		mark := ' '
		if k.Selected {
			mark = '*'
		}
		if k.URI != "" && !vocab.IsLocal(k.URI) {
			k.Phrase += "  <" + k.URI + ">"
		}
		text = fmt.Appendf(text, "  %.2f %c %s\n", k.Score, mark, oneLine(k.Phrase))
	}
	if len(result.Keyphrases) == 0 {
		text = append(text, "  no keyphrases\n"...)
	}
	return text
}

func heading(doc *read.Document, code string) []byte {
	text := fmt.Appendf(nil, "%s (%s)\n", oneLine(doc.ID), lang.Name(code))
	if doc.Title != "" {
		text = fmt.Appendf(text, "Title: %s\n", oneLine(doc.Title))
	}
	if len(doc.Keywords) > 0 {
		text = fmt.Appendf(text, "Author's keywords: %s\n", oneLine(strings.Join(doc.Keywords, "; ")))
	}
	return text
}

package cli

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"catchword/app"
	"catchword/core/lang"
	"catchword/core/method"
	"catchword/core/read"
	"catchword/core/vocab"
)

type extractCommand struct {
	reading
	Method string   `default:"${method}" help:"The method: a name from \"catchword methods\", a model file or a pipeline's settings."`
	Style  string   `default:"${style}" enum:"${styles}" help:"The kind of phrase: ${meanings}."`
	Top    positive `default:"10" help:"The most phrases for a document."`
	Lang   string   `placeholder:"CODE" help:"The language of all documents, such as fr. The default is to detect each one's."`
	textJSONLOrCSV
	Controlled bool   `help:"Suggest only concepts of the library's vocabularies. It needs --library."`
	Vocabulary string `placeholder:"NAME" help:"Use only this one of the library's vocabularies."`
	computing
}

// Validate is called by the parser.
func (c *extractCommand) Validate() error { return parseLanguage(&c.Lang) }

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
	if _, err := s.existingLibrary(); err != nil {
		return err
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
	req := method.Request{Method: c.Method, Style: method.Style(c.Style), Top: int(c.Top), Lang: c.Lang}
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
	return app.JSONLine(&line)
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
		if len(k.Spans) == 0 {
			k.Phrase += "  (not in the text)"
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

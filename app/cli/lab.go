package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"text/tabwriter"

	"catchword/app"
	"catchword/core/method"
	"catchword/library"
)

const formatMarkdown = "markdown"

// methodName checks the value of a --method flag, and makes a file's path absolute.
func (s *session) methodName(name string) (string, error) {
	checked, err := s.engine.MethodName(name)
	if err != nil && !method.IsFile(name) {
		err = misuse{fmt.Errorf("--method: %w", err)}
	}
	return checked, err
}

func (s *session) methodNames(names []string) (checked []string, err error) {
	checked = make([]string, len(names))
	for i, name := range names {
		if checked[i], err = s.methodName(name); err != nil {
			return nil, err
		}
	}
	return checked, nil
}

// withLab opens a library only if one is named or needed, and never creates one to read from.
func (s *session) withLab(needsLibrary bool, use func(app.Lab) error) error {
	if !needsLibrary && s.library == "" {
		return use(s.engine.Lab())
	}
	if dir, err := s.libraryDir(); err != nil {
		return err
	} else if !library.Exists(dir) {
		return fmt.Errorf("%s: there is no library here", cmp.Or(s.library, dir))
	}
	return s.withDesk(func(desk *app.Desk) error { return use(desk.Lab()) })
}

func (s *session) printTable(table app.Table, format string) error {
	switch format {
	case formatCSV:
		s.print(table.CSV())
	case formatJSONL:
		for _, row := range table.Rows {
			s.print(jsonRow(table.Columns, row))
		}
	case formatMarkdown:
		for i, line := range table.Texts() {
			if s.print([]byte("| " + strings.Join(line, " | ") + " |\n")); i == 0 {
				s.print([]byte(strings.Repeat("|---", len(line)) + "|\n"))
			}
		}
	default:
		aligned := tabwriter.NewWriter(s.out, 0, 0, 2, ' ', 0)
		for _, line := range table.Texts() {
			cells := make([]string, len(line))
			for i, cell := range line {
				cells[i] = cmp.Or(oneLine(cell), "-")
			}
			fmt.Fprintln(aligned, strings.Join(cells, "\t"))
		}
		return aligned.Flush()
	}
	return nil
}

// jsonRow keeps the order of the columns, which a map would lose.
func jsonRow(columns []string, row []app.Cell) []byte {
	fields := make([]string, len(row))
	for i, cell := range row {
		value := cmp.Or(cell.Text, "null")
		if !cell.IsNumber {
			value = string(bytes.TrimSpace(jsonLine(cell.Text)))
		}
		fields[i] = string(bytes.TrimSpace(jsonLine(columns[i]))) + ":" + value
	}
	return []byte("{" + strings.Join(fields, ",") + "}\n")
}

var _ = register[compareCommand](groupLab, "compare", "Print several methods' phrases for one file, side by side.")

type compareCommand struct {
	Path     string   `arg:"" help:"A file."`
	Method   []string `default:"deep,quick,yake,multipartiterank" help:"A method: a name, a model file or a pipeline's settings. Repeatable."`
	Style    string   `default:"${style}" enum:"${styles}" help:"The kind of phrase: ${styles}."`
	Top      int      `default:"10" help:"The most phrases from a method."`
	Lang     string   `placeholder:"CODE" help:"The file's language, such as it. The default is to detect it."`
	Password string   `placeholder:"TEXT" help:"The password of a protected PDF."`
	Format   string   `default:"text" enum:"text,jsonl,csv,markdown" help:"text, jsonl, csv or markdown."`
}

// Validate is called by the parser.
func (c *compareCommand) Validate() error {
	if c.Top < 1 {
		return errors.New("--top must be at least 1")
	}
	return parseLanguage(&c.Lang)
}

func (c *compareCommand) Run(s *session) error {
	methods, err := s.methodNames(c.Method)
	if err != nil {
		return err
	}
	return s.withLab(false, func(lab app.Lab) error {
		comparison, err := lab.CompareFile(s.interruptible(), c.Path, c.Password, methods, method.Request{Style: method.Style(c.Style), Top: c.Top, Lang: c.Lang})
		if err != nil {
			return err
		}
		for _, list := range comparison {
			s.report(c.Path, list.Err)
		}
		return s.printTable(comparison.Table(), c.Format)
	})
}

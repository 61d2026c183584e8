package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"text/tabwriter"

	"catchword/core/eval"
	"catchword/core/method"
	"catchword/core/read"
)

type methodsCommand struct {
	Format string `default:"text" enum:"text,jsonl,csv" help:"text, jsonl or csv."`
}

type listedMethod struct {
	Name     string `json:"name"`
	Family   string `json:"family"`
	Citation string `json:"citation"`
}

func (c *methodsCommand) Run(s *session) error {
	if c.Format == formatCSV {
		s.print(csvRows([]string{"name", "family", "citation"}))
	}
	for _, m := range method.All() {
		switch c.Format {
		case formatJSONL:
			s.print(jsonLine(listedMethod{m.Name, m.Family, m.Citation}))
		case formatCSV:
			s.print(csvRows([]string{m.Name, m.Family, m.Citation}))
		default:
			if m.Name == method.Default {
				m.Family += ", the default"
			}
			s.print(fmt.Appendf(nil, "%s (%s)\n    %s\n    %s\n", m.Name, m.Family, m.Summary, m.Citation))
		}
	}
	return nil
}

type evalCommand struct {
	Corpus string   `arg:"" help:"A corpus (.jsonl or .jsonl.gz) whose records have keyphrases."`
	Method []string `default:"${method}" enum:"${methods}" help:"A method to score. Repeatable."`
	Style  string   `default:"${style}" enum:"${styles}" help:"The kind of phrase: ${styles}."`
	Format string   `default:"text" enum:"text,jsonl,csv" help:"text, jsonl or csv."`
	computing
}

func (c *evalCommand) Run(s *session) error {
	c.apply(s)
	if !read.IsCorpus(c.Corpus) {
		return misuse{fmt.Errorf("%s: a corpus's name ends in .jsonl or .jsonl.gz", c.Corpus)}
	}
	table := tabwriter.NewWriter(s.out, 0, 0, 2, ' ', 0)
	for i, name := range c.Method {
		req := method.Request{Method: name, Style: method.Style(c.Style)}
		scores, err := s.engine.Evaluate(context.Background(), c.Corpus, req, func(name string, err error) { s.report(name, err) })
		if err != nil {
			return errors.Join(err, table.Flush())
		}
		if scores.Documents == 0 {
			if s.failed {
				return nil
			}
			return errors.New(c.Corpus + `: no record has "keyphrases" to score against`)
		}
		columns, values := measures(scores)
		columns, values = append([]string{"method", "style"}, columns...), append([]string{name, c.Style}, values...)
		rows := [][]string{columns, values}[min(i, 1):]
		switch c.Format {
		case formatJSONL:
			s.print(fmt.Appendf(nil, `{"method":%q,"style":%q`, name, c.Style))
			for j := 2; j < len(columns); j++ {
				s.print(fmt.Appendf(nil, ",%q:%s", columns[j], values[j]))
			}
			s.print([]byte("}\n"))
		case formatCSV:
			s.print(csvRows(rows...))
		default:
			for _, row := range rows {
				fmt.Fprintln(table, strings.Join(row, "\t"))
			}
		}
	}
	return table.Flush()
}

func measures(scores eval.Scores) (names, values []string) {
	names, values = []string{"documents"}, []string{strconv.Itoa(scores.Documents)}
	add := func(name string, value float64) {
		names, values = append(names, name), append(values, strconv.FormatFloat(value, 'f', 1, 64))
	}
	for _, at := range scores.At {
		k := strconv.Itoa(at.K)
		add("P@"+k, at.Precision)
		add("R@"+k, at.Recall)
		add("F1@"+k, at.F1)
	}
	add("F1@M", scores.F1AtM)
	return names, values
}

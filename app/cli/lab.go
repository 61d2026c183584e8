package cli

import (
	"fmt"

	"catchword/app"
	"catchword/core/method"
)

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
	if _, err := s.existingLibrary(); err != nil {
		return err
	}
	return s.withDesk(func(desk *app.Desk) error { return use(desk.Lab()) })
}

type compareCommand struct {
	Path     string   `arg:"" help:"A file."`
	Method   []string `default:"deep,quick,yake,multipartiterank" help:"A method: a name, a model file or a pipeline's settings. Repeatable."`
	Style    string   `default:"${style}" enum:"${styles}" help:"The kind of phrase: ${meanings}."`
	Top      positive `default:"10" help:"The most phrases from a method."`
	Lang     string   `placeholder:"CODE" help:"The file's language, such as fr. The default is to detect it."`
	Password string   `placeholder:"TEXT" help:"The password of a protected PDF."`
	Format   string   `default:"text" enum:"text,jsonl,csv,markdown" help:"text, jsonl, csv or markdown."`
}

// Validate is called by the parser.
func (c *compareCommand) Validate() error { return parseLanguage(&c.Lang) }

func (c *compareCommand) Run(s *session) error {
	methods, err := s.methodNames(c.Method)
	if err != nil {
		return err
	}
	return s.withLab(false, func(lab app.Lab) error {
		comparison, err := lab.CompareFile(s.interruptible(), c.Path, c.Password, methods, method.Request{Style: method.Style(c.Style), Top: int(c.Top), Lang: c.Lang})
		if err != nil {
			return err
		}
		for _, list := range comparison {
			s.report(c.Path, list.Err)
		}
		return s.printTable(comparison.Table(), c.Format)
	})
}

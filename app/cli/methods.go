package cli

import (
	"catchword/app"
	"catchword/core/method"
)

type methodsCommand struct {
	textJSONLOrCSV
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
			s.print(app.JSONLine(listedMethod{m.Name, m.Family, m.Citation}))
		case formatCSV:
			s.print(csvRows([]string{m.Name, m.Family, m.Citation}))
		default:
			if m.Name == method.Default {
				m.Family += ", the default"
			}
			s.printf("%s (%s)\n    %s\n    %s\n", m.Name, m.Family, m.Summary, m.Citation)
		}
	}
	return nil
}

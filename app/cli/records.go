package cli

import (
	"cmp"
	"slices"

	"catchword/app"
)

type recordsCommands struct {
	List   loneRecordsCommand `cmd:"" default:"withargs" help:"List the records that have no file, with their candidates, and the files that have no record."`
	Link   linkCommand        `cmd:"" help:"Make a record and a file one document, under the file's id."`
	Unlink unlinkCommand      `cmd:"" help:"Make a file's record a document of its own again."`
}

type loneRecordsCommand struct {
	textOrJSONL
}

type loneLine struct {
	ID         string     `json:"id"`
	Status     string     `json:"status"`
	Record     string     `json:"record,omitempty"`
	Path       string     `json:"path,omitempty"`
	Title      string     `json:"title"`
	Candidates []fileLine `json:"candidates"`
}

type fileLine struct {
	ID   string `json:"id"`
	Path string `json:"path"`
	By   string `json:"by"`
	Has  string `json:"has_record,omitempty"`
}

func (c *loneRecordsCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		left, err := desk.Unlinked(s.ctx)
		if err != nil {
			return err
		}
		for _, record := range slices.Concat(left.Ambiguous, left.Unmatched) {
			line := loneLine{ID: record.ID.String(), Status: "unmatched", Record: record.Key, Title: record.Title}
			for _, file := range record.Candidates {
				line.Status, line.Candidates = "ambiguous", append(line.Candidates, fileLine{file.ID.String(), file.Path, file.By, file.Taken})
			}
			c.print(s, line)
		}
		for _, file := range left.Files {
			c.print(s, loneLine{ID: file.ID.String(), Status: "no record", Path: file.Path, Title: file.Title})
		}
		s.note("%d ambiguous, %d unmatched, %s without a record", len(left.Ambiguous), len(left.Unmatched), counted(len(left.Files), "file"))
		return nil
	})
}

func (c *loneRecordsCommand) print(s *session, line loneLine) {
	if line.Candidates = list(line.Candidates); c.Format == formatJSONL {
		s.print(app.JSONLine(line))
		return
	}
	s.printf("%s\t%s\t%s\t%s\n", line.ID, line.Status, oneLine(cmp.Or(line.Record, line.Path)), oneLine(line.Title))
	for _, file := range line.Candidates {
		if file.Has != "" {
			file.By += "; it has the record " + file.Has
		}
		s.printf("\t%s\t%s\tby %s\n", file.ID, oneLine(file.Path), oneLine(file.By))
	}
}

type linkCommand struct {
	Record string `arg:"" help:"The id that \"catchword records\" prints for the record."`
	File   string `arg:"" help:"The id or the path of the file."`
}

func (c *linkCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		ids, err := resolve(desk, c.Record, c.File)
		if err == nil {
			err = desk.LinkRecord(ids[0], ids[1])
		}
		if err != nil {
			return err
		}
		doc, err := desk.Get(ids[1])
		if err == nil {
			s.print(foundText(&doc))
		}
		return err
	})
}

type unlinkCommand struct {
	File string `arg:"" help:"The id or the path of the file."`
}

func (c *unlinkCommand) Run(s *session) error {
	ctx := s.interruptible()
	return s.withDesk(func(desk *app.Desk) error {
		id, err := desk.Resolve(c.File)
		if err == nil {
			id, err = desk.UnlinkRecord(id)
		}
		if err != nil {
			return err
		}
		s.printf("%d\tunlinked\n", id)
		return refine(ctx, s, desk)
	})
}

package cli

import (
	"cmp"
	"fmt"
	"strings"

	"catchword/app"
)

type reviewersCommands struct {
	List    panelCommand           `cmd:"" default:"withargs" help:"List the reviewers, and how every two of them agree."`
	Export  exportDecisionsCommand `cmd:"" help:"Write your own decisions, rejections too, under your name."`
	Import  importDecisionsCommand `cmd:"" help:"Store other reviewers' decisions beside yours. No tag changes."`
	Merge   mergeReviewsCommand    `cmd:"" help:"Give documents the phrases that their reviewers agree on. Your own decisions stay."`
	Unmerge unmergeCommand         `cmd:"" help:"Take back the tags that merging gave."`
	Remove  removeReviewerCommand  `cmd:"" help:"Forget a reviewer's decisions."`
}

func reviewerName(name string) string { return oneLine(cmp.Or(name, "(you)")) }

type panelCommand struct {
	textOrJSONL
}

type reviewerLine struct {
	Reviewer  string `json:"reviewer"`
	Documents int    `json:"documents"`
	Kept      int    `json:"kept"`
	Rejected  int    `json:"rejected"`
	// With is the agreement with each other reviewer.
	With []pairingLine `json:"with"`
}

type pairingLine struct {
	Reviewer  string  `json:"reviewer"`
	Agreement float64 `json:"agreement"`
	Documents int     `json:"documents"`
}

func (c *panelCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		panel, err := desk.Panel(s.ctx)
		if err == nil && len(panel.Reviewers) == 0 {
			s.note(`no reviewers; "catchword reviewers import" reads their decisions`)
		}
		with := map[string][]pairingLine{}
		for _, p := range panel.Pairings {
			with[p.A] = append(with[p.A], pairingLine{reviewerName(p.B), p.Agreement, p.Shared})
			with[p.B] = append(with[p.B], pairingLine{reviewerName(p.A), p.Agreement, p.Shared})
		}
		for _, r := range panel.Reviewers {
			if c.Format == formatJSONL {
				s.print(app.JSONLine(reviewerLine{reviewerName(r.Name), r.Documents, r.Kept, r.Rejected, list(with[r.Name])}))
				continue
			}
			s.printf("%s\t%s, %d kept, %d rejected", reviewerName(r.Name), counted(r.Documents, "document"), r.Kept, r.Rejected)
			if r.Shared > 0 {
				s.printf(", agreement %.0f%%", 100*r.Agreement)
			}
			s.printf("\n")
			for _, p := range with[r.Name] {
				s.printf("\twith %s: %.0f%% on %s\n", p.Reviewer, 100*p.Agreement, counted(p.Documents, "document"))
			}
		}
		return err
	})
}

type exportDecisionsCommand struct {
	Name   string `arg:"" help:"Your name, as the others are to see it."`
	Output string `short:"o" placeholder:"FILE" help:"The file; the default is standard output."`
}

func (c *exportDecisionsCommand) Run(s *session) error {
	ctx := s.interruptible()
	if c.Output == app.StandardInput {
		c.Output = ""
	}
	return s.withDesk(func(desk *app.Desk) error {
		n, err := desk.ExportDecisions(ctx, c.Name, c.Output, s.Stdout)
		if err == nil {
			s.note("exported your decisions on %s", counted(n, "document"))
		}
		return err
	})
}

type importDecisionsCommand struct {
	Files []string `arg:"" name:"file" help:"A file from \"catchword reviewers export\"."`
	As    string   `placeholder:"NAME" help:"The reviewer's name, in place of that in the file."`
}

func (c *importDecisionsCommand) Run(s *session) error {
	ctx := s.interruptible()
	return s.withDesk(func(desk *app.Desk) error {
		for _, file := range c.Files {
			done, err := desk.ImportDecisions(ctx, file, c.As)
			for _, bad := range done.Bad {
				s.report(file, bad)
			}
			for _, name := range done.Unmatched {
				s.report(file, nil, fmt.Sprintf("no one document here is %q", name))
			}
			if s.report(file, err); ctx.Err() != nil {
				break
			} else if err == nil {
				s.note("%s: %s by %s stored, %d unmatched", file, counted(done.Matched, "review"), cmp.Or(strings.Join(done.Reviewers, ", "), "nobody"), len(done.Unmatched))
			}
		}
		return nil
	})
}

type removeReviewerCommand struct {
	Name string `arg:"" help:"The name that \"catchword reviewers\" prints."`
}

func (c *removeReviewerCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		n, err := desk.RemoveReviewer(s.ctx, c.Name)
		if err == nil {
			s.note("forgot their decisions on %s", counted(n, "document"))
		}
		return err
	})
}

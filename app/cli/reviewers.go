package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"catchword/app"
)

var _ = register[reviewersCommands](groupCatalogue, "reviewers", "Exchange decisions with other reviewers, see how you agree, and merge them.")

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
	Format string `default:"text" enum:"text,jsonl" help:"text or jsonl."`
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
				s.print(jsonLine(reviewerLine{reviewerName(r.Name), r.Documents, r.Kept, r.Rejected, list(with[r.Name])}))
				continue
			}
			s.print(fmt.Appendf(nil, "%s\t%s, %d kept, %d rejected", reviewerName(r.Name), counted(r.Documents, "document"), r.Kept, r.Rejected))
			if r.Shared > 0 {
				s.print(fmt.Appendf(nil, ", agreement %.0f%%", 100*r.Agreement))
			}
			s.print([]byte("\n"))
			for _, p := range with[r.Name] {
				s.print(fmt.Appendf(nil, "\twith %s: %.0f%% on %s\n", p.Reviewer, 100*p.Agreement, counted(p.Documents, "document")))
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
		n, err := desk.ExportDecisions(ctx, c.Name, c.Output, s.out)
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

type mergeReviewsCommand struct {
	IDs      []string `arg:"" optional:"" name:"id" help:"The documents. The default is all that others have reviewed."`
	By       string   `default:"frequency" enum:"frequency,language-model" help:"frequency, or language-model, by which a phrase gains from the longer ones that it is part of."`
	Least    int      `default:"2" placeholder:"N" help:"With frequency: how many must have kept a phrase (2)."`
	Top      int      `default:"15" placeholder:"N" help:"With language-model: how many phrases to take, and those that tie with the last (15)."`
	Reviewed bool     `help:"Mark the documents as reviewed."`
	DryRun   bool     `help:"Print the result, and change nothing."`
	Format   string   `default:"text" enum:"text,jsonl" help:"text or jsonl."`
}

// Validate is called by the parser.
func (c *mergeReviewsCommand) Validate() error {
	if c.Least < 1 || c.Top < 1 {
		return errors.New("--least and --top must be 1 or more")
	}
	return nil
}

func (c *mergeReviewsCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		ids, err := resolveAll(desk, c.IDs)
		if err != nil {
			return err
		}
		mergers, err := desk.ProposeMerge(s.ctx, app.MergeOptions{IDs: ids, LanguageModel: c.By != "frequency", Least: c.Least, Top: c.Top})
		if err != nil {
			return err
		}
		conflicts := 0
		for _, m := range mergers {
			conflicts += c.print(s, m)
		}
		if conflicts > 0 {
			s.note("the reviewers chose %s that you rejected; your decision stays", counted(conflicts, "phrase"))
		}
		if c.DryRun {
			return nil
		}
		step, err := desk.Merge(mergers, c.Reviewed)
		if err == nil {
			s.note(`%s changed; "catchword reviewers unmerge" takes that back`, counted(len(step.IDs), "document"))
		}
		return err
	})
}

type mergerLine struct {
	ID        string      `json:"id"`
	Title     string      `json:"title"`
	Reviewers int         `json:"reviewers"`
	Agreement float64     `json:"agreement"`
	Phrases   []votedLine `json:"phrases"`
}

type votedLine struct {
	Phrase  string  `json:"phrase"`
	URI     string  `json:"uri,omitempty"`
	For     int     `json:"for"`
	Against int     `json:"against"`
	Score   float64 `json:"score"`
	Chosen  bool    `json:"chosen"`
	Own     string  `json:"own,omitempty"`
}

func (c *mergeReviewsCommand) print(s *session, m app.Merger) (conflicts int) {
	line := mergerLine{m.ID.String(), m.Name, len(m.Voters), m.Agreement, []votedLine{}}
	text := fmt.Appendf(nil, "%d\t%s (%s, agreement %.0f%%)\n", m.ID, oneLine(m.Name), counted(len(m.Voters), "reviewer"), 100*m.Agreement)
	for _, v := range m.Phrases {
		line.Phrases = append(line.Phrases, votedLine{v.Phrase, v.URI, v.For, v.Against, v.Score, v.Chosen, string(v.Own)})
		if v.Conflicts() {
			conflicts++
			v.Phrase += " (not taken: you rejected it)"
		}
		if v.Chosen {
			text = fmt.Appendf(text, "\t%d of %d\t%s\n", v.For, len(m.Voters), oneLine(v.Phrase))
		}
	}
	if c.Format == formatJSONL {
		text = jsonLine(line)
	}
	s.print(text)
	return conflicts
}

type unmergeCommand struct {
	IDs []string `arg:"" optional:"" name:"id" help:"The documents. The default is all."`
}

func (c *unmergeCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		ids, err := resolveAll(desk, c.IDs)
		if err != nil {
			return err
		}
		step, err := desk.Unmerge(ids)
		if err == nil {
			s.note("%s changed", counted(len(step.IDs), "document"))
		}
		return err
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

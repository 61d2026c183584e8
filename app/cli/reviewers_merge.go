package cli

import (
	"fmt"

	"catchword/app"
)

type mergeReviewsCommand struct {
	IDs      []string `arg:"" optional:"" name:"id" help:"The documents. The default is all that others have reviewed."`
	By       string   `default:"frequency" enum:"frequency,language-model" help:"frequency, or language-model, by which a phrase gains from the longer ones that it is part of."`
	Least    positive `default:"2" placeholder:"N" help:"With frequency: how many must have kept a phrase (2)."`
	Top      positive `default:"15" placeholder:"N" help:"With language-model: how many phrases to take, and those that tie with the last (15)."`
	Reviewed bool     `help:"Mark the documents as reviewed."`
	DryRun   bool     `help:"Print the result, and change nothing."`
	textOrJSONL
}

func (c *mergeReviewsCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		ids, err := resolve(desk, c.IDs...)
		if err != nil {
			return err
		}
		mergers, err := desk.ProposeMerge(s.ctx, app.MergeOptions{IDs: ids, LanguageModel: c.By != "frequency", Least: int(c.Least), Top: int(c.Top)})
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
		if err != nil || step.Kind == app.NoStep {
			return s.noteStep(step, err)
		}
		s.note(`%s changed; "catchword reviewers unmerge" takes that back`, counted(len(step.IDs), "document"))
		return nil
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
		text = app.JSONLine(line)
	}
	s.print(text)
	return conflicts
}

type unmergeCommand struct {
	IDs []string `arg:"" optional:"" name:"id" help:"The documents. The default is all."`
}

func (c *unmergeCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		ids, err := resolve(desk, c.IDs...)
		if err != nil {
			return err
		}
		return s.noteStep(desk.Unmerge(ids))
	})
}

package cli

import (
	"fmt"
	"strconv"
	"strings"

	"catchword/app"
)

// listing is the flags of the commands that print a ranked list.
type listing struct {
	Top positive `default:"10" help:"The most to list."`
	textOrJSONL
}

type topicsCommand struct {
	Query []string `arg:"" optional:"" help:"Count only the documents that have these words."`
	listing
}

type listedTopic struct {
	Topic     string      `json:"topic"`
	Documents int         `json:"documents"`
	Years     []topicYear `json:"years"`
}

type topicYear struct {
	Year      int     `json:"year"`
	Documents int     `json:"documents"`
	Share     float64 `json:"share"`
}

func (c *topicsCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		if len(c.Query) > 0 {
			if err := desk.Library.UpdateIndex(s.ctx); err != nil {
				return err
			}
		}
		insights, err := desk.Insights(s.ctx, app.View{Query: strings.Join(c.Query, " ")}, int(c.Top))
		if err != nil {
			return err
		}
		s.noteIfNone(len(insights.Topics), c.Format, "no topics found")
		for _, topic := range insights.Topics {
			listed, shares := listedTopic{topic.Label, topic.Count, []topicYear{}}, []string(nil)
			for i, year := range insights.Years {
				if topic.Counts[i] > 0 {
					listed.Years = append(listed.Years, topicYear{year.Year, topic.Counts[i], rounded(topic.Shares[i])})
					shares = append(shares, fmt.Sprintf("%d: %.0f%%", year.Year, 100*topic.Shares[i]))
				}
			}
			if c.Format == formatJSONL {
				s.print(app.JSONLine(listed))
			} else {
				s.printRow(strconv.Itoa(topic.Count), topic.Label, strings.Join(shares, ", "))
			}
		}
		return nil
	})
}

type relatedCommand struct {
	ID string `arg:"" help:"The id that import and search print, or the path of the file."`
	listing
}

type listedRelated struct {
	ID     string   `json:"id"`
	Path   string   `json:"path"`
	Title  string   `json:"title"`
	Score  float64  `json:"score"`
	Shared []string `json:"shared"`
}

func (c *relatedCommand) Run(s *session) error {
	return s.withDesk(func(desk *app.Desk) error {
		id, err := desk.Resolve(c.ID)
		if err == nil {
			err = desk.Library.UpdateIndex(s.ctx)
		}
		if err != nil {
			return err
		}
		related, err := desk.Related(s.ctx, id, int(c.Top))
		if err != nil {
			return err
		}
		s.noteIfNone(len(related), c.Format, "no document shares enough topics with it")
		for _, r := range related {
			if e := r.Entry; c.Format == formatJSONL {
				s.print(app.JSONLine(listedRelated{e.ID.String(), e.Source.Path, e.Title, rounded(r.Score), r.Shared}))
			} else {
				s.printRow(e.ID.String(), fmt.Sprintf("%.2f", r.Score), app.Name(e), app.Semicolons.Join(r.Shared))
			}
		}
		return nil
	})
}

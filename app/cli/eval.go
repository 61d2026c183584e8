package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"catchword/app"
	"catchword/core/eval"
	"catchword/core/method"
	"catchword/core/read"
)

type evalCommand struct {
	Corpus  string   `arg:"" optional:"" help:"A corpus (.jsonl or .jsonl.gz) whose records have keyphrases. With none, the library's reviewed documents are scored against your tags."`
	Method  []string `default:"${method}" help:"A method to score: a name, a model file or a pipeline's settings. Repeatable."`
	Style   *string  `enum:"${styles}" placeholder:"NAME" help:"The kind of phrase: ${styles} (${style}, or in a library each document's own)."`
	Report  string   `default:"summary" enum:"summary,intervals,overlap,curve,agreement" help:"summary; intervals, for every measure with its 95% interval; overlap, between methods; curve, for learning curves; agreement, of the measures with your accepts and rejects."`
	Measure []string `placeholder:"NAME" help:"A measure to report, such as MAP, or all. Repeatable. \"--report intervals\" shows their names."`
	Top     int      `default:"15" help:"The length of the lists that are scored, at least 15."`
	Train   string   `xor:"learn" placeholder:"CORPUS" help:"Retrain the methods that learn on this corpus first. Nothing is stored."`
	Folds   int      `xor:"learn" placeholder:"N" help:"Retrain and score them by cross-validation."`
	textJSONLOrCSV
	computing
}

// Validate is called by the parser.
func (c *evalCommand) Validate() error {
	for _, name := range c.Measure {
		if eval.Find(name) < 0 && name != "all" {
			var names []string
			for _, measure := range eval.Measures() {
				names = append(names, measure.Name)
			}
			return fmt.Errorf("there is no measure %q; the measures are %s", name, strings.Join(names, ", "))
		}
	}
	switch {
	case c.Top < app.ScoredPhrases:
		return fmt.Errorf("--top must be at least %d", app.ScoredPhrases)
	case c.Folds < 0 || c.Folds == 1:
		return errors.New("--folds must be at least 2")
	case c.Folds > 0 && c.Report == "curve":
		return errors.New("a curve holds out a third of the documents, and takes no --folds")
	case c.Report == "agreement" && c.Corpus != "":
		return errors.New("agreement is measured on the library's reviewed documents, so name no corpus")
	}
	return checkCorpora(c.Corpus, c.Train)
}

func checkCorpora(paths ...string) error {
	for _, path := range paths {
		if path != "" && !read.IsCorpus(path) {
			return fmt.Errorf("%s: a corpus's name ends in .jsonl or .jsonl.gz", path)
		}
	}
	return nil
}

func (c *evalCommand) Run(s *session) (err error) {
	c.apply(s)
	trial := app.Trial{Corpus: c.Corpus, Top: c.Top, TrainOn: c.Train, Folds: c.Folds}
	if trial.Methods, err = s.methodNames(c.Method); err != nil {
		return err
	}
	if c.Style != nil {
		trial.Style = method.Style(*c.Style)
	} else if c.Corpus != "" {
		trial.Style = method.Author
	}
	return s.withLab(c.Corpus == "", func(lab app.Lab) error {
		bar := newProgress(s.Stderr, "Scoring")
		trial.Report, trial.Failed = bar.set, func(name string, err error) {
			bar.clear()
			s.report(name, err)
		}
		table, err := c.table(s, lab, trial)
		if bar.clear(); err != nil {
			return err
		}
		return s.printTable(table, c.Format)
	})
}

// measures returns the chosen ones, or else the usual. None stands for all.
func (c *evalCommand) measures(usual ...string) []string {
	if slices.Contains(c.Measure, "all") {
		return nil
	} else if len(c.Measure) > 0 {
		return c.Measure
	}
	return usual
}

func (c *evalCommand) table(s *session, lab app.Lab, trial app.Trial) (app.Table, error) {
	if c.Report == "curve" {
		curves, err := lab.Curves(s.interruptible(), trial)
		return curves.Table(c.measures("F1@10")...), err
	}
	board, err := lab.Score(s.interruptible(), trial)
	switch {
	case err != nil:
		return app.Table{}, err
	case c.Report == "intervals":
		return board.Intervals(c.measures()...), nil
	case c.Report == "overlap":
		return board.Overlaps(), nil
	case c.Report == "agreement":
		return board.Agreement(c.measures(app.Matches...)...)
	}
	return board.Summary(c.measures(app.Headline...)...), nil
}

package app

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"catchword/core/eval"
	"catchword/core/method"
)

// checkMargin is how far below a published figure a method may be, since protocols differ in details.
const checkMargin = 1.5

// The corpora that stand for abstracts and for papers, and how much of each is timed.
const (
	abstracts, papers           = "inspec", "semeval2010"
	timedAbstracts, timedPapers = 500, 100
)

// checker runs methods on the corpora of a data folder, each only once.
type checker struct {
	Lab
	data   string
	scored map[checkRun]MethodScores
}

type checkRun struct {
	method, corpus, trainOn string
	folds, top              int
	style                   method.Style
}

// CheckMethods runs the checks of the named methods, or of all, on the test splits
// in data/corpora. The table has a row for each check, and each method's CPU time.
func (l Lab) CheckMethods(ctx context.Context, data string, only []string, report func(name string)) (Table, error) {
	c := checker{l, data, make(map[checkRun]MethodScores)}
	table := Table{Columns: []string{"method", "corpus", "measure", "check", "result", "passes", "ms an abstract", "ms a paper"}}
	for _, info := range method.All() {
		if len(only) > 0 && !slices.Contains(only, info.Name) || len(info.Checks) == 0 {
			continue
		}
		report(info.Name)
		first := len(table.Rows)
		for _, check := range info.Checks {
			row, err := c.row(ctx, info.Name, check)
			if err != nil {
				return table, err
			}
			table.Rows = append(table.Rows, append(row, Cell{IsNumber: true}, Cell{IsNumber: true}))
		}
		times, err := c.times(ctx, info.Name)
		if err != nil {
			return table, err
		}
		copy(table.Rows[first][len(table.Columns)-len(times):], times)
	}
	return table, nil
}

func (c *checker) path(corpus, split string) string {
	if corpus == "" {
		return ""
	}
	return filepath.Join(c.data, "corpora", corpus, split+".jsonl.gz")
}

func (c *checker) score(ctx context.Context, run checkRun) (MethodScores, error) {
	if _, known := c.scored[run]; !known {
		board, err := c.Score(ctx, Trial{
			Corpus: c.path(run.corpus, "test"), Methods: []string{run.method}, Style: cmp.Or(run.style, method.Index), Top: run.top,
			TrainOn: c.path(run.trainOn, "train"), Folds: run.folds,
		})
		if err != nil {
			return MethodScores{}, err
		}
		c.scored[run] = board.Methods[0]
	}
	return c.scored[run], nil
}

func (c *checker) row(ctx context.Context, name string, check method.Check) ([]Cell, error) {
	measure := eval.Find(check.Measure)
	if measure < 0 {
		return nil, fmt.Errorf("%s: there is no measure %q", name, check.Measure)
	}
	run := checkRun{name, check.Corpus, check.TrainOn, check.Folds, check.Top, check.Style}
	scores, err := c.score(ctx, run)
	if err != nil {
		return nil, err
	}
	result, wanted, passes := scores.Sheet.Value(measure), "", ""
	verdict := map[bool]string{true: "yes", false: "no"}
	if check.Above != "" {
		run.method = check.Above
		rival, err := c.score(ctx, run)
		if err != nil {
			return nil, err
		}
		wanted, passes = fmt.Sprintf("above %s, %.1f", check.Above, rival.Sheet.Value(measure)), verdict[result > rival.Sheet.Value(measure)]
	} else if check.Want > 0 {
		wanted, passes = fmt.Sprintf("%.1f (%s)", check.Want, check.Source), verdict[result >= check.Want-checkMargin]
	}
	corpus := check.Corpus
	if check.Folds > 0 {
		corpus += fmt.Sprintf(", %d folds", check.Folds)
	} else if cmp.Or(check.TrainOn, corpus) != corpus {
		corpus += ", trained on " + check.TrainOn
	} else if check.TrainOn != "" {
		corpus += ", retrained"
	}
	return []Cell{{Text: name}, {Text: corpus}, {Text: check.Measure}, {Text: wanted}, figure(result, 1), {Text: passes}}, nil
}

// times returns the milliseconds for an abstract and for a paper.
func (c *checker) times(ctx context.Context, name string) (cells []Cell, err error) {
	for i, corpus := range []string{abstracts, papers} {
		scores, known := c.scored[checkRun{method: name, corpus: corpus}]
		if !known {
			run, err := c.begin(ctx, Trial{Corpus: c.path(corpus, "test"), Style: method.Index})
			if err != nil {
				return nil, err
			}
			sample := run.scored[:min(len(run.scored), [...]int{timedAbstracts, timedPapers}[i])]
			scores.Method = name
			if err := run.list(ctx, &scores, sample, run.around); err != nil {
				return nil, err
			}
			scores.PerDocument /= time.Duration(len(sample))
		}
		cells = append(cells, figure(float64(scores.PerDocument)/float64(time.Millisecond), 2-i))
	}
	return cells, nil
}

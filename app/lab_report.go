package app

import (
	"errors"
	"iter"
	"slices"

	"catchword/core/eval"
	"catchword/core/read"
)

// Headline names the measures of the published protocol.
var Headline = []string{"P@5", "R@5", "F1@5", "P@10", "R@10", "F1@10", "P@15", "R@15", "F1@15", "F1@M"}

// Matches names the measures that differ in what they take for a hit, and those of rank.
var Matches = []string{"F1@10", "partial-F1@10", "average-F1@10", "cosine@10", "MAP", "MRR", "Bpref"}

// chosenMeasures yields the named measures, or else all, with their places in eval.Measures.
func chosenMeasures(names []string) iter.Seq2[int, eval.Measure] {
	all := eval.Measures()
	if len(names) == 0 {
		return slices.All(all)
	}
	return func(yield func(int, eval.Measure) bool) {
		for _, name := range names {
			if m := eval.Find(name); m >= 0 && !yield(m, all[m]) {
				return
			}
		}
	}
}

// Summary has a row for each method and a column for each of the named measures, or all.
func (b *Scoreboard) Summary(measures ...string) Table {
	table := Table{Columns: []string{"method", "style", "documents"}}
	for _, measure := range chosenMeasures(measures) {
		table.Columns = append(table.Columns, measure.Name)
	}
	for _, scores := range b.Methods {
		row := []Cell{{Text: scores.Method}, {Text: string(b.Style)}, whole(b.Documents)}
		for m, measure := range chosenMeasures(measures) {
			row = append(row, measured(measure, scores.Sheet.Value(m))...)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

// Intervals has a row for each method and measure, with its 95% interval. Where
// there are several methods, it adds the gain over the first, with its own.
func (b *Scoreboard) Intervals(measures ...string) Table {
	table := Table{Columns: []string{"method", "measure", "value", "low", "high"}}
	if len(b.Methods) > 1 {
		table.Columns = append(table.Columns, "gain", "gain low", "gain high")
	}
	for _, scores := range b.Methods {
		columns := [][]eval.Estimate{scores.Sheet.Estimates()}
		if len(b.Methods) > 1 {
			columns = append(columns, scores.Sheet.Gains(b.Methods[0].Sheet))
		}
		for m, measure := range chosenMeasures(measures) {
			row := []Cell{{Text: scores.Method}, {Text: measure.Name}}
			for _, estimates := range columns {
				row = append(row, measured(measure, estimates[m].Value, estimates[m].Low, estimates[m].High)...)
			}
			table.Rows = append(table.Rows, row)
		}
	}
	return table
}

// Overlaps has a row and a column for each method.
func (b *Scoreboard) Overlaps() Table {
	table := Table{Columns: []string{"method"}}
	for m, scores := range b.Methods {
		row := []Cell{{Text: scores.Method}}
		for _, shared := range b.Overlap[m] {
			row = append(row, figure(shared, 1))
		}
		table.Columns, table.Rows = append(table.Columns, scores.Method), append(table.Rows, row)
	}
	return table
}

// leastVerdicts is how many documents a correlation needs to mean anything.
const leastVerdicts = 5

// ErrNoVerdicts means that there is too little to tell how measures agree with the user.
var ErrNoVerdicts = errors.New("agreement needs 5 reviewed documents with a method's first phrases decided on, some accepted and some rejected")

// Agreement says how well each of the named measures, or all, follows the user. The
// verdict on a list is the share that the user accepted of those of its first ten
// phrases that they decided on. A measure is taken against the author's printed
// keywords where enough documents have them, and otherwise against the user's tags.
func (b *Scoreboard) Agreement(measures ...string) (Table, error) {
	table := Table{Columns: []string{"method", "measure", "against", "documents", "Spearman", "Wilcoxon p", "MSE"}}
	var judge eval.Judge
	for _, scores := range b.Methods {
		against := "keywords"
		sheet, verdicts := b.verdicts(&judge, scores.lists, func(s specimen) []string { return s.doc.Keywords })
		if len(sheet) < leastVerdicts {
			against = "tags"
			sheet, verdicts = b.verdicts(&judge, scores.lists, func(s specimen) []string { return s.gold.Keyphrases })
		}
		if len(verdicts) == 0 || slices.Min(verdicts) == slices.Max(verdicts) {
			continue
		}
		for m, measure := range chosenMeasures(measures) {
			if a := sheet.Agreement(m, verdicts); a.Documents >= leastVerdicts && measure.Unit != 1 {
				table.Rows = append(table.Rows, []Cell{
					{Text: scores.Method}, {Text: measure.Name}, {Text: against}, whole(a.Documents), figure(a.Spearman, 3), figure(a.Wilcoxon, 3), figure(a.MSE, 3),
				})
			}
		}
	}
	if len(table.Rows) == 0 {
		return table, ErrNoVerdicts
	}
	return table, nil
}

func (b *Scoreboard) verdicts(judge *eval.Judge, lists [][]eval.Prediction, reference func(specimen) []string) (sheet eval.Sheet, verdicts []float64) {
	for i, s := range b.specimens {
		if s.id == 0 || len(reference(s)) == 0 {
			continue
		}
		accepted, rejected := eval.Hits(s.gold.Lang, s.gold.Keyphrases, lists[i]), eval.Hits(s.gold.Lang, s.rejected, lists[i])
		if accepted+rejected > 0 {
			gold := judge.Gold(&read.Record{Lang: s.gold.Lang, Text: s.gold.Text, Keyphrases: reference(s)})
			sheet, verdicts = append(sheet, gold.Score(lists[i])), append(verdicts, accepted/(accepted+rejected))
		}
	}
	return sheet, verdicts
}

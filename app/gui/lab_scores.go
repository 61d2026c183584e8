//go:build !headless

package gui

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"
	"strconv"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/core/eval"
	"catchword/widgets"
)

const folds = 5

// The tables of a scoreboard.
const (
	summaryTable = iota
	intervalsTable
	overlapTable
	agreementTable
)

// scoresPane scores the chosen methods against the user's tags or a corpus's keyphrases.
type scoresPane struct {
	*trialForm
	lab                   *labScreen
	whole                 *container.Scroll
	results               fyne.CanvasObject
	measure               *widgets.Choice
	folding               *widgets.Check
	scoring               *task
	about, meaning        *widgets.Label
	tables                *widgets.Tabs
	chart, table, caveats *fyne.Container

	scores  *scores
	tabling latest
}

// scores are a scoreboard with its intervals, which take long to work out.
type scores struct {
	*app.Scoreboard
	corpus    string
	estimates [][]eval.Estimate
}

func newScoresPane(w *Window, lab *labScreen) *scoresPane {
	p := &scoresPane{
		lab: lab, about: widgets.NewLabel("", faint), meaning: prose("", faint),
		chart: container.NewStack(), table: container.NewStack(), caveats: stacked(4),
	}
	p.trialForm = newTrialForm(w, p.content, p.score)
	p.folding = widgets.NewCheck(tr("Retrain the methods that learn, by cross-validation"), nil)
	start := mainButton(tr("Score"), theme.MediaPlayIcon(), p.score)
	p.scoring = newTask(w, p.content, start)
	p.measure = measureChoice(func(eval.Measure) bool { return true }, p.show)
	p.tables = widgets.NewTabs([]string{tr("Scores"), tr("Intervals and gains"), tr("Shared phrases"), tr("Measures against your verdicts")}, func(int) { p.showTable() })
	p.results = card(inset(16, 18, stacked(10,
		beside(stacked(0, widgets.NewLabel(tr("Results"), heading), p.about), atLeast(150, 0, p.measure), saveButton(p.askToSave)),
		p.meaning, p.chart, p.caveats, stacked(0, inset(0, -6, p.tables), hairline()), p.table)))
	p.results.Hide()
	p.whole = p.page(container.NewHBox(start, p.folding), p.scoring, p.results)
	return p
}

func (p *scoresPane) content() fyne.CanvasObject { return p.whole }
func (p *scoresPane) refresh()                   {}

func (p *scoresPane) bindings() []binding {
	return append(p.trialForm.bindings(p.measure),
		bind(tr("Score"), "", p.score, enterKeys...),
		bind(tr("Next table"), "t", func() {
			p.tables.Select((p.tables.Current() + 1) % (agreementTable + 1))
			p.showTable()
		}),
		bind(tr("Save as CSV…"), "s", p.askToSave))
}

func (p *scoresPane) score() {
	trial, ok := p.trial(p.scoring, p.lab.methods)
	if !ok {
		return
	}
	if p.folding.Checked {
		trial.Folds = folds
	}
	perform(p.scoring, tr("Scoring"), func(ctx context.Context, desk *app.Desk, report reporter) (*scores, error) {
		trial.Report = report
		board, err := desk.Lab().Score(ctx, trial)
		if err != nil {
			return nil, err
		}
		found := &scores{Scoreboard: board, corpus: trial.Corpus}
		for _, m := range board.Methods {
			found.estimates = append(found.estimates, m.Sheet.Estimates())
		}
		return found, nil
	}, func(found *scores) {
		p.scores = found
		p.show()
	})
}

func (p *scoresPane) show() {
	if p.scores == nil {
		return
	}
	m := p.measure.SelectedIndex()
	p.about.SetText(dotted(documentCount(p.scores.Documents), sourceName(p.scores.corpus)))
	measure := eval.Measures()[m]
	p.meaning.SetText(described(measureKey(measure), measure.Summary) + " " + tr("A line spans the 95% interval."))
	var bars []widgets.Bar
	p.caveats.Objects = nil
	for i, scored := range p.scores.Methods {
		e := p.scores.estimates[i][m]
		bars = append(bars, widgets.Bar{Label: methodName(scored.Method), Value: e.Value, Low: e.Low, High: e.High, Color: colorBar})
		if scored.Failures > 0 {
			p.caveats.Objects = append(p.caveats.Objects, remark(theme.NewWarningThemedResource(theme.WarningIcon()), methodName(scored.Method)+": "+
				counted(scored.Failures, "1 document scores 0.", "{{.N}} documents score 0.")+" "+whyNoPhrases(scored.Err)))
		}
	}
	if p.scores.corpus == "" {
		p.caveats.Objects = append(p.caveats.Objects, note(tr("Your tags began as one method’s suggestions, which favours that method.")))
	}
	slices.SortStableFunc(bars, func(a, b widgets.Bar) int { return cmp.Compare(b.Value, a.Value) })
	if math.IsNaN(bars[0].Value) {
		replace(p.chart, note(tr("This measure applies to none of these documents.")))
	} else {
		replace(p.chart, widgets.NewBars(bars, tenths))
	}
	p.results.Show()
	p.showTable()
}

// tableOf has the named measures, or all.
func (s *scores) tableOf(kind int, measures ...string) (app.Table, error) {
	switch kind {
	case intervalsTable:
		return s.Intervals(measures...), nil
	case overlapTable:
		return s.Overlaps(), nil
	case agreementTable:
		return s.Agreement(measures...)
	}
	table := s.Summary(measures...)
	table.Columns = append(table.Columns, "ms")
	for i, m := range s.Methods {
		took := float64(m.PerDocument) / float64(time.Millisecond)
		table.Rows[i] = append(table.Rows[i], app.Cell{Text: strconv.FormatFloat(took, 'f', 1, 64), IsNumber: true})
	}
	return table, nil
}

func (p *scoresPane) showTable() {
	found, kind := p.scores, p.tables.Current()
	if found == nil {
		return
	}
	measures := map[int][]string{summaryTable: app.Headline, intervalsTable: {p.measure.Selected}, agreementTable: app.Matches}[kind]
	relayout(p.whole)
	fetch(p.tabling.next(p.w.ctx), p.w, func(*app.Desk) (app.Table, error) {
		table, err := found.tableOf(kind, measures...)
		if errors.Is(err, app.ErrNoVerdicts) {
			return app.Table{}, nil
		}
		return table, err
	}, func(table app.Table) {
		if len(table.Rows) == 0 {
			replace(p.table, note(tr("This needs five reviewed documents on which you accepted some of a method’s first phrases, and rejected others.")))
		} else {
			replace(p.table, stacked(6, tableView(p.whole, table, "style", "documents"), note(tableNote(kind))))
		}
		relayout(p.whole)
	})
}

func tableNote(kind int) string {
	return map[int]string{
		summaryTable:   tr("The last column is the processor’s time for a document. The CSV file has every measure."),
		intervalsTable: tr("The gain is over the first method. One whose interval leaves out 0 is a real difference."),
		overlapTable:   tr("How many of their first ten phrases two methods share, on average."),
		agreementTable: tr("How closely each measure follows the share of a list that you accepted."),
	}[kind]
}

func (p *scoresPane) askToSave() {
	if found, kind := p.scores, p.tables.Current(); found != nil {
		p.w.askToSave("scores", func() app.Table {
			table, _ := found.tableOf(kind) // With no verdicts it has only its heading.
			return table
		})
	}
}

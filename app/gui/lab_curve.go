//go:build !headless

package gui

import (
	"context"
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/core/eval"
	"catchword/core/method"
	"catchword/widgets"
)

// curvePane charts how a method's score grows with the documents that it learns from.
type curvePane struct {
	*trialForm
	lab              *labScreen
	whole            *container.Scroll
	results          fyne.CanvasObject
	learner, measure *widgets.Choice
	learning         *task
	about            *widgets.Label
	chart            *widgets.Chart
	table            *fyne.Container

	// learners are the methods on offer.
	learners []string
	curve    app.Curves
	tabling  latest
}

func newCurvePane(w *Window, lab *labScreen) *curvePane {
	p := &curvePane{lab: lab, about: widgets.NewLabel("", leftward(faint)), chart: widgets.NewChart(percent), table: container.NewStack()}
	p.trialForm, p.learner = newTrialForm(w, p.content, p.learn), widgets.NewChoice([]string{""}, 0, nil)
	p.fields.with(tr("Method"), p.learner)
	start := mainButton(tr("Draw the curve"), theme.MediaPlayIcon(), p.learn)
	p.learning = newTask(w, p.content, start)
	p.measure = measureChoice(func(m eval.Measure) bool { return m.Unit == 100 }, p.show)
	p.results = card(inset(16, 18, stacked(10,
		beside(stacked(0, widgets.NewLabel(tr("Score by training documents"), heading), p.about), atLeast(150, 0, p.measure), saveButton(p.askToSave)),
		atLeast(0, 200, p.chart), p.table)))
	p.results.Hide()
	advice := widgets.NewLabel(tr("It learns from up to two thirds, and is scored on the rest. No model is kept."), faint)
	p.whole = p.page(container.NewBorder(nil, nil, start, nil, inset(0, 8, advice)), p.learning, p.results)
	return p
}

func (p *curvePane) content() fyne.CanvasObject { return p.whole }

func (p *curvePane) bindings() []binding {
	step := func(by int) func() { return func() { p.learner.SetSelectedIndex(p.learner.SelectedIndex() + by) } }
	return append(p.trialForm.bindings(p.measure),
		bind(tr("Draw the curve"), "", p.learn, enterKeys...),
		bind(tr("Next method"), "", step(+1), fyne.KeyDown),
		bind(tr("Previous method"), "", step(-1), fyne.KeyUp),
		bind(tr("Save as CSV…"), "s", p.askToSave))
}

// refresh offers the methods that learn, those chosen for the Lab first.
func (p *curvePane) refresh() {
	var chosen, others, labels []string
	for _, info := range allMethods(p.lab.methods) {
		switch {
		case !info.Learns && !method.IsFile(info.Name):
		case slices.Contains(p.lab.methods, info.Name):
			chosen = append(chosen, info.Name)
		case info.Name == "kea": // It learns in a moment, from keyphrases.
			others = slices.Insert(others, 0, info.Name)
		default:
			others = append(others, info.Name)
		}
	}
	if learners := append(chosen, others...); !slices.Equal(learners, p.learners) {
		for _, name := range learners {
			labels = append(labels, methodName(name))
		}
		p.learners, p.learner.Options = learners, labels
		p.learner.SetSelectedIndex(0)
	}
}

func (p *curvePane) learn() {
	trial, ok := p.trial(p.learning, []string{p.learners[p.learner.SelectedIndex()]})
	if !ok {
		return
	}
	perform(p.learning, tr("Retraining"), func(ctx context.Context, desk *app.Desk, report reporter) (app.Curves, error) {
		trial.Report = report
		return desk.Lab().Curves(ctx, trial)
	}, func(curve app.Curves) {
		p.curve = curve
		p.about.SetText(dotted(methodName(trial.Methods[0]), sourceName(trial.Corpus)))
		p.show()
	})
}

func (p *curvePane) show() {
	curve, name := p.curve, p.measure.Selected
	if len(curve) == 0 {
		return
	}
	var documents []int
	var shares []float64
	fetch(p.tabling.next(p.w.ctx), p.w, func(*app.Desk) (app.Table, error) {
		for _, point := range curve {
			if value := point.Sheet.Estimates()[eval.Find(name)].Value; !math.IsNaN(value) {
				documents, shares = append(documents, point.Documents), append(shares, value/100)
			}
		}
		return curve.Table(name), nil
	}, func(table app.Table) {
		p.chart.Set(documents, []widgets.Series{{Values: shares, Color: theme.ColorNamePrimary}})
		replace(p.table, tableView(p.whole, table, "method", "measure"))
		p.results.Show()
		relayout(p.whole)
	})
}

func (p *curvePane) askToSave() {
	if curve := p.curve; len(curve) > 0 {
		p.w.askToSave("curve", func() app.Table { return curve.Table() })
	}
}

//go:build !headless

package gui

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/core/method"
	"catchword/widgets"
)

const featuresShown = 16

// featuresPane describes each method, charts what its model leans on, and retrains it.
type featuresPane struct {
	w               *Window
	lab             *labScreen
	whole           fyne.CanvasObject
	methods         *roster[method.Info, *facetRow]
	about, features *fyne.Container
	training        fyne.CanvasObject
	model           *widgets.Label
	forget          *widgets.Button
	teaching        *task

	shown   methodModel
	asked   asking
	loading latest
	// early is what the user asked of a method while it was still being read.
	early func()
}

// asking is the method that is described, after so many lessons.
type asking struct {
	name    string
	lessons int
}

type methodModel struct {
	method.Info
	importances app.Importances
	retrained   bool
}

func newFeaturesPane(w *Window, lab *labScreen) *featuresPane {
	p := &featuresPane{w: w, lab: lab, about: stacked(4), features: stacked(8), model: widgets.NewLabel("", leftward(strong))}
	p.methods = newRoster(newFacetRow, func(info method.Info, row *facetRow) {
		row.show(methodName(info.Name), described("family."+info.Family, info.Family))
	})
	p.methods.onMoved = p.load
	own, corpus := button(tr("Retrain on the library"), ownIcon("spark"), func() { p.teach(false) }), button(tr("On a corpus…"), nil, func() { p.teach(true) })
	p.forget = button(tr("Use the built-in model"), theme.ContentUndoIcon(), p.unteach)
	p.teaching = newTask(w, p.content, own, corpus, p.forget)
	p.training = stacked(8, hairline(), p.model, container.NewHBox(own, corpus, p.forget))
	p.whole = w.dock("methods", 270, false, inset(8, 0, p.methods),
		on(colorPaper, container.NewVScroll(inset(18, 22, stacked(14, p.about, p.training, p.teaching.content, p.features)))))
	return p
}

func (p *featuresPane) content() fyne.CanvasObject { return p.whole }

func (p *featuresPane) bindings() []binding {
	return append(p.methods.bindings(),
		bind(tr("Retrain on the library"), "r", func() { p.teach(false) }),
		bind(tr("On a corpus…"), "c", func() { p.teach(true) }),
		bind(tr("Use the built-in model"), "u", p.unteach),
		bind(tr("Save as CSV…"), "s", p.askToSave))
}

func (p *featuresPane) refresh() {
	cursor := p.methods.cursor
	if len(p.methods.items) == 0 { // It has features to show, and deep has none.
		cursor = slices.IndexFunc(method.All(), func(info method.Info) bool { return info.Name == method.Quick })
	}
	p.methods.set(allMethods(p.lab.methods), cursor)
}

func (p *featuresPane) load() {
	info, _ := p.methods.current()
	if p.asked == (asking{info.Name, p.lab.lessons}) {
		return
	}
	if info.Name != p.asked.name && !p.teaching.busy {
		p.teaching.tell()
	}
	p.asked, p.shown, p.early = asking{info.Name, p.lab.lessons}, methodModel{}, nil
	attempt(p.loading.next(p.w.ctx), p.w, func(desk *app.Desk) (methodModel, error) { return readMethod(desk.Lab(), info.Name) }, p.show)
}

// readMethod gives all that it can learn of a method, also with an error.
func readMethod(lab app.Lab, name string) (m methodModel, err error) {
	var unknown error
	if m.Info, err = method.Describe(name); err == nil {
		m.importances, err = lab.Importances(name)
	}
	if m.Name = name; !method.IsFile(name) {
		m.retrained, unknown = lab.Retrained(name)
	}
	return m, cmp.Or(err, unknown)
}

func (p *featuresPane) show(m methodModel, failure error) {
	p.shown = m
	p.about.Objects = []fyne.CanvasObject{widgets.NewLabel(methodName(m.Name), headline), prose(methodSummary(m.Info), plain), prose(m.Citation, faint)}
	widgets.Show(p.training, m.Learns)
	widgets.Show(p.model, !method.IsFile(m.Name))
	widgets.Show(p.forget, m.retrained)
	if p.model.SetText(tr("The built-in model is in use.")); m.retrained {
		p.model.SetText(tr("Your retrained model is in use."))
	}
	var bars []widgets.Bar
	for _, importance := range m.importances[:min(len(m.importances), featuresShown)] {
		bars = append(bars, widgets.Bar{Label: importance.Feature, Value: importance.Share, Color: colorBar})
	}
	switch more := len(m.importances) - len(bars); {
	case failure != nil:
		p.features.Objects = []fyne.CanvasObject{hairline(), remark(theme.NewErrorThemedResource(theme.ErrorIcon()), explain(failure))}
	case len(bars) == 0:
		p.features.Objects = []fyne.CanvasObject{hairline(), note(tr("This method has no named features to weigh."))}
	default:
		about := dotted(tr("Each feature’s share in the model"), unlessZero(more, counted(more, "1 more in the CSV file", "{{.N}} more in the CSV file")))
		p.features.Objects = []fyne.CanvasObject{
			hairline(), beside(stacked(0, widgets.NewLabel(tr("What it leans on"), heading), widgets.NewLabel(about, faint)), saveButton(p.askToSave)),
			widgets.NewBars(bars, func(share float64) string { return tenths(100*share) + "%" }),
		}
	}
	relayout(p.whole)
	if early := p.early; early != nil {
		p.early = nil
		early()
	}
}

func (p *featuresPane) askToSave() {
	if m := p.shown; len(m.importances) > 0 {
		p.w.askToSave("features", func() app.Table { return m.importances.Table(m.Name) })
	}
}

// teach asks for a corpus if one is wanted, and for a file if the method is one, since the library keeps only the built-in methods' models.
func (p *featuresPane) teach(onCorpus bool) {
	lesson, inFile := app.Lesson{Method: p.shown.Name}, method.IsFile(p.shown.Name)
	if p.shown.Name == "" {
		p.early = func() { p.teach(onCorpus) }
		return
	} else if !p.shown.Learns {
		return
	} else if !onCorpus && !inFile {
		p.give(lesson)
		return
	}
	corpus, output, fields := p.w.corpusField(), p.w.outputField(""), newForm()
	output.Fill(strings.TrimSuffix(lesson.Method, filepath.Ext(lesson.Method)) + ".model")
	content, needed := stacked(10, fields.Container), output
	q := question{title: tr("Retrain {{.Method}}", values{"Method": methodName(lesson.Method)}), verb: tr("Retrain now"), width: 620, content: content}
	if onCorpus {
		fields.with(tr("Corpus"), corpus.row)
		content.Add(corpusAdvice())
		q.fields, needed = append(q.fields, corpus.Field), corpus
	}
	if inFile {
		fields.with(tr("Save as"), output.row)
		q.fields = append(q.fields, output.Field)
	}
	q.onConfirm = func() {
		if lesson.Corpus = corpus.path(); !inFile {
			p.give(lesson)
			return
		}
		lesson.Output = output.path()
		p.w.writeTo(lesson.Output, func() { p.give(lesson) })
	}
	p.w.ask(q).needs(needed)
}

func (p *featuresPane) give(lesson app.Lesson) {
	perform(p.teaching, tr("Retraining"), func(ctx context.Context, desk *app.Desk, _ reporter) (int, error) {
		return desk.Lab().Teach(ctx, lesson)
	}, func(documents int) {
		p.w.changedBehind()
		if p.taught(); lesson.Output != "" {
			p.lab.include(lesson.Output)
			p.methods.moveTo(slices.IndexFunc(p.methods.items, func(info method.Info) bool { return info.Name == lesson.Output }))
		}
		p.teaching.conclude(methodName(lesson.Method)+": "+counted(documents, "retrained on 1 document", "retrained on {{.N}} documents"), lesson.Output)
	})
}

func (p *featuresPane) unteach() {
	if name := p.shown.Name; name == "" {
		p.early = p.unteach
	} else if p.shown.retrained && !p.teaching.busy {
		p.teaching.tell()
		p.w.sweep(func(desk *app.Desk) error { return desk.Lab().Unteach(name) }, p.taught)
	}
}

func (p *featuresPane) taught() {
	p.lab.lessons++
	p.load()
}

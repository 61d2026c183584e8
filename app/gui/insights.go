//go:build !headless

package gui

import (
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"catchword/app"
	"catchword/widgets"
)

const (
	topicsShown = 100
	// topicsCharted is how many lines the chart starts with.
	topicsCharted = 3
)

// insightsScreen shows the library's top topics, and their share of each year's documents.
type insightsScreen struct {
	w             *Window
	whole         fyne.CanvasObject
	body, plot    *fyne.Container
	filled        fyne.CanvasObject
	about, period *widgets.Label
	scope         *widgets.Choice
	list          *widgets.List[*topicRow]
	chart         *widgets.Chart
	legend        *fyne.Container

	insights app.Insights
	// charted has the key of the topic of each colour, or "".
	charted []string
	// chosen says that the user has picked the lines.
	chosen  bool
	loading latest
}

type topicRow struct {
	widgets.Row
	label, count *widgets.Label
	bar          *widgets.Meter
	line         *fyne.Container
	show         *widgets.Button
}

func newInsightsScreen(w *Window) tool {
	s := &insightsScreen{
		w: w, about: widgets.NewLabel("", faint), period: widgets.NewLabel("", caption), body: container.NewStack(), plot: container.NewStack(),
		chart: widgets.NewChart(percent), legend: stacked(2), charted: make([]string, len(seriesColors)),
	}
	s.scope = widgets.NewChoice([]string{tr("The whole library"), tr("The documents listed")}, 0, func(int) {
		s.chosen = false
		s.refresh()
	})
	s.list = widgets.NewList(s.newRow, s.update)
	s.list.OnTapped, s.chart.OnPointed = s.toggle, s.describe
	topics := between(inset(14, 14, stacked(0, widgets.NewLabel(tr("Top topics"), heading),
		widgets.NewLabel(tr("Click one to chart it, or to take it off."), faint))), s.list, nothing())
	years := between(inset(14, 20, stacked(0, widgets.NewLabel(tr("Topics over the years"), heading),
		widgets.NewLabel(tr("The share of each year’s documents that have the topic."), faint))), s.plot, nothing())
	s.filled = w.dock("topics", 380, false, topics, on(colorPaper, years))
	s.whole = between(banner(tr("Insights"), s.about, atLeast(200, 0, s.scope)), s.body, nothing())
	return s
}

func (s *insightsScreen) content() fyne.CanvasObject { return s.whole }
func (s *insightsScreen) bindings() []binding        { return nil }

func (s *insightsScreen) newRow() *topicRow {
	row := &topicRow{label: widgets.NewLabel("", plain), count: widgets.NewLabel("", numeral), bar: widgets.NewMeter(60)}
	row.show = s.w.iconButton(tr("Show its documents"), theme.NavigateNextIcon(), nil)
	row.line = container.NewBorder(nil, nil, nil, row.count, row.label)
	row.Content = inset(4, 8, beside(inset(2, 0, stacked(3, row.line, row.bar)), row.show))
	row.ExtendBaseWidget(row)
	return row
}

func (s *insightsScreen) update(i int, row *topicRow) {
	topic, look, tint := s.insights.Topics[i], plain, theme.ColorNameDisabled
	if at := slices.Index(s.charted, topic.Key); at >= 0 {
		look, tint = strong, seriesColors[at]
	}
	row.label.Set(topic.Label, leftward(look))
	relabel(row.count, figure(topic.Count), row.line)
	row.bar.Set(float32(topic.Count)/float32(s.insights.Topics[0].Count), tint)
	row.show.OnTapped = func() { s.w.documents.showTopic(topic.Facet) }
}

func (s *insightsScreen) refresh() {
	ctx, view := s.loading.next(s.w.toolCtx), app.View{}
	if s.scope.SelectedIndex() > 0 {
		view = s.w.documents.view
	}
	fetch(ctx, s.w, func(desk *app.Desk) (app.Insights, error) { return desk.Insights(ctx, view, topicsShown) }, s.show)
}

func (s *insightsScreen) show(insights app.Insights) {
	s.insights = insights
	s.about.SetText(dotted(documentCount(insights.Documents), unlessZero(insights.Undated, counted(insights.Undated, "1 without a year", "{{.N}} without a year"))))
	if len(insights.Topics) == 0 {
		replace(s.body, message(glyph(ownIcon("chart")), tr("No topics yet"), tr("Add documents, and their commonest tags and phrases are charted here.")))
		return
	}
	// A topic that nearly every document has would make a flat line.
	varying := insights.Topics[max(slices.IndexFunc(insights.Topics, func(t app.Topic) bool { return 10*t.Count < 9*insights.Documents }), 0):]
	for i, key := range s.charted {
		if !s.chosen || s.topic(key) < 0 {
			s.charted[i] = ""
		}
		if !s.chosen && i < min(topicsCharted, len(varying)) {
			s.charted[i] = varying[i].Key
		}
	}
	replace(s.body, s.filled)
	if len(insights.Years) > 0 {
		legend := atLeast(0, float32(len(seriesColors)+1)*21, stacked(4, s.period, s.legend))
		replace(s.plot, between(nothing(), inset(0, 10, s.chart), inset(12, 20, legend)))
	} else {
		replace(s.plot, message(glyph(theme.CalendarIcon()), tr("No years are known"), tr("A year is read from a document where it gives one. Press C on a document to set it.")))
	}
	s.draw()
}

func (s *insightsScreen) topic(key string) int {
	return slices.IndexFunc(s.insights.Topics, func(t app.Topic) bool { return t.Key == key })
}

// toggle charts a topic in a free colour, or else in the last, or takes it off.
func (s *insightsScreen) toggle(i int) {
	key := s.insights.Topics[i].Key
	if at := slices.Index(s.charted, key); at >= 0 {
		s.charted[at] = ""
	} else if free := slices.Index(s.charted, ""); free >= 0 {
		s.charted[free] = key
	} else {
		s.charted[len(s.charted)-1] = key
	}
	s.chosen = true
	s.draw()
}

func (s *insightsScreen) draw() {
	var years []int
	for _, year := range s.insights.Years {
		years = append(years, year.Year)
	}
	var series []widgets.Series
	for i, key := range s.charted {
		if at := s.topic(key); at >= 0 {
			series = append(series, widgets.Series{Values: s.insights.Topics[at].Shares, Color: seriesColors[i]})
		}
	}
	s.chart.Set(years, series)
	s.list.Reload(len(s.insights.Topics))
	s.describe(-1)
}

// describe fills the legend for one of the years, or for all of them.
func (s *insightsScreen) describe(year int) {
	period, documents := tr("ALL YEARS"), s.insights.Documents
	if year >= 0 {
		period, documents = strconv.Itoa(s.insights.Years[year].Year), s.insights.Years[year].Documents
	}
	s.period.SetText(dotted(period, documentCount(documents)))
	var rows []fyne.CanvasObject
	for i, key := range s.charted {
		at := s.topic(key)
		if at < 0 {
			continue
		}
		topic := s.insights.Topics[at]
		if year >= 0 {
			topic.Count = topic.Counts[year]
		}
		dot := container.NewCenter(atLeast(10, 10, widgets.NewFill(seriesColors[i], 5)))
		share := dotted(documentCount(topic.Count), percent(float64(topic.Count)/float64(max(documents, 1))))
		rows = append(rows, container.NewBorder(nil, nil, dot, widgets.NewLabel(share, numeral), widgets.NewLabel(topic.Label, leftward(plain))))
	}
	refill(s.legend, rows...)
}

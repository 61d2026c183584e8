//go:build !headless

package gui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"catchword/app"
	"catchword/core/lang"
	"catchword/core/method"
	"catchword/library"
	"catchword/widgets"
)

// languageChoice offers the known languages by name, after a first row that changes nothing.
func languageChoice(first string, changed func(code string)) *widgets.Choice {
	codes := lang.Codes()
	slices.SortFunc(codes, func(a, b string) int { return cmp.Compare(languageName(a), languageName(b)) })
	labels := []string{first}
	for _, code := range codes {
		labels = append(labels, languageName(code))
	}
	codes = slices.Insert(codes, 0, "")
	return widgets.NewChoice(labels, 0, func(i int) { changed(codes[i]) })
}

func (r *reviewPane) askCorrection() {
	doc, facts := r.doc, r.doc.Corrections
	title, year := widgets.NewField(tr("As read from the file")), widgets.NewField(tr("As read from the file"))
	title.Fill(doc.Title)
	year.Fill(yearText(doc.Year))
	language := languageChoice(tr("As detected"), func(code string) { facts.Lang = code })
	if slices.Contains(language.Options, languageName(doc.Lang)) {
		language.Selected = languageName(doc.Lang)
	}
	typedYear := func() (number int, ok bool) {
		number, err := strconv.Atoi(cmp.Or(strings.TrimSpace(year.Text), "0"))
		return number, err == nil && number >= 0 && number <= 9999
	}
	box := r.w.ask(question{
		title: tr("Correct this document"), verb: tr("Save"), width: 600, fields: []*widgets.Field{title, year},
		content: stacked(10,
			newForm().with(tr("Title"), title).with(tr("Year"), year).with(tr("Language"), language).
				with(tr("Style"), styleChoice(doc.Style, func(style method.Style) { facts.Style = string(style) })).Container,
			note(tr("With another language or style, the phrases are suggested again. Your decisions stay, and the file is not changed."))),
		onConfirm: func() {
			if title.Text != doc.Title {
				facts.Title = strings.TrimSpace(title.Text)
			}
			if number, _ := typedYear(); number != doc.Year {
				facts.Year = number
			}
			r.act(func() { r.correct(doc.ID, facts) })
		},
	})
	year.OnChanged = func(string) {
		_, ok := typedYear()
		box.confirm.SetEnabled(ok)
	}
}

func (r *reviewPane) correct(id library.ID, facts library.Facts) {
	if id == r.id { // Another process may have removed it meanwhile.
		r.edit(func(doc *library.Document) { doc.Correct(facts) })
		r.reload()
	}
}

func (s *selectionPane) askCorrection() {
	w, ids := s.w, s.w.chosen()
	var facts library.Facts
	style := optionalStyle(tr("Unchanged"), func(style method.Style) { facts.Style = string(style) })
	w.ask(question{
		title: counted(len(ids), "Correct 1 document", "Correct {{.N}} documents"), verb: tr("Save"),
		content: newForm().with(tr("Language"), languageChoice(tr("Unchanged"), func(code string) { facts.Lang = code })).with(tr("Style"), style).Container,
		onConfirm: func() {
			w.apply(tr("Corrected"), func(desk *app.Desk) (app.Step, error) { return desk.CorrectAll(ids, facts) })
		},
	})
}

//go:build !headless

package widgets

import (
	"strconv"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"
)

// book is about 300 pages.
func book() string {
	paragraph := strings.Repeat("The keeper lifts each frame and looks for the queen. ", 10) + "\n"
	return "A needle first.\n" + strings.Repeat(paragraph, 1500) + "A needle last."
}

func showText(t testing.TB, text string, onAction func(string)) (*Reader, fyne.Window) {
	test.NewTempApp(t)
	r := NewReader("Add", onAction)
	window := test.NewTempWindow(t, r)
	window.Resize(fyne.NewSize(600, 700))
	r.SetPage(NewPage(text, func(Range) Role { return Body }))
	return r, window
}

func rangeOf(text, part string) Range {
	at := strings.Index(text, part)
	return Range{at, at + len(part)}
}

func TestOnlyVisibleParagraphsOfABookAreLaidOut(t *testing.T) {
	for _, text := range []string{book(), strings.ReplaceAll(book(), "\n", " ")} {
		r, window := showText(t, text, nil)
		first, last := rangeOf(text, "needle first"), rangeOf(text, "needle last")
		r.SetFocus([]Range{last, first}, theme.ColorNamePrimary)
		for i, want := range []Range{first, last, first} {
			r.Jump(+1)
			if view := r.InView(); want.Start < view.Start || want.End > view.End {
				t.Errorf("jump %d: %v is not within %v", i, want, view)
			}
		}
		r.ScrollBy(-500)
		if r.ScrollBy(300); r.InView().Start == 0 {
			t.Error("scrolling past the start was remembered")
		}
		window.Canvas().Capture()
		if n := r.LaidOut(); n > 15 {
			t.Errorf("%d paragraphs are laid out", n)
		}
		r.Jump(+1)
		if window.Resize(fyne.NewSize(400, 700)); r.InView().Start < len(text)-2*maxBlockBytes || r.LaidOut() > 15 {
			t.Errorf("after resizing, %v is in view and %d paragraphs are laid out", r.InView(), r.LaidOut())
		}
	}
}

func TestTheScrollBarReachesBothEnds(t *testing.T) {
	text := book()
	r, _ := showText(t, text, nil)
	r.MouseDown(press(fyne.NewPos(r.Size().Width-4, 5)))
	if r.Dragged(&fyne.DragEvent{Position: fyne.NewPos(0, 5000)}); r.InView().End != len(text) {
		t.Errorf("at the bottom: %v of %d", r.InView(), len(text))
	}
	if r.Dragged(&fyne.DragEvent{}); r.InView().Start != 0 {
		t.Errorf("at the top: %v", r.InView())
	}
}

func press(at fyne.Position) *desktop.MouseEvent {
	return &desktop.MouseEvent{Position: at, Button: desktop.MouseButtonPrimary}
}

func middleOf(r *Reader, part Range) fyne.Position {
	rect := r.rects(r.visible()[0], part)[0]
	return fyne.NewPos(rect.X+rect.Width/2, rect.Y+rect.Height/2)
}

func TestDraggingSelectsWholeWords(t *testing.T) {
	for _, c := range []struct{ text, from, to, want string }{
		{"We count wild honey bees, daily.", "il", "ees", "wild honey bees"},
		{"We count wild honey bees, daily.", ",", "ney", "honey bees"},
		{"So COVID-19 spreads.", "OV", "OV", "COVID-19"},
		{"So COVID-19 spreads.", "9", "9", "COVID-19"},
		{"We use C++ - daily.", "C", "C", "C++"},
		{"صدر قانون GDPR لعام 2018", "نو", "عا", "قانون GDPR لعام"},
	} {
		var got string
		r, _ := showText(t, c.text, func(words string) { got = words })
		r.MouseDown(press(middleOf(r, rangeOf(c.text, c.from))))
		r.Dragged(&fyne.DragEvent{Position: middleOf(r, rangeOf(c.text, c.to))})
		if r.DragEnd(); r.action.Visible() {
			test.Tap(r.action)
		}
		if got != c.want || r.Selection() != "" {
			t.Errorf("from %q to %q: got %q, want %q", c.from, c.to, got, c.want)
		}
	}
}

func TestAMarkIsPaintedAndCanBeClicked(t *testing.T) {
	const text = "We count wild bees."
	r, window := showText(t, text, nil)
	at, tapped := middleOf(r, rangeOf(text, "wild bees")), 0
	corner := window.Canvas().Capture().At(int(at.X), int(at.Y)-4)
	r.OnMarkTapped = func(group int) { tapped = group }
	r.SetMarks([]Mark{{rangeOf(text, "wild bees"), 7, theme.ColorNameError}})
	if test.TapAt(r, at); tapped != 7 || window.Canvas().Capture().At(int(at.X), int(at.Y)-4) == corner {
		t.Errorf("tapped group %d, or painted nothing", tapped)
	}
}

func TestAListMakesOnlyTheRowsInView(t *testing.T) {
	test.NewTempApp(t)
	made, tapped := 0, 0
	list := NewList(func() *Label { made++; return NewLabel("", Look{Size: 14}) }, func(i int, row *Label) { row.SetText(strconv.Itoa(i)) })
	list.OnTapped = func(i int) { tapped = i }
	test.NewTempWindow(t, list).Resize(fyne.NewSize(200, 400))
	list.Reload(1_000_000)
	list.Reveal(999_999)
	test.TapAt(list, fyne.NewPos(50, list.Size().Height-listMargin-2))
	if last := list.slots[999_999%len(list.slots)].row; made > 25 || tapped != 999_999 || last.Text() != "999999" || !last.Visible() {
		t.Errorf("made %d rows, tapped %d, the last shows %q", made, tapped, last.Text())
	}
}

// BenchmarkBook paints a frame of a 300-page book after each action.
func BenchmarkBook(b *testing.B) {
	text := book()
	r, window := showText(b, text, nil)
	for name, action := range map[string]func(i int){
		"open":   func(int) { r.SetPage(NewPage(text, func(Range) Role { return Body })) },
		"scroll": func(int) { r.ScrollBy(600) },
		"resize": func(i int) { window.Resize(fyne.NewSize(float32(600+i%2*50), 700)) },
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				action(i)
				r.surface.Generator(int(r.Size().Width), int(r.Size().Height))
			}
		})
	}
}

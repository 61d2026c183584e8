//go:build !headless

package widgets

import (
	"slices"
	"strconv"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
)

func TestClicksWithShiftAndControlPickSeveralRows(t *testing.T) {
	test.NewTempApp(t)
	rows, picks := []string{"a", "b", "c", "d", "e"}, Picks[string]{}
	list := NewList(func() *Label { return NewLabel("", Look{Size: 20}) }, func(i int, row *Label) { row.SetText(strconv.Itoa(i)) })
	list.OnTapped = func(i int) { picks.Set(rows[i]) }
	list.OnToggled = func(i int) { picks.Toggle(rows[i]) }
	list.OnExtended = func(i int) { picks.Extend(rows, i) }
	test.NewTempWindow(t, list).Resize(fyne.NewSize(200, 400))
	list.Reload(len(rows))
	const shift, control = fyne.KeyModifierShift, fyne.KeyModifierShortcutDefault
	for _, click := range []struct {
		row  int
		held fyne.KeyModifier
		want []string
	}{
		{2, 0, []string{"c"}},
		{4, shift, []string{"c", "d", "e"}},
		{1, shift, []string{"b", "c"}},
		{4, control, []string{"b", "c", "e"}},
		{2, control, []string{"b", "e"}},
		{3, shift, []string{"d", "e"}},
		{9, 0, []string{"d", "e"}}, // Below the last row.
		{0, 0, []string{"a"}},
		{0, control, []string{"a"}},
	} {
		list.MouseDown(&desktop.MouseEvent{Modifier: click.held})
		list.Tapped(&fyne.PointEvent{Position: fyne.NewPos(50, list.Height(click.row))})
		if got := picks.Among(rows); !slices.Equal(got, click.want) {
			t.Fatalf("%+v picked %v", click, got)
		}
	}
}

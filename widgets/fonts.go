//go:build !headless

// Package widgets has Fyne widgets that show text in any script and direction.
// They know nothing of the library.
package widgets

import (
	"sync"

	"fyne.io/fyne/v2/theme"

	"catchword/assets"
	"catchword/widgets/typeset"
)

type families struct{ sans, bold, serif *typeset.Family }

var fonts = sync.OnceValue(func() families {
	family := func(files ...[]byte) *typeset.Family {
		parsed, err := typeset.NewFamily(files...)
		if err != nil {
			panic("a bundled font is unreadable: " + err.Error())
		}
		return parsed
	}
	all := families{
		sans:  family(theme.DefaultTextFont().Content(), assets.SansArabic),
		bold:  family(theme.DefaultTextBoldFont().Content(), assets.SansArabicBold),
		serif: family(assets.Serif, assets.NaskhArabic),
	}
	all.bold.Bold = true
	return all
})

// setter is shared by all widgets, which only use it on the UI thread.
var setter typeset.Setter

// PreloadFonts loads the fonts that a text needs. Call it off the UI thread,
// and showing the text will not stall.
func PreloadFonts(text string) { fonts().sans.Preload(text) }

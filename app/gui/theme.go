//go:build !headless

package gui

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Colours that Fyne's theme lacks.
const (
	colorSidebar   fyne.ThemeColorName = "sidebar"
	colorPaper     fyne.ThemeColorName = "paper"
	colorHighlight fyne.ThemeColorName = "highlight"
	colorNotice    fyne.ThemeColorName = "notice"
	colorBar       fyne.ThemeColorName = "bar"
	colorViolet    fyne.ThemeColorName = "violet"
	colorMuted                         = theme.ColorNamePlaceHolder
	colorText                          = theme.ColorNameForeground
)

// seriesColors tell the lines of a chart apart.
var seriesColors = []fyne.ThemeColorName{theme.ColorNamePrimary, colorHighlight, theme.ColorNameSuccess, theme.ColorNameError, colorViolet}

// The values of the appearance preference. Any other follows the system.
const (
	appearanceLight = "light"
	appearanceDark  = "dark"
)

// palette holds each colour as light and dark 0xRRGGBBAA.
var palette = map[fyne.ThemeColorName][2]uint32{
	colorSidebar:                       {0xefeeeaff, 0x17191dff},
	theme.ColorNameBackground:          {0xf8f7f4ff, 0x1d2025ff},
	colorPaper:                         {0xffffffff, 0x24282eff},
	colorHighlight:                     {0xf2a900ff, 0xd99a1fff},
	colorNotice:                        {0xfdf1d6ff, 0x40361fff},
	colorBar:                           {0x8fb8d6ff, 0x41749bff},
	colorViolet:                        {0x8156b5ff, 0xb99be0ff},
	colorText:                          {0x1f2328ff, 0xe4e6eaff},
	colorMuted:                         {0x636973ff, 0x9ba2adff},
	theme.ColorNamePrimary:             {0x1f5f8bff, 0x72b3e3ff},
	theme.ColorNameHyperlink:           {0x1f5f8bff, 0x72b3e3ff},
	theme.ColorNameForegroundOnPrimary: {0xffffffff, 0x10222fff},
	theme.ColorNameSuccess:             {0x24804fff, 0x56bd85ff},
	theme.ColorNameForegroundOnSuccess: {0xffffffff, 0x0e2418ff},
	theme.ColorNameError:               {0xb8402fff, 0xec8576ff},
	theme.ColorNameForegroundOnError:   {0xffffffff, 0x2c110dff},
	theme.ColorNameWarning:             {0x9a6400ff, 0xe6b350ff},
	theme.ColorNameSelection:           {0x1f5f8b24, 0x72b3e330},
	theme.ColorNameFocus:               {0x1f5f8b40, 0x72b3e350},
	theme.ColorNameHover:               {0x0000000d, 0xffffff0f},
	theme.ColorNamePressed:             {0x0000001f, 0xffffff1c},
	theme.ColorNameSeparator:           {0xdcdad4ff, 0x353a42ff},
	theme.ColorNameButton:              {0xe6e4deff, 0x333841ff},
	theme.ColorNameDisabledButton:      {0xeeede9ff, 0x262a30ff},
	theme.ColorNameDisabled:            {0x9a9ea5ff, 0x686f7aff},
	theme.ColorNameInputBackground:     {0xffffffff, 0x272b32ff},
	theme.ColorNameInputBorder:         {0xcfcdc6ff, 0x525a66ff},
	theme.ColorNameScrollBar:           {0x00000040, 0xffffff40},
	theme.ColorNameScrollBarBackground: {0x00000008, 0xffffff08},
	theme.ColorNameMenuBackground:      {0xffffffff, 0x2a2e35ff},
	theme.ColorNameOverlayBackground:   {0xffffffff, 0x2a2e35ff},
	theme.ColorNameShadow:              {0x00000024, 0x00000060},
}

// look is Catchword's theme.
type look struct {
	fyne.Theme
	appearance string
}

func (l look) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch l.appearance {
	case appearanceLight:
		variant = theme.VariantLight
	case appearanceDark:
		variant = theme.VariantDark
	}
	pair, ok := palette[name]
	if !ok {
		return l.Theme.Color(name, variant)
	}
	c := pair[0]
	if variant == theme.VariantDark {
		c = pair[1]
	}
	ink := color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
	if name == colorText {
		// Fyne draws a menu's shortcuts with the low byte of 95% of this alpha: 50 if it were full, and 178 so.
		r, g, b, _ := ink.RGBA()
		return color.RGBA64{R: uint16(r), G: uint16(g), B: uint16(b), A: 65400}
	}
	return ink
}

func (l look) Size(name fyne.ThemeSizeName) float32 {
	switch name {
	case theme.SizeNameText:
		return 13
	case theme.SizeNameInlineIcon:
		return 18
	case theme.SizeNameInnerPadding:
		return 7
	case theme.SizeNameInputRadius, theme.SizeNameSelectionRadius:
		return 6
	case theme.SizeNameScrollBarSmall:
		return 4
	}
	return l.Theme.Size(name)
}

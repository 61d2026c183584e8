package assets

import (
	"embed"
	"io/fs"
	"iter"
	"strings"
)

// Icon is the app's icon, as PNG.
//
//go:embed icon.png
var Icon []byte

// The fonts that the window adds to Fyne's own. fonts/OFL.txt has their terms.
var (
	//go:embed fonts/NotoSerif-Regular.ttf
	Serif []byte
	//go:embed fonts/NotoNaskhArabic-Regular.ttf
	NaskhArabic []byte
	//go:embed fonts/NotoSansArabic-Regular.ttf
	SansArabic []byte
	//go:embed fonts/NotoSansArabic-Bold.ttf
	SansArabicBold []byte
)

// Icons has the small pictures that Fyne lacks, as icons/NAME.svg.
//
//go:embed icons
var Icons embed.FS

// Translations has the window's strings in each language but English, as translations/CODE.json.
//
//go:embed translations
var Translations embed.FS

//go:embed samples
var samples embed.FS

// Samples yields the file name and the content of each sample document.
func Samples() iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		paths, _ := fs.Glob(samples, "samples/*") // Embedded files do not fail.
		for _, path := range paths {
			text, _ := samples.ReadFile(path)
			if !yield(strings.TrimPrefix(path, "samples/"), text) {
				return
			}
		}
	}
}

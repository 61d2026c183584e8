package read_test

import (
	"archive/zip"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"catchword/core/read"
	"catchword/core/read/layout"
)

// FuzzMarkup runs the parsers of the formats that are text.
func FuzzMarkup(f *testing.F) {
	endings := []string{"html", "md", "tex", "rtf", "eml", "txt"}
	files := articles()
	files["txt"] = "Bees\nAna Lima\nAbstract: " + bees + "\nKeywords: a, b\nContents\nOne . . . . 1\ncata-\nloguing\nReferences\n[1] T. Seeley, 1995."
	for i, ending := range endings {
		f.Add(uint8(i), files[ending])
	}
	f.Fuzz(func(t *testing.T, format uint8, file string) {
		if doc, err := read.ParseHere("a."+endings[int(format)%len(endings)], []byte(file)); err == nil {
			read.CheckContract(t, doc)
		}
	})
}

// FuzzOffice replaces one part of a zipped file, as changing the zip itself
// would only fail its checksums.
func FuzzOffice(f *testing.F) {
	var files [][]string
	all := articles()
	for _, ending := range slices.Sorted(maps.Keys(all)) {
		archive, err := zip.NewReader(strings.NewReader(all[ending]), int64(len(all[ending])))
		if err != nil {
			continue
		}
		var parts []string
		for i, part := range archive.File {
			r, _ := part.Open()
			data, _ := io.ReadAll(r)
			parts = append(parts, part.Name, string(data))
			f.Add(uint8(len(files)), uint8(i), string(data))
		}
		files = append(files, parts)
	}
	f.Fuzz(func(t *testing.T, file, part uint8, data string) {
		parts := slices.Clone(files[int(file)%len(files)])
		parts[int(part)*2%len(parts)+1] = data
		if doc, err := read.ParseHere("a.docx", []byte(zipOf(parts...))); err == nil {
			read.CheckContract(t, doc)
		}
	})
}

// pieces are what the rules of structure and layout look for.
var pieces = []string{
	"Abstract", "Keywords", "Keywords:", "References", "Contents", "Acknowledgements", "Funding", "1 Introduction", "Summary", "Preface", "General Terms",
	"Figure 1:", "Ana Lima", "University", "12", "[1] T. Seeley, Bees, 1995.", ". . . . 3", "cata-", "-", "A", "´", ",", "\u0301", "\u0651", "لا", "قانون", "(", "蜜蜂", "©", "=",
	bees, abelhas, "\t", "\n", "\n", "\n\n", "\f", " ", "\x02",
}

func anyTextKeepsTheContract(t *rapid.T) {
	text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 60).Draw(t, "pieces"), rapid.SampledFrom([]string{"", "\n", " "}).Draw(t, "glue"))
	if doc, err := read.ParseHere("a.txt", []byte(text)); err == nil {
		read.CheckContract(t, doc)
	}
}

func anyPageKeepsTheContract(t *rapid.T) {
	pages := make([]layout.Page, rapid.IntRange(1, 3).Draw(t, "pages"))
	for i := range pages {
		var glyphs []layout.Glyph
		for range rapid.IntRange(0, 25).Draw(t, "runs") {
			style := &layout.Style{Size: rapid.SampledFrom([]float32{10, 10, 10, 0, 7, 24}).Draw(t, "size"), Bold: rapid.Bool().Draw(t, "bold"), Font: 1}
			x, y := float32(rapid.IntRange(0, 8).Draw(t, "x"))*60, float32(rapid.IntRange(0, 69).Draw(t, "y"))*12
			for _, r := range rapid.SampledFrom(pieces).Draw(t, "text") {
				glyphs = append(glyphs, layout.Glyph{Rune: r, Left: x, Right: x + style.Size/2, Baseline: y, Style: style, Order: int32(len(glyphs))})
				x += style.Size / 2
			}
		}
		pages[i] = layout.Page{Width: 595, Height: 842, Lines: layout.Lines(glyphs)}
	}
	read.CheckContract(t, read.Structure(layout.Read(pages, layout.Hints{Title: rapid.SampledFrom(pieces[:20]).Draw(t, "title")})))
}

func TestAnyTextKeepsTheContract(t *testing.T) { rapid.Check(t, anyTextKeepsTheContract) }

func TestAnyPageKeepsTheContract(t *testing.T) { rapid.Check(t, anyPageKeepsTheContract) }

// syntax is what the markup parsers look for.
var syntax = []string{
	`\`, "{", "}", "[", "]", "$", "$$", "%", "&", `\\`, `\'`, `\c`, `\i`, `\verb`, `\def`, `\item[`, `\begin{abstract}`, `\end{tabular}`, `\footnote`, `\title{`,
	`\u-1`, `\u55357`, `\bin9`, `\uc0`, `\*`, `\cell`, `\par`, `\'e`, "<", "</", "<h1>", "</h1>", "<tr>", "</table>", "<pre>", "<br>", "<sup>", "<main>", "<nav>",
	"---\n", "# ", "[^1]", "\n", "\n\n", "\r", "\t", "é", "\u0301", "\x02", "Keywords:", ":",
}

func TestSplicedMarkupKeepsTheContract(t *testing.T) {
	files := articles()
	rapid.Check(t, func(t *rapid.T) {
		ending := rapid.SampledFrom([]string{"html", "md", "tex", "rtf", "eml"}).Draw(t, "format")
		file := files[ending]
		for range rapid.IntRange(1, 12).Draw(t, "splices") {
			from := len(file) - rapid.IntRange(0, len(file)).Draw(t, "from")
			to := min(len(file), from+rapid.IntRange(0, 40).Draw(t, "length"))
			file = file[:from] + strings.Join(rapid.SliceOfN(rapid.SampledFrom(syntax), 0, 4).Draw(t, "syntax"), "") + file[to:]
		}
		if doc, err := read.ParseHere("a."+ending, []byte(file)); err == nil {
			read.CheckContract(t, doc)
		}
	})
}

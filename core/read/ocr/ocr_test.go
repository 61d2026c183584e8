package ocr

import (
	"strings"
	"testing"

	"catchword/core/read/draft"
)

func TestCountPages(t *testing.T) {
	const header, emptyDirectory = "II*\x00\x08\x00\x00\x00", "\x00\x00"
	for file, want := range map[string]int{
		"\x89PNG\r\n": 1,
		header + emptyDirectory + "\x00\x00\x00\x00": 1,
		header + emptyDirectory + "\x00\x10\x00\x00": 2,                  // cut short
		header + emptyDirectory + "\x08\x00\x00\x00": draft.MaxPages + 1, // a loop
	} {
		if got := countPages(strings.NewReader(file)); got != want {
			t.Errorf("%q has %d pages, want %d", file, got, want)
		}
	}
}

func TestLinesAcrossThePageAreTurned(t *testing.T) {
	line := func(angle, word string) string {
		return `<span class="ocr_line" title="bbox 10 10 40 200; textangle ` + angle + `; x_size 20"><span class="ocrx_word" title="x_wconf 90">` + word + "</span></span>"
	}
	page := parseHOCR(`<div class="ocr_page" title="bbox 0 0 800 600">`+line("90", "thermoregulation")+line("0", "axis"), 72).pages[0]
	if page.Width != 600 || len(page.Lines) != 2 || page.Lines[0].Turned || !page.Lines[1].Turned {
		t.Errorf("got %+v", page)
	}
}

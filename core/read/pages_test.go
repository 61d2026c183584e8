package read_test

import (
	"errors"
	"image"
	"image/color"
	"slices"
	"strings"
	"testing"

	"catchword/core/read"
)

func TestPagesAreDrawnInColour(t *testing.T) {
	red := new(sheet)
	red.WriteString("1 0 0 rg 0 421 595 421 re f\n")
	path := writeFile(t, "red.pdf", pdfFile{pages: []*sheet{new(sheet), red}, encrypted: true, password: "bee"}.String())
	if _, err := reader.OpenPages(t.Context(), path, read.Options{}); !errors.Is(err, read.ErrNeedsPassword) {
		t.Fatalf("without the password: %v", err)
	}
	pages, err := reader.OpenPages(t.Context(), path, read.Options{Password: "bee"})
	if err != nil {
		t.Fatal(err)
	}
	defer pages.Close()
	if !slices.Equal(pages.Shapes, []float32{842. / 595, 842. / 595}) {
		t.Errorf("the shapes are %v", pages.Shapes)
	}
	picture, err := pages.Render(t.Context(), 1, 200)
	if err != nil {
		t.Fatal(err)
	}
	top, bottom := picture.RGBAAt(100, 50), picture.RGBAAt(100, 250)
	if picture.Rect.Max != image.Pt(200, 283) || top != (color.RGBA{255, 0, 0, 255}) || bottom != (color.RGBA{255, 255, 255, 255}) {
		t.Errorf("the picture is %v, with %v over %v", picture.Rect, top, bottom)
	}
	if _, err := pages.Render(t.Context(), 2, 200); err == nil {
		t.Error("a page past the end was drawn")
	}
	pages.Close()
	if _, err := pages.Render(t.Context(), 0, 200); err == nil {
		t.Error("a page was drawn after Close")
	}
}

func TestPageStarts(t *testing.T) {
	first, third := new(sheet), new(sheet)
	first.column(72, 300, wrap(bees, 80)...)
	third.column(72, 300, wrap(hives, 80)...)
	doc := readFile(t, "gap.pdf", pdfOf(first, new(sheet), third, new(sheet)))
	at := strings.Index(doc.Text, hives)
	if want := []int{0, at, at, len(doc.Text)}; !slices.Equal(doc.PageStarts, want) {
		t.Errorf("got %v, want %v", doc.PageStarts, want)
	}
}

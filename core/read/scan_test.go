package read_test

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/jpeg"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"catchword/core/read"
	"catchword/core/read/pdfium"
)

// scan returns a picture of a page with a title and the paragraph bees.
func scan(t *testing.T) *image.Gray {
	t.Helper()
	page := new(sheet).put(bold, 20, 60, 100, "Bees in Winter")
	for i, line := range wrap(bees, 70) {
		page.put(regular, 13, 60, 150+17*float64(i), line)
	}
	engine, err := pdfium.Start()
	if err != nil {
		t.Fatal(err)
	}
	file := pdfOf(page)
	doc, err := engine.Open(strings.NewReader(file), int64(len(file)), "")
	if err != nil {
		t.Fatal(err)
	}
	defer doc.Close()
	drawn, _, err := doc.Scan(0, 200)
	if err != nil {
		t.Fatal(err)
	}
	header, pixels, _ := bytes.Cut(drawn, []byte("\n"))
	var width, height int
	if _, err := fmt.Sscanf(string(header), "P5 %d %d", &width, &height); err != nil {
		t.Fatal(err)
	}
	return &image.Gray{Pix: pixels, Stride: width, Rect: image.Rect(0, 0, width, height)}
}

// halfScanned has a page of text, and then a scanned one.
func halfScanned(picture *image.Gray) pdfFile {
	typed, pictured := new(sheet), new(sheet)
	typed.column(60, 100, wrap(hives, 90)...)
	pictured.WriteString("595 0 0 842 0 0 cm /P Do")
	return pdfFile{pages: []*sheet{typed, pictured}, picture: picture.Pix, width: picture.Rect.Dx(), height: picture.Rect.Dy()}
}

func TestScansAreRecognised(t *testing.T) {
	if _, err := exec.LookPath("tesseract"); err != nil {
		t.Skip("Tesseract is not installed")
	}
	picture := scan(t)
	var asPNG, asJPEG strings.Builder
	if err := errors.Join(png.Encode(&asPNG, picture), jpeg.Encode(&asJPEG, picture, nil)); err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string]string{"scan.png": asPNG.String(), "scan.jpg": asJPEG.String(), "scan.pdf": halfScanned(picture).String()} {
		doc := readFile(t, name, file)
		wantContent(t, doc, "Bees in Winter", bees)
		if !slices.Equal(doc.Scanned, []int{doc.Pages}) || len(doc.Warnings) > 0 {
			t.Errorf("%s: scanned %v, with warnings %q", name, doc.Scanned, doc.Warnings)
		}
	}
	if _, err := reader.Read(t.Context(), writeFile(t, "cut.png", asPNG.String()[:300]), read.Options{}); !errors.Is(err, read.ErrDamaged) {
		t.Errorf("a picture cut short gave %v", err)
	}
}

func TestUnreadPagesAreNeverPassedOffAsRead(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("Tesseract is also looked for outside the PATH")
	}
	t.Setenv("PATH", t.TempDir())
	file := halfScanned(scan(t))
	doc := readFile(t, "half.pdf", file.String())
	wantContent(t, doc, hives)
	if len(doc.Warnings) != 1 || !strings.HasPrefix(doc.Warnings[0], "page 2: not read") || !strings.Contains(doc.Warnings[0], "install tesseract-ocr") {
		t.Errorf("the warnings are %q", doc.Warnings)
	}
	file.pages = file.pages[1:]
	garbled := new(sheet)
	for i := range 10 {
		garbled.put(unmapped, 10, 60, 100+12*float64(i), strings.Repeat(`\001\004\003\005 \006\007\010 `, 8))
	}
	for name, content := range map[string]string{"scan.pdf": file.String(), "unmapped.pdf": pdfOf(garbled)} {
		_, err := reader.Read(t.Context(), writeFile(t, name, content), read.Options{})
		if !errors.Is(err, read.ErrNeedsOCR) || !strings.Contains(err.Error(), "install tesseract-ocr") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestMissingPackIsNamed(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the stand-in for Tesseract is a shell script")
	}
	const tesseract = `#!/bin/sh
case "$*" in
--list-langs) printf 'List of available languages (2):\neng\nosd\n' ;;
*"--psm 0"*) printf 'Rotate: 0\nScript: Arabic\nScript confidence: 20.0\n' ;;
esac
`
	program := writeFile(t, "tesseract", tesseract)
	if err := os.Chmod(program, 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", filepath.Dir(program))
	_, err := reader.Read(t.Context(), writeFile(t, "scan.png", "\x89PNG\r\n"), read.Options{})
	if !errors.Is(err, read.ErrNeedsOCR) || !strings.Contains(err.Error(), "install tesseract-ocr-ara") {
		t.Errorf("got %v", err)
	}
}

package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"
)

const noticesFile = "THIRD-PARTY-NOTICES.txt"

// pdfiumLicences belongs with the WebAssembly build that go-pdfium embeds, which comes with none.
//
//go:generate ./pdfium-licences.sh
//go:embed pdfium-licences.txt
var pdfiumLicences string

// mingwLicences are where Debian, Fedora and Arch keep the terms of the C runtime in a Windows build.
var mingwLicences = []string{"/usr/share/doc/mingw-w64-common/copyright", "/usr/share/licenses/mingw*64-crt/COPYING*"}

// noticeBook gathers texts, and keeps each once under all the titles that it came with.
type noticeBook struct {
	texts  []string
	titles map[string][]string
	err    error
}

func (b *noticeBook) add(title, text string) {
	text = strings.Trim(strings.ReplaceAll(strings.ToValidUTF8(text, "?"), "\r\n", "\n"), "\n")
	if b.titles[text] == nil {
		b.texts = append(b.texts, text)
	}
	b.titles[text] = append(b.titles[text], title)
}

func (b *noticeBook) read(path string) []byte {
	data, err := os.ReadFile(path)
	if b.err == nil {
		b.err = err
	}
	return data
}

func (b *noticeBook) addFile(title, path string) { b.add(title, string(b.read(path))) }

// addFont gives the copyright and the terms that a font states in itself.
func (b *noticeBook) addFont(title, path string) {
	font, err := sfnt.Parse(b.read(path))
	if err != nil {
		b.err = fmt.Errorf("%s: %w", path, err)
		return
	}
	var lines []string
	for _, id := range []sfnt.NameID{sfnt.NameIDCopyright, sfnt.NameIDManufacturer, sfnt.NameIDLicense, sfnt.NameIDLicenseURL} {
		if line, err := font.Name(nil, id); err == nil && line != "" {
			lines = append(lines, line)
		}
	}
	b.add(title, strings.Join(lines, "\n"))
}

func (b *noticeBook) addModule(m module) {
	for _, path := range m.licences {
		b.addFile(m.title(path), path)
	}
	for _, path := range m.fonts {
		b.addFont(m.title(path), path)
	}
	switch m.Path {
	case "github.com/klippa-app/go-pdfium":
		b.add("PDFium, as "+m.Path+" embeds it, and the libraries in it", pdfiumLicences)
	case "golang.org/x/sys": // Go has the same terms, and some distributions leave them out of GOROOT.
		b.addFile("Go, its runtime and its standard library", filepath.Join(m.Dir, "LICENSE"))
	}
}

// notices returns the terms of everything that a build holds.
func notices(build target) ([]byte, error) {
	modules, err := linkedModules(build)
	if err != nil {
		return nil, err
	}
	book := noticeBook{titles: map[string][]string{}}
	book.addFile("The bundled models and the data behind them (docs/models.md)", "docs/models.md")
	book.addFile("The encoder (docs/encoder.md)", "docs/encoder.md")
	for _, m := range modules {
		book.addModule(m)
	}
	if build.os == "windows" && !build.headless {
		var found []string
		for _, pattern := range mingwLicences {
			paths, _ := filepath.Glob(pattern) // The patterns are sound.
			found = slices.Concat(found, paths)
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("mingw-w64's licence is not at %s", strings.Join(mingwLicences, " or "))
		}
		book.addFile("The mingw-w64 runtime", found[0])
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "Catchword for %s/%s holds the works below, under their own terms.\n", build.os, build.arch)
	rule := strings.Repeat("=", 78)
	for _, text := range book.texts {
		fmt.Fprintf(&out, "\n\n%s\n%s\n%[1]s\n\n%[3]s\n", rule, strings.Join(book.titles[text], "\n"), text)
	}
	return out.Bytes(), book.err
}

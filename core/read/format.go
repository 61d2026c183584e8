package read

import (
	"bytes"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"catchword/core/read/markup"
	"catchword/core/read/office"
)

// format is how a file is read. A zip file's contents say which office format it is.
type format string

const (
	formatPDF      format = "pdf"
	formatZip      format = "zip"
	formatImage    format = "image"
	formatRTF      format = "rtf"
	formatHTML     format = "html"
	formatMarkdown format = "markdown"
	formatLaTeX    format = "latex"
	formatEmail    format = "email"
	formatText     format = "text"
)

var extensions = [...]struct {
	format  format
	endings []string
}{
	{formatPDF, []string{".pdf"}},
	{formatZip, []string{".docx", ".docm", ".pptx", ".ppsx", ".odt", ".odp", ".epub"}},
	{formatImage, []string{".jpg", ".jpeg", ".png", ".tif", ".tiff"}},
	{formatRTF, []string{".rtf"}},
	{formatHTML, []string{".html", ".htm", ".xhtml"}},
	{formatMarkdown, []string{".md", ".markdown"}},
	{formatLaTeX, []string{".tex"}},
	{formatEmail, []string{".eml", ".mht", ".mhtml"}},
	{formatText, []string{".txt", ".text"}},
}

// Extensions lists the endings of the names of files that can be read.
func Extensions() (all []string) {
	for _, e := range extensions {
		all = append(all, e.endings...)
	}
	return all
}

// Supported reports whether a file of this name can be read.
func Supported(name string) bool { return formatOfName(name) != "" }

func formatOfName(name string) format {
	ending := strings.ToLower(filepath.Ext(name))
	for _, e := range extensions {
		if slices.Contains(e.endings, ending) {
			return e.format
		}
	}
	return ""
}

// headSize is how much of a file identify looks at.
const headSize = 64 << 10

// identify believes a file's first bytes before its name.
func identify(name string, head []byte) (format, error) {
	named := formatOfName(name)
	opens := func(marks ...string) bool {
		return slices.ContainsFunc(marks, func(mark string) bool { return bytes.HasPrefix(head, []byte(mark)) })
	}
	switch {
	case opens("%PDF-"), named == formatPDF && bytes.Contains(head[:min(len(head), 1024)], []byte("%PDF-")):
		return formatPDF, nil
	case opens("PK\x03\x04"):
		return formatZip, nil
	case opens("\x89PNG\r\n", "\xff\xd8\xff", "II*\x00", "MM\x00*"):
		return formatImage, nil
	case opens(`{\rtf`, "\ufeff{\\rtf"):
		return formatRTF, nil
	case opens("\xd0\xcf\x11\xe0") && named == formatZip:
		return "", office.ErrLocked
	case opens("\xd0\xcf\x11\xe0"):
		return "", fmt.Errorf("%w: it is in an old Office format, so save it as DOCX, PPTX or PDF", ErrUnsupported)
	case opens("\x1f\x8b", "7z\xbc\xaf", "Rar!\x1a"):
		return "", fmt.Errorf("%w: it is an archive, so unpack it first", ErrUnsupported)
	case opens("%!PS", "AT&TFORM"):
		return "", fmt.Errorf("%w: convert it to PDF", ErrUnsupported)
	case named == formatPDF || named == formatZip || named == formatImage:
		return "", fmt.Errorf("%w: it is not the %s file that its name says", ErrDamaged, strings.ToUpper(filepath.Ext(name)[1:]))
	case named == "" || named == formatText || named == formatRTF:
		return identifyText(head), nil
	}
	return named, nil
}

func identifyText(head []byte) format {
	opening := strings.ToLower(string(bytes.TrimLeft(head[:min(len(head), 1024)], "\ufeff \t\r\n")))
	switch {
	case strings.HasPrefix(opening, "<") && (strings.Contains(opening, "<html") || strings.Contains(opening, "<!doctype html")):
		return formatHTML
	case (strings.HasPrefix(opening, `\`) || strings.HasPrefix(opening, "%")) && strings.Contains(opening, `\documentclass`):
		return formatLaTeX
	case bytes.Contains(head[:min(len(head), 8192)], []byte("\nMIME-Version: 1.0")) && !strings.Contains(strings.SplitN(opening, ":", 2)[0], " "):
		return formatEmail
	case markup.LooksLikeMarkdown(head):
		return formatMarkdown
	}
	return formatText
}

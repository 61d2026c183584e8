// Package ocr reads pictures of text with Tesseract, which the user installs.
package ocr

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"

	"catchword/core/lang"
	"catchword/core/read/draft"
	"catchword/core/read/layout"
	"catchword/core/worker"
)

// Image is a picture in a format that Tesseract reads: PGM, PNG, JPEG or TIFF.
type Image struct {
	Content *io.SectionReader
	// DPI is 0 if the picture states its own resolution, or it is unknown.
	DPI float64
}

// Session reads the pages of one document, and is safe for concurrent use. It
// chooses a language pack on the first page that shows its script, and again on a
// page that reads badly.
type Session struct {
	program   string
	installed []string
	hint      string

	// mu is held while a pack is chosen, so that other pages wait for the choice.
	mu     sync.Mutex
	pack   string
	advice string
}

// Advice names a missing pack that would have given better text, or is empty.
func (s *Session) Advice() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.advice
}

// Start finds Tesseract. hint is the ISO 639-1 code of the document's likely
// language, or empty.
func Start(ctx context.Context, hint string) (*Session, error) {
	program, err := findProgram()
	if err != nil {
		return nil, fmt.Errorf("%w, and Tesseract is not installed: %s", draft.ErrNeedsOCR, howToInstall(packOfLanguage(hint), true))
	}
	s := &Session{program: program, hint: packOfLanguage(hint)}
	list, err := s.run(ctx, Image{}, "--list-langs")
	if err != nil {
		return nil, fmt.Errorf("%w, and Tesseract does not run: %w", draft.ErrNeedsOCR, err)
	}
	_, names, _ := strings.Cut(list, "\n")
	s.installed = strings.Fields(names)
	return s, nil
}

// Confidences are Tesseract's, from 0 to 100.
const (
	goodConfidence  = 70
	leastConfidence = 45
)

// Read returns the pages of an image: several for some TIFF files. A picture
// without legible text gives pages without lines.
func (s *Session) Read(ctx context.Context, image Image) ([]layout.Page, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var first result
	if pack := s.pack; pack != "" {
		var err error
		s.mu.Unlock()
		first, err = s.recognise(ctx, image, pack, upright)
		s.mu.Lock()
		if err != nil || first.confidence >= goodConfidence || first.words == 0 {
			return first.pages, err
		}
	}
	best, err := s.choosePack(ctx, image, first)
	if err != nil {
		return nil, err
	}
	if best.confidence < leastConfidence {
		return make([]layout.Page, len(best.pages)), nil
	}
	return best.pages, nil
}

// choosePack reads an image with the pack for its script, and then, if there is
// a closer one, with the pack for its language. earlier is a reading with s.pack.
func (s *Session) choosePack(ctx context.Context, image Image, earlier result) (result, error) {
	script, sure, mode := s.detectScript(ctx, image)
	wanted := packsOfScript(script)
	if slices.Contains(wanted, s.hint) || script == "" && s.hint != "" {
		wanted = append([]string{s.hint}, wanted...)
	}
	at := slices.IndexFunc(wanted, s.has)
	if at < 0 && (sure || !s.has(english)) {
		return result{}, s.missing(wanted[0])
	}
	pack := english
	if at >= 0 {
		pack = wanted[at]
	}
	if pack == s.pack && mode == upright {
		return earlier, nil
	}
	best, err := s.recognise(ctx, image, pack, mode)
	switch {
	case err != nil:
		return best, err
	case at < 0 && best.confidence < goodConfidence && best.words > fewWords:
		return best, s.missing(wanted[0])
	case best.confidence < goodConfidence && !sure && best.words > 0:
		if best, pack, err = s.tryOtherScripts(ctx, image, best, pack); err != nil {
			return best, err
		}
	}
	if best.confidence < earlier.confidence {
		return earlier, nil
	}
	if best.words <= fewWords || best.confidence < leastConfidence {
		return best, nil
	}
	s.pack = pack
	if closer := packOfLanguage(lang.Detect(best.text())); closer != "" && closer != pack && scriptOfPack(closer) == scriptOfPack(pack) {
		if !s.has(closer) {
			s.advice = fmt.Sprintf("the scan was read without Tesseract's %q pack, so some letters may be wrong: %s", closer, howToInstall(closer, false))
			return best, nil
		}
		s.pack = closer
		return s.recognise(ctx, image, closer, mode)
	}
	return best, nil
}

// fewWords are too few to tell a language by.
const fewWords = 15

// tryOtherScripts is for pages with too little text to show their script.
func (s *Session) tryOtherScripts(ctx context.Context, image Image, best result, pack string) (result, string, error) {
	const mostTries = 3
	tried := []string{scriptOfPack(pack), ""}
	for _, other := range s.installed {
		if slices.Contains(tried, scriptOfPack(other)) || len(tried) > mostTries+1 || best.confidence >= goodConfidence {
			continue
		}
		tried = append(tried, scriptOfPack(other))
		reading, err := s.recognise(ctx, image, other, upright)
		if err != nil {
			return best, pack, err
		}
		if reading.confidence > best.confidence {
			best, pack = reading, other
		}
	}
	return best, pack, nil
}

func (s *Session) has(pack string) bool { return slices.Contains(s.installed, pack) }

func (s *Session) missing(pack string) error {
	return fmt.Errorf("%w, and Tesseract has no pack for %s script: %s", draft.ErrNeedsOCR, scriptOfPack(pack), howToInstall(pack, false))
}

// detectScript returns "" if the page has too little text to tell.
func (s *Session) detectScript(ctx context.Context, image Image) (script string, sure bool, mode string) {
	const sureConfidence = 2
	report, err := s.run(ctx, image, "--psm", "0")
	if err != nil {
		return "", false, upright
	}
	mode = upright
	for line := range strings.Lines(report) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), ": ")
		switch name {
		case "Rotate":
			if value != "0" {
				mode = anyWayUp
			}
		case "Script":
			script = value
		case "Script confidence":
			confidence, _ := strconv.ParseFloat(value, 64)
			sure = confidence >= sureConfidence
		}
	}
	return script, sure, mode
}

// Tesseract's ways of finding the text on a page.
const (
	upright = "3"
	// anyWayUp also turns a page that was scanned sideways, and takes a third longer.
	anyWayUp = "1"
)

func (s *Session) recognise(ctx context.Context, image Image, pack, mode string) (result, error) {
	hocr, err := s.run(ctx, image, "-l", pack, "--psm", mode, "-c", "tessedit_create_hocr=1")
	if err != nil {
		return result{}, err
	}
	return parseHOCR(hocr, image.DPI), nil
}

func (s *Session) run(ctx context.Context, image Image, arguments ...string) (string, error) {
	var stdin io.Reader
	if image.DPI > 0 {
		arguments = append([]string{"--dpi", strconv.Itoa(int(image.DPI))}, arguments...)
	}
	if image.Content != nil {
		arguments = append([]string{"stdin", "stdout"}, arguments...)
		stdin = io.NewSectionReader(image.Content, 0, image.Content.Size())
	}
	command := exec.CommandContext(ctx, s.program, arguments...) //nolint:gosec // The arguments are ours, and no shell sees them.
	// Tesseract's threads cost several times the CPU that they save.
	command.Env = append(os.Environ(), "OMP_THREAD_LIMIT=1")
	command.Stdin = stdin
	worker.HideWindow(command)
	out, err := command.Output()
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	return string(out), err
}

package pdf

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"catchword/core/lang"
	"catchword/core/read/draft"
	"catchword/core/read/layout"
	"catchword/core/read/ocr"
)

func (s *session) read(ctx context.Context) (*draft.Draft, error) {
	opened, err := s.open(ctx)
	if err != nil {
		return nil, err
	}
	textCtx, cancel := draft.WithFileTime(ctx)
	defer cancel()
	pages, err := s.pages(textCtx, opened.PageCount)
	if err != nil {
		return nil, err
	}
	meta := s.metadata(ctx)
	gaps := findGaps(pages)
	if err := gaps.recognise(ctx, s, pages, likelyLanguage(pages, meta)); err != nil {
		return nil, err
	}
	texts := make([]layout.Page, len(pages))
	for i := range pages {
		texts[i] = pages[i].Page.Page
	}
	d := layout.Read(texts, layout.Hints{Title: meta.Title, Outline: meta.Outline})
	if err := gaps.verdict(d); err != nil {
		return nil, err
	}
	d.Authors, d.Year, d.DOI, d.Locked = meta.Authors, meta.Year, meta.DOI, opened.Locked
	return d, nil
}

// metadata is a help, so a file whose object tree defeats its parser goes without.
func (s *session) metadata(ctx context.Context) metadata {
	ctx, cancel := context.WithTimeout(ctx, s.stepTime/10)
	defer cancel()
	out, _ := s.call(ctx, request{Action: readMetadata})
	return out.Metadata
}

// likelyLanguage asks the readable pages first, as /Lang often names only the
// language of the writer's software.
func likelyLanguage(pages []page, meta metadata) func() string {
	return func() string {
		var sample []byte
		for i := 0; i < len(pages) && len(sample) < 2000; i++ {
			for _, line := range pages[i].Lines {
				sample = draft.JoinLine(sample, line.Text)
			}
		}
		if code := lang.Detect(string(sample)); len(sample) > 200 && code != lang.Unknown {
			return code
		}
		return draft.LanguageCode(meta.Lang)
	}
}

// gaps are the pages, counted from 1, whose text layer cannot be read.
type gaps struct {
	wanted, scanned, illegible, broken []int
	// obstacle is why the wanted pages that are left were not recognised.
	obstacle error
	advice   string
}

func findGaps(pages []page) *gaps {
	g := &gaps{}
	stamps := stampedOnly(pages)
	for i := range pages {
		switch p := &pages[i]; {
		case p.Broken:
			g.broken = append(g.broken, i+1)
		case dropGarbled(p, i == 0), isPicture(p, stamps):
			g.wanted = append(g.wanted, i+1)
		}
	}
	return g
}

// recognise replaces the text of the wanted pages. It fails only if ctx ends.
func (g *gaps) recognise(ctx context.Context, s *session, pages []page, language func() string) error {
	if len(g.wanted) == 0 {
		return nil
	}
	tesseract, err := ocr.Start(ctx, language())
	if err != nil {
		g.obstacle = err
		return context.Cause(ctx)
	}
	var left []int
	for i, reading := range s.recognise(ctx, tesseract, g.wanted) {
		number, text, err := g.wanted[i], reading.page, reading.err
		switch {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case errors.Is(err, draft.ErrNeedsOCR), errors.Is(err, draft.ErrTooSlow):
			g.obstacle, left = err, append(left, number)
		case err != nil:
			g.broken = append(g.broken, number)
		case pages[number-1].Complete(text):
			g.scanned = append(g.scanned, number)
		case len(text.Lines) == 0:
			g.illegible = append(g.illegible, number)
		}
	}
	g.wanted, g.advice = left, tesseract.Advice()
	slices.Sort(g.broken)
	return nil
}

type reading struct {
	page layout.Page
	err  error
}

// recognise draws the pages one by one, and runs a Tesseract on each core.
func (s *session) recognise(ctx context.Context, tesseract *ocr.Session, numbers []int) []reading {
	const mostRefusals = 3
	readings := make([]reading, len(numbers))
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	var running sync.WaitGroup
	var refusals atomic.Int32
	var refusal atomic.Value
	for i, number := range numbers {
		// A book in a script without a pack is not worth trying page by page.
		if refusals.Load() >= mostRefusals {
			readings[i].err, _ = refusal.Load().(error)
			continue
		}
		out, err := s.call(ctx, request{Action: scanPage, From: number - 1})
		if readings[i].err = err; err != nil {
			continue
		}
		cores <- struct{}{}
		running.Go(func() {
			defer func() { <-cores }()
			readings[i] = recogniseImage(ctx, tesseract, out)
			if err := readings[i].err; errors.Is(err, draft.ErrNeedsOCR) {
				refusal.Store(err)
				refusals.Add(1)
			} else {
				refusals.Store(0)
			}
		})
	}
	running.Wait()
	return readings
}

func recogniseImage(ctx context.Context, tesseract *ocr.Session, drawn reply) reading {
	ctx, cancel := context.WithTimeoutCause(ctx, draft.MaxScanTime, fmt.Errorf("%w: the limit for recognising one page is %v", draft.ErrTooSlow, draft.MaxScanTime))
	defer cancel()
	pages, err := tesseract.Read(ctx, ocr.Image{Content: io.NewSectionReader(bytes.NewReader(drawn.Image), 0, int64(len(drawn.Image))), DPI: drawn.DPI})
	if err != nil || len(pages) == 0 {
		return reading{err: err}
	}
	return reading{page: pages[0]}
}

// verdict notes in the draft which pages were not read, or returns an error if
// none was.
func (g *gaps) verdict(d *draft.Draft) error {
	unread := len(g.wanted) + len(g.broken)
	if unread > 0 && (unread == d.Pages || len(d.Blocks) == 0) {
		if g.obstacle != nil {
			return g.obstacle
		}
		return draft.ErrDamaged
	}
	if g.obstacle != nil {
		d.Warn(g.wanted, "not read, as "+g.obstacle.Error())
	}
	d.Warn(g.illegible, ocr.Illegible)
	d.Warn(g.broken, "not read, as "+draft.ErrDamaged.Error())
	if g.advice != "" {
		d.Warnings = append(d.Warnings, g.advice)
	}
	d.Scanned = g.scanned
	return nil
}

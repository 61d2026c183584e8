package ocr

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"time"

	"catchword/core/read/draft"
	"catchword/core/read/layout"
)

// ReadPicture reads a JPEG, PNG or TIFF file.
func ReadPicture(ctx context.Context, content *draft.Content) (*draft.Draft, error) {
	// A TIFF file may hold a book, at some 50 kB a page.
	limit := draft.MaxScanTime * time.Duration(1+content.Size()>>20)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("%w: the limit for a picture of this size is %.0f minutes", draft.ErrTooSlow, limit.Minutes()))
	defer cancel()
	session, err := Start(ctx, "")
	if err != nil {
		return nil, err
	}
	pages, err := session.Read(ctx, Image{Content: content.SectionReader})
	if _, failed := errors.AsType[*exec.ExitError](err); failed || err == nil && len(pages) == 0 {
		return nil, draft.ErrDamaged
	}
	if err != nil {
		return nil, err
	}
	var scanned, illegible []int
	for i, page := range pages {
		if len(page.Lines) > 0 {
			scanned = append(scanned, i+1)
		} else {
			illegible = append(illegible, i+1)
		}
	}
	d := layout.Read(pages, layout.Hints{})
	d.Scanned = scanned
	d.Warn(illegible, Illegible)
	if advice := session.Advice(); advice != "" {
		d.Warnings = append(d.Warnings, advice)
	}
	return d, nil
}

// Illegible is the warning for a page on which Tesseract found nothing.
const Illegible = "text recognition found nothing legible"

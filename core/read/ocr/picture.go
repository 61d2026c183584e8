package ocr

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"time"

	"catchword/core/read/draft"
	"catchword/core/read/layout"
)

// ReadPicture reads a JPEG, PNG or TIFF file.
func ReadPicture(ctx context.Context, content *draft.Content) (*draft.Draft, error) {
	stated := countPages(content)
	if stated > draft.MaxPages {
		return nil, draft.TooManyPages()
	}
	limit := draft.MaxScanTime * time.Duration(1+stated)
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("%w: the limit for this picture is %.0f minutes", draft.ErrTooSlow, limit.Minutes()))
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
	if len(pages) < stated {
		d.Warnings = append(d.Warnings, fmt.Sprintf("pages after %d: not read, as %v", len(pages), draft.ErrDamaged))
	}
	if advice := session.Advice(); advice != "" {
		d.Warnings = append(d.Warnings, advice)
	}
	return d, nil
}

// countPages follows the chain of a TIFF file's directories (TIFF 6.0, section 2),
// because Tesseract says nothing when it breaks off. A page that is linked to and
// missing counts too. Other pictures have one page.
func countPages(file io.ReaderAt) (pages int) {
	const entrySize = 12
	var field [4]byte
	at := func(offset int64) bool {
		_, err := file.ReadAt(field[:], offset)
		return err == nil
	}
	if !at(0) {
		return 1
	}
	order, isTIFF := map[string]binary.ByteOrder{"II": binary.LittleEndian, "MM": binary.BigEndian}[string(field[:2])]
	if !isTIFF {
		return 1
	}
	for link := int64(4); pages <= draft.MaxPages && at(link); {
		directory := int64(order.Uint32(field[:]))
		if directory == 0 {
			break
		}
		if pages++; !at(directory) {
			break
		}
		link = directory + 2 + entrySize*int64(order.Uint16(field[:]))
	}
	return pages
}

// Illegible is the warning for a page on which Tesseract found nothing.
const Illegible = "text recognition found nothing legible"

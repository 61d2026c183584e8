package pdfium

import (
	"fmt"
	"io"

	"github.com/tetratelabs/wazero/api"

	"catchword/core/read/draft"
	"catchword/core/read/layout"
)

// largestInMemory is the size above which a file is read piece by piece.
const largestInMemory = 32 << 20

// Document is an open PDF.
type Document struct {
	// Pages is the number of pages.
	Pages int

	engine   *Engine
	handle   uint64
	password string
	// data is the file, of so many bytes, or its reader if size is 0.
	data, size uint64
	// These tell loadPage when to free what earlier pages left behind.
	memoryAtLoad              int64
	pagesLoaded, pagesPerLoad int
	glyphs                    [directions][]layout.Glyph
}

// Open opens a PDF, which must stay readable until Close.
func (e *Engine) Open(file io.ReaderAt, size int64, password string) (*Document, error) {
	d := &Document{engine: e, password: password}
	if size <= largestInMemory {
		d.data, d.size = e.call("malloc", uint64(size)), uint64(size)
		if _, err := file.ReadAt(e.view(d.data, d.size), 0); err != nil {
			d.Close()
			return nil, err
		}
	} else {
		access, _, err := e.streamer.CreateFileAccessReader(size, io.NewSectionReader(file, 0, size))
		if err != nil {
			return nil, err
		}
		d.data = *access
	}
	if d.load(); d.handle == 0 {
		defer d.Close()
		return nil, openError(e.call("FPDF_GetLastError"), password)
	}
	d.Pages = int(e.call("FPDF_GetPageCount", d.handle))
	return d, nil
}

func (d *Document) load() {
	e := d.engine
	secret := e.call("calloc", uint64(len(d.password)+1), 1)
	defer e.call("free", secret)
	copy(e.view(secret, uint64(len(d.password))), d.password)
	if d.size > 0 {
		d.handle = e.call("FPDF_LoadMemDocument", d.data, d.size, secret)
	} else {
		d.handle = e.call("FPDF_LoadCustomDocument", d.data, secret)
	}
	d.memoryAtLoad = e.Memory()
}

// loadPage returns 0 for a page that is damaged. PDFium keeps every font and
// picture that it has met until the document is closed, so that is done whenever
// they have piled up.
func (d *Document) loadPage(index int) uint64 {
	const mostGrowth, mostLoads = 24 << 20, 50
	if d.handle != 0 && d.pagesLoaded > 0 && (d.engine.Memory() > d.memoryAtLoad+mostGrowth || d.pagesLoaded >= d.pagesPerLoad && d.pagesPerLoad > 0) {
		d.engine.call("FPDF_CloseDocument", d.handle)
		d.load()
		// The memory just freed will hold as many pages again.
		d.pagesPerLoad, d.pagesLoaded = max(d.pagesLoaded, d.Pages/mostLoads), 0
	}
	d.pagesLoaded++
	return d.engine.call("FPDF_LoadPage", d.handle, uint64(index))
}

func openError(code uint64, password string) error {
	const badPassword, unknownSecurity = 4, 5
	switch {
	case code == badPassword && password == "":
		return draft.ErrNeedsPassword
	case code == badPassword:
		return draft.ErrWrongPassword
	case code == unknownSecurity:
		return fmt.Errorf("%w: it is protected by DRM or a certificate", draft.ErrUnsupported)
	}
	return draft.ErrDamaged
}

// Close frees the document.
func (d *Document) Close() {
	if d.handle != 0 {
		d.engine.call("FPDF_CloseDocument", d.handle)
	}
	d.engine.call("free", d.data)
}

func (e *Engine) pageSize(page uint64) (width, height float32) {
	return api.DecodeF32(e.call("FPDF_GetPageWidthF", page)), api.DecodeF32(e.call("FPDF_GetPageHeightF", page))
}

// artwork returns the share of a page that its images cover, and how many
// shapes it draws.
func (e *Engine) artwork(page uint64) (covered float32, shapes int) {
	const path, picture, form = 2, 3, 5
	width, height := e.pageSize(page)
	var visit func(object uint64)
	visit = func(object uint64) {
		switch e.call("FPDFPageObj_GetType", object) {
		case path:
			shapes += int(e.call("FPDFPath_CountSegments", object))
		case picture:
			e.call("FPDFPageObj_GetBounds", object, e.scratch, e.scratch+4, e.scratch+8, e.scratch+12)
			box := e.view(e.scratch, 16)
			covered += (float32At(box, 2) - float32At(box, 0)) * (float32At(box, 3) - float32At(box, 1)) / (width * height)
		case form:
			for i := range e.call("FPDFFormObj_CountObjects", object) {
				visit(e.call("FPDFFormObj_GetObject", object, i))
			}
		}
	}
	for i := range e.call("FPDFPage_CountObjects", page) {
		visit(e.call("FPDFPage_GetObject", page, i))
	}
	return covered, shapes
}

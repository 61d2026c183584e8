package pdf

import (
	"errors"
	"image"
	"runtime/debug"
	"time"

	"catchword/core/read/draft"
	"catchword/core/read/pdfium"
	"catchword/core/worker"
)

var engineWorker = worker.Define("pdf", func() func(request) reply { return new(server).answer })

type action uint8

const (
	warmUp action = iota
	openFile
	readMetadata
	readPages
	scanPage
	measurePages
	drawPage
	closeFile
)

type request struct {
	Action action
	Source draft.Source
	// From and To are a range of pages, counted from 0.
	From, To int
	// Width is in pixels.
	Width int
}

type reply struct {
	Failure draft.Failure

	PageCount int
	Locked    bool
	Metadata  metadata
	// Pages may be fewer than were asked for.
	Pages   []page
	Image   []byte
	DPI     float64
	Shapes  []float32
	Picture *image.RGBA
	// Bloated asks to be restarted, as WebAssembly never gives memory back.
	Bloated bool
}

type page struct {
	pdfium.Page
	Broken bool
}

// server is the worker's side. It has at most one file open.
type server struct {
	engine   *pdfium.Engine
	document *pdfium.Document
	content  *draft.Content
	password string
}

func (s *server) answer(r request) reply {
	const bloated = 256 << 20
	out, err := s.do(r)
	if err != nil {
		return reply{Failure: draft.Fail(err)}
	}
	out.Bloated = s.engine.Memory() > bloated
	return out
}

func (s *server) do(r request) (out reply, err error) {
	if s.engine == nil {
		if s.engine, err = pdfium.Start(); err != nil {
			return out, errors.New("the PDF engine cannot start: " + err.Error())
		}
		debug.SetMaxStack(64 << 20)
	}
	switch r.Action {
	case warmUp:
	case openFile:
		return s.open(r.Source)
	case readMetadata:
		out.Metadata = s.metadata()
	case readPages:
		out.Pages = s.pages(r.From, r.To)
	case scanPage:
		const dpi = 300
		out.Image, out.DPI, err = s.document.Scan(r.From, dpi)
	case measurePages:
		out.Shapes = s.document.Shapes()
	case drawPage:
		out.Picture, err = s.document.Picture(r.From, r.Width)
	case closeFile:
		s.close()
	}
	return out, err
}

func (s *server) open(source draft.Source) (out reply, err error) {
	s.close()
	if s.content, err = source.Open(); err != nil {
		return out, err
	}
	// One password may be given for a batch in which few files need it.
	s.password = ""
	s.document, err = s.engine.Open(s.content, s.content.Size(), "")
	if errors.Is(err, draft.ErrNeedsPassword) && source.Password != "" {
		s.password, out.Locked = source.Password, true
		s.document, err = s.engine.Open(s.content, s.content.Size(), s.password)
	}
	if err != nil {
		s.close()
		return out, err
	}
	out.PageCount = s.document.Pages
	return out, nil
}

// pages stops early on slow pages, so that the parent's deadline is for one page.
func (s *server) pages(from, to int) (pages []page) {
	for start := time.Now(); from < to && time.Since(start) < time.Second; from++ {
		text, err := s.document.Page(from)
		pages = append(pages, page{Page: text, Broken: err != nil})
	}
	return pages
}

func (s *server) close() {
	if s.document != nil {
		s.document.Close()
	}
	if s.content != nil {
		s.content.Close()
	}
	s.document, s.content = nil, nil
}

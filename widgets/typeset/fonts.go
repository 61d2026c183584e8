// Package typeset shapes, wraps, orders and draws text in any script and
// direction. Fyne's own text breaks the word order of mixed-direction lines,
// and cannot say which character is where.
package typeset

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
)

// Family is a list of fonts, each used for the characters that those before it lack.
type Family struct {
	// Bold thickens the system fonts that stand in for this family.
	Bold  bool
	fonts []*font.Font
}

// NewFamily parses TrueType or OpenType files.
func NewFamily(files ...[]byte) (*Family, error) {
	family := &Family{}
	for i, file := range files {
		face, err := font.ParseTTF(bytes.NewReader(file))
		if err != nil {
			return nil, fmt.Errorf("font %d: %w", i+1, err)
		}
		family.fonts = append(family.fonts, face.Font)
	}
	return family, nil
}

// Preload loads the system fonts that a text needs, which can take a while.
// Unlike the rest of the package, it may be called from any goroutine.
func (f *Family) Preload(text string) {
	const endOfCyrillic = 0x530
	seen := make(map[rune]bool)
	for _, r := range text {
		if r >= endOfCyrillic && !seen[r] {
			seen[r] = true
			f.fontFor(r)
		}
	}
}

func (f *Family) fontFor(r rune) *font.Font {
	if found := covering(f.fonts, r); found != nil {
		return found
	}
	if found := system.fontFor(r); found != nil {
		return found
	}
	return f.fonts[0]
}

func covering(fonts []*font.Font, r rune) *font.Font {
	for _, candidate := range fonts {
		if _, ok := candidate.NominalGlyph(r); ok {
			return candidate
		}
	}
	return nil
}

// systemFonts supplies the scripts that no family has.
type systemFonts struct {
	// loaded and absent are read without the lock, so that drawing does not
	// wait while another font is loading.
	loaded  atomic.Pointer[[]*font.Font]
	absent  sync.Map
	mu      sync.Mutex
	catalog *fontscan.FontMap
}

var system systemFonts

func (s *systemFonts) known() []*font.Font {
	if loaded := s.loaded.Load(); loaded != nil {
		return *loaded
	}
	return nil
}

func (s *systemFonts) fontFor(r rune) *font.Font {
	if found := covering(s.known(), r); found != nil {
		return found
	}
	if _, absent := s.absent.Load(r); absent {
		return nil
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.catalog == nil {
		s.catalog = fontscan.NewFontMap(log.New(io.Discard, "", 0))
		_ = s.catalog.UseSystemFonts("") // With none, a character is drawn as a box.
		s.catalog.SetQuery(fontscan.Query{Families: []string{fontscan.SansSerif}})
	}
	face := s.catalog.ResolveFace(r)
	if face == nil || covering([]*font.Font{face.Font}, r) == nil {
		s.absent.Store(r, true)
		return nil
	}
	loaded := append(slices.Clip(s.known()), face.Font)
	s.loaded.Store(&loaded)
	return face.Font
}

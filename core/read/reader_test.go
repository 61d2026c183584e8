package read_test

import (
	"archive/zip"
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"catchword/core/read"
)

// bomb states a size that it never needs to have.
func bomb() string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	w, _ := archive.Create("_rels/.rels")
	_, _ = w.Write([]byte(links("officeDocument", "word/document.xml")))
	_, _ = archive.CreateRaw(&zip.FileHeader{Name: "word/document.xml", Method: zip.Deflate, UncompressedSize64: 1 << 40})
	_ = archive.Close()
	return out.String()
}

func TestBrokenFilesGetOneClearLine(t *testing.T) {
	noise := make([]byte, 4096)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	good := paper().String()
	for name, c := range map[string]struct {
		content string
		want    error
	}{
		"empty.pdf":      {"", read.ErrEmpty},
		"blank.pdf":      {pdfOf(new(sheet)), read.ErrEmpty},
		"blank.txt":      {" \r\n\t", read.ErrEmpty},
		"noise.txt":      {string(noise), read.ErrNotText},
		"noise.html":     {string(noise), read.ErrNotText},
		"zeros.txt":      {strings.Repeat("\x00", 4096), read.ErrNotText},
		"truncated.pdf":  {good[:len(good)/2], read.ErrDamaged},
		"download.pdf":   {"<html>404</html>", read.ErrDamaged},
		"truncated.docx": {articles()["docx"][:400], read.ErrDamaged},
		"truncated.rtf":  {articles()["rtf"][:200], read.ErrDamaged},
		"unclosed.docx":  {docxOf("<w:p><"), read.ErrDamaged},
		"nested.docx":    {docxOf(strings.Repeat("<w:p>", 1e5)), read.ErrDamaged},
		"bomb.docx":      {bomb(), read.ErrTooLarge},
		"old.doc":        {"\xd0\xcf\x11\xe0\xa1\xb1", read.ErrUnsupported},
		"locked.docx":    {"\xd0\xcf\x11\xe0\xa1\xb1", read.ErrUnsupported},
		"photos.zip":     {zipOf("a.txt", bees), read.ErrUnsupported},
	} {
		_, err := reader.Read(t.Context(), writeFile(t, name, c.content), read.Options{})
		if !errors.Is(err, c.want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %q, want %q", name, err, c.want)
		}
	}
	wantContent(t, readFile(t, "good.pdf", good), hives)
	if _, err := reader.Read(t.Context(), filepath.Join(t.TempDir(), "gone.pdf"), read.Options{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestFilesPastTheLimitAreRefusedUnread(t *testing.T) {
	for name, opening := range map[string]string{"huge.pdf": "%PDF-1.4", "huge.txt": strings.Repeat(bees, 400)} {
		path := writeFile(t, name, opening)
		if err := os.Truncate(path, 3<<30); err != nil {
			t.Fatal(err)
		}
		if _, err := reader.Read(t.Context(), path, read.Options{}); !errors.Is(err, read.ErrTooLarge) || !strings.Contains(err.Error(), " MB") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestLargeTextTakesLinearMemory(t *testing.T) {
	paragraph := strings.Join(wrap(bees, 70), "\n") + "\n\n"
	text := strings.Repeat(paragraph, 11<<20/len(paragraph)) + "The last words are about wasps."
	path := writeFile(t, "large.txt", text)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	doc, err := reader.Read(t.Context(), path, read.Options{})
	runtime.ReadMemStats(&after)
	if err != nil || !strings.HasSuffix(content(doc), "about wasps.") {
		t.Fatalf("the end is missing, or %v", err)
	}
	if times := float64(after.TotalAlloc-before.TotalAlloc) / float64(len(text)); times > 15 {
		t.Errorf("reading allocated %.1f times the text", times)
	}
}

func TestCancellingEndsARead(t *testing.T) {
	for name, file := range map[string]string{"book.pdf": book(1000), "large.txt": strings.Repeat(bees+"\n", 50000)} {
		path := writeFile(t, name, file)
		ctx, cancel := context.WithTimeout(t.Context(), 1e6)
		if _, err := reader.Read(ctx, path, read.Options{}); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", name, err)
		}
		cancel()
	}
	wantContent(t, readFile(t, "next.pdf", paper().String()), hives)
}

func TestConcurrentReadsAgree(t *testing.T) {
	path := writeFile(t, "paper.pdf", paper().String())
	want := readPath(t, path).Text
	var reads sync.WaitGroup
	for range 6 {
		reads.Go(func() {
			if doc, err := reader.Read(t.Context(), path, read.Options{}); err != nil || doc.Text != want {
				t.Errorf("got another text, or %v", err)
			}
		})
	}
	reads.Wait()
}

func TestClosedReaderRefuses(t *testing.T) {
	closed := read.NewReader()
	closed.Warm()
	_ = closed.Close()
	if _, err := closed.Read(t.Context(), writeFile(t, "paper.pdf", paper().String()), read.Options{}); err == nil {
		t.Error("a closed reader read a PDF")
	}
}

package pdf

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"catchword/core/read/draft"
	"catchword/core/worker"
)

func TestMain(m *testing.M) {
	worker.Main()
	os.Exit(m.Run())
}

// stalling returns a PDF whose second page draws a form that draws the next ten
// times, and so on, twelve deep. PDFium finds its objects without a table.
func stalling() []byte {
	const depth = 12
	var file strings.Builder
	file.WriteString("%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Count 3/Kids[3 0 R 4 0 R 5 0 R]/MediaBox[0 0 595 842]" +
		"/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>/XObject<</X 10 0 R>>>>>>endobj\n")
	stream := func(number int, dictionary, content string) {
		fmt.Fprintf(&file, "%d 0 obj<<%s/Length %d>>stream\n%s\nendstream endobj\n", number, dictionary, len(content), content)
	}
	for i, content := range []string{"BT /F 10 Tf 60 500 Td (Before.) Tj ET", "/X Do", "BT /F 10 Tf 60 500 Td (After.) Tj ET"} {
		fmt.Fprintf(&file, "%d 0 obj<</Type/Page/Parent 2 0 R/Contents %d 0 R>>endobj\n", 3+i, 6+i)
		stream(6+i, "", content)
	}
	for n := 10; n < 10+depth; n++ {
		stream(n, fmt.Sprintf("/Subtype/Form/BBox[0 0 9 9]/Resources<</XObject<</X %d 0 R>>>>", n+1), strings.Repeat("/X Do ", 10))
	}
	return []byte(file.String() + "trailer<</Root 1 0 R>>\n%%EOF")
}

func TestAPageThatStallsCostsOnlyItself(t *testing.T) {
	s := &session{process: engineWorker.New(), source: draft.Source{Data: stalling()}, stepTime: 3 * time.Second}
	defer s.process.Stop()
	d, err := s.read(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, block := range d.Blocks {
		texts = append(texts, block.Text)
	}
	if !slices.Equal(texts, []string{"Before.", "After."}) || len(d.Warnings) != 1 || !strings.HasPrefix(d.Warnings[0], "page 2: not read") {
		t.Errorf("got %q, with the warnings %q", texts, d.Warnings)
	}
}

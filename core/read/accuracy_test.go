package read_test

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"catchword/core/read"
)

// fold leaves the words of a text, in lower case and without vowel marks.
func fold(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r) || r == 'ـ':
			return -1
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return ' '
	}, text)), " ")
}

type score struct{ right, all int }

func (s *score) add(t *testing.T, right bool, file, got, want string) {
	t.Helper()
	if s.all++; right {
		s.right++
	} else {
		t.Logf("%s: got %q, want %q", file, got, want)
	}
}

func (s *score) require(t *testing.T, name string, percent int) {
	t.Helper()
	t.Logf("%s: %d of %d", name, s.right, s.all)
	if s.all == 0 || s.right*100 < s.all*percent {
		t.Errorf("%s: under %d%%", name, percent)
	}
}

// TestRealPDFs compares with model-made labels. A title or a list that is found
// where there is none counts as wrong.
func TestRealPDFs(t *testing.T) {
	folder := filepath.Join(dataFolder(t), "pdfs")
	packs, _ := exec.CommandContext(t.Context(), "tesseract", "--list-langs").Output()
	recognises := strings.Contains(string(packs), "\nara") && strings.Contains(string(packs), "\nrus")
	labels, err := os.ReadFile(filepath.Join(folder, "expected.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	var passages, titles, keywords score
	for line := range strings.Lines(string(labels)) {
		var want struct {
			File, Title, Password string
			Keywords, Sentences   []string
		}
		if err := json.Unmarshal([]byte(line), &want); err != nil {
			t.Fatal(err)
		}
		doc, err := reader.Read(t.Context(), filepath.Join(folder, want.File), read.Options{Password: want.Password})
		if !recognises && errors.Is(err, read.ErrNeedsOCR) {
			t.Logf("%s is left out: %v", want.File, err)
			continue
		}
		if err != nil {
			t.Fatalf("%s: %v", want.File, err)
		}
		read.CheckContract(t, doc)
		for _, passage := range want.Sentences {
			passages.add(t, strings.Contains(fold(doc.Text), fold(passage)), want.File, "", passage)
		}
		if doc.Title+want.Title != "" {
			titles.add(t, fold(doc.Title) == fold(want.Title), want.File, doc.Title, want.Title)
		}
		if len(doc.Keywords)+len(want.Keywords) > 0 {
			same := slices.EqualFunc(doc.Keywords, want.Keywords, func(a, b string) bool { return fold(a) == fold(b) })
			keywords.add(t, same, want.File, strings.Join(doc.Keywords, "|"), strings.Join(want.Keywords, "|"))
		}
	}
	passages.require(t, "passages", 95)
	titles.require(t, "titles", 90)
	keywords.require(t, "keyword lists", 90)
}

func TestCopiesOfARealArticleHaveTheSameWords(t *testing.T) {
	const article = "de-libreas-entspannt-euch"
	words := func(path string) []string {
		return slices.Compact(slices.Sorted(strings.FieldsSeq(fold(content(readPath(t, filepath.Join(dataFolder(t), path)))))))
	}
	printed := words("pdfs/" + article + ".pdf")
	for _, ending := range []string{".docx", ".html", ".md", ".tex"} {
		copied, shared := words("documents/"+article+ending), 0
		for _, word := range copied {
			if _, found := slices.BinarySearch(printed, word); found {
				shared++
			}
		}
		// Two of the copies lack the note about the author.
		overlap := float64(shared) / float64(len(copied))
		if t.Logf("%s: %.3f", ending, overlap); overlap < 0.97 || len(copied)*10 < len(printed)*9 {
			t.Errorf("%s shares too few words with the PDF", ending)
		}
	}
}

func TestRealThesisStartsAtItsAbstract(t *testing.T) {
	doc := readPath(t, filepath.Join(dataFolder(t), "papers", "basaldella-2017-thesis.txt"))
	if !strings.HasPrefix(content(doc), "Advances in Automatic Keyphrase Extraction\nThe main purpose of this thesis") {
		t.Errorf("the content opens with %.200q", content(doc))
	}
	wantNoContent(t, doc, "loving memory", "LIST OF FIGURES", "my girlfriend", "Dottorato")
}

package cli

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"catchword/app"
	"catchword/core/method"
	"catchword/core/phrase"
	"catchword/core/read"
	"catchword/core/worker"
	"catchword/library"
)

const solar = "Solar panels on farms\n\nKeywords: agrivoltaics; energy\n\nSolar panels shade crops. Farmers sell power from solar panels.\n"

func TestMain(m *testing.M) {
	worker.Main()
	_ = flag.Set("rapid.seed", "1") // The command line, which is parsed later, can ask for another.
	m.Run()
}

// shell runs commands in a folder of its own, with a library of its own.
type shell struct {
	*testing.T
	stdin, stderr string
	opened        []string
}

func newShell(t *testing.T) *shell {
	t.Chdir(t.TempDir())
	t.Setenv("XDG_DATA_HOME", t.TempDir())
	return &shell{T: t}
}

func (s *shell) write(name, text string) string {
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		s.Fatal(err)
	}
	return name
}

// try returns the exit code and the standard output.
func (s *shell) try(args ...string) (int, string) {
	var stdout, stderr bytes.Buffer
	code := Program{Stdin: strings.NewReader(s.stdin), Stdout: &stdout, Stderr: &stderr, OpenWindow: func(_ context.Context, dir string, paths []string) error {
		s.opened = append([]string{dir}, paths...)
		return nil
	}}.Run(args)
	s.stderr = stderr.String()
	return code, stdout.String()
}

func (s *shell) run(wantCode int, args ...string) string {
	s.Helper()
	code, stdout := s.try(args...)
	if code != wantCode {
		s.Fatalf("%q exits with %d, want %d: %s", args, code, wantCode, s.stderr)
	}
	return stdout
}

func (s *shell) expect(text string, parts ...string) {
	s.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			s.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func decode[T any](t *testing.T, line string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(line), &value); err != nil {
		t.Fatalf("%v: %s", err, line)
	}
	return value
}

func TestMisuseExitsWithTwo(t *testing.T) {
	s := newShell(t)
	for _, line := range []string{
		"extract", "serach x", "--nonsense", "extract --top 0 a", "extract --jobs 0 a", "extract --method none a", "extract --style none a",
		"extract --lang klingon a", "extract --format xml a", "read --format csv a", "import", "import -", "import --style none a",
		"tag", "tag 1 --accept=", "tag 1 --accept a --reject A", "eval a.txt", "eval a.jsonl --method none", "models", "models build",
	} {
		if out := s.run(2, strings.Fields(line)...); out != "" || s.stderr == "" {
			t.Errorf("%s: stdout %q, stderr %q", line, out, s.stderr)
		}
	}
	for _, command := range []string{"extract", "read", "import", "search", "tag", "tags", "eval", "methods", "check", "restore", "models build"} {
		s.expect(s.run(0, append(strings.Fields(command), "--help")...), "Usage: catchword "+command)
	}
}

func TestNoCommandOpensTheWindow(t *testing.T) {
	s := newShell(t)
	if s.run(0, "--library", "lib", s.write("notes", "x"), "a.pdf"); !strings.HasSuffix(strings.Join(s.opened, " "), string(filepath.Separator)+"lib notes a.pdf") {
		t.Errorf("opened %q", s.opened)
	}
	if s.run(0); len(s.opened) != 1 || s.opened[0] != filepath.Join(os.Getenv("XDG_DATA_HOME"), "catchword") {
		t.Errorf("opened %q", s.opened)
	}
}

func TestSpansAreCodePointsOfReadsText(t *testing.T) {
	s := newShell(t)
	s.stdin = "😀 We like the café. Café culture grows in Paris. The café culture of Vienna is older."
	text := []rune(decode[understood](t, s.run(0, "read", "--format", "jsonl", "-")).Text)
	var got []string
	for _, k := range decode[extracted](t, s.run(0, "extract", "--method", "quick", "--format", "jsonl", "-")).Keyphrases {
		for _, span := range k.Spans {
			if k.Phrase == "café culture" {
				got = append(got, string(text[span[0]:span[1]]))
			}
		}
	}
	if strings.Join(got, "|") != "Café culture|café culture" {
		t.Errorf("got %q", got)
	}
}

func TestCodePoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringN(0, 300, -1).Draw(t, "text")
		offsets := newCodePoints(text)
		for i := range text + "." {
			if got, want := offsets.at(i), utf8.RuneCountInString(text[:i]); got != want {
				t.Fatalf("at %d: got %d, want %d", i, got, want)
			}
		}
	})
}

func TestJSONHasTheFixedFieldsAndNoNulls(t *testing.T) {
	s := newShell(t)
	corpus := s.write("c.jsonl", `{"id":"r","lang":"en","title":"","text":"the of"}`)
	s.run(0, "import", corpus)
	path, _ := filepath.Abs(corpus)
	quoted, _ := json.Marshal(path)
	for command, want := range map[string]string{
		"extract c.jsonl": `{"id":"r","title":"","lang":"en","keyphrases":[]}`,
		"read c.jsonl":    `{"id":"r","title":"","lang":"en","keywords":[],"text":"the of","sections":[{"kind":"body","heading":""}]}`,
		"search":          `{"id":"1","path":` + string(quoted) + `,"title":"","lang":"en","tags":[]}`,
	} {
		if got := s.run(0, append(strings.Fields(command), "--format", "jsonl")...); got != want+"\n" || s.stderr != "" {
			t.Errorf("%s:\n got %swant %s\nstderr %q", command, got, want, s.stderr)
		}
	}
	s.expect(s.run(0, "extract", "--method", "quick", "--format", "jsonl", s.write("a.txt", solar)), `"keyphrases":[{"phrase":"solar panels","score":0.`, `,"selected":true,"spans":[[0,12],`)
	s.expect(s.run(0, "methods", "--format", "jsonl"), `{"name":"quick","family":"`, `","citation":"`)
}

func TestCSVCellsStayText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringOf(rapid.RuneFrom([]rune("=+-@ \t\n\",;aع1"))).Draw(t, "cell")
		rows, err := csv.NewReader(bytes.NewReader(csvRows([]string{"id", cell}))).ReadAll()
		if err != nil || len(rows) != 1 || strings.TrimPrefix(rows[0][1], "'") != cell || strings.IndexAny(strings.TrimSpace(rows[0][1]), "=+-@") == 0 {
			t.Fatalf("got %q, %v", rows, err)
		}
	})
	s := newShell(t)
	corpus := s.write("c.jsonl", `{"id":"@1","lang":"en","title":"=SUM(A1) of solar panels"}`)
	s.expect(s.run(0, "extract", "--method", "quick", "--format", "csv", corpus), "id,title,lang,rank,phrase,score,selected\n'@1,'=SUM(A1) of solar panels,en,1,")
}

func TestOutputDoesNotDependOnJobs(t *testing.T) {
	s := newShell(t)
	var corpus strings.Builder
	for i := range 400 {
		fmt.Fprintf(&corpus, `{"id":"%d","text":%q}`+"\n", i, strings.Repeat(fmt.Sprintf("Wind turbines of type T%d age fast. ", i), 1+i%70/69*300))
	}
	s.stdin = corpus.String()
	path := s.write("c.jsonl", s.stdin)
	one := s.run(0, "extract", "--method", "quick", "--format", "jsonl", "--jobs", "1", path)
	if strings.Count(one, "\n") != 400 || one != s.run(0, "extract", "--method", "quick", "--format", "jsonl", "--jobs", "7", path) {
		t.Error("the outputs differ")
	}
	if one != s.run(0, "extract", "--method", "quick", "--format", "jsonl", "-") {
		t.Error("a piped corpus gives another output")
	}
}

func TestEachBadInputGetsOneLineAndTheRestGoOn(t *testing.T) {
	s := newShell(t)
	paths := []string{s.write("empty.txt", ""), "gone.txt", s.write("c.jsonl", "{oops\n"+`{"id":"r","title":"Tea"}`), s.write("a.txt", solar)}
	for _, command := range []string{"extract", "read", "import"} {
		s.expect(s.run(1, append([]string{command}, paths...)...), "a.txt", "r")
		s.expect(s.stderr, "catchword: empty.txt: the file has no text\ncatchword: gone.txt: ", "\ncatchword: c.jsonl: line 1: ")
	}
	s.expect(s.stderr, "2 added, 0 updated, 0 unchanged, 3 failed")
}

func TestImportTagAndSearch(t *testing.T) {
	s := newShell(t)
	name := "caf\xe9.txt"
	if runtime.GOOS != "linux" {
		name = "café.txt"
	}
	s.write(".hidden.txt", solar)
	s.write(name, solar)
	s.expect(s.run(0, "import", "."), "1\tadded\t")
	s.expect(s.stderr, "skipped 1 file: 1 hidden")
	s.expect(s.run(0, "tag", name, "--accept", "Solar Panels", "--accept", "Anemia, Sickle Cell", "--reject", "energy"),
		"\ttags: Solar Panels; Anemia, Sickle Cell\n", "\tauthor's keywords: agrivoltaics\n", "\trejected: energy\n")
	s.expect(s.run(0, "search", "--format", "jsonl", "--tag", "anemia, sickle cell", "FARMERS", "crops"),
		`{"phrase":"agrivoltaics","state":"suggested"},{"phrase":"energy","state":"rejected"},{"phrase":"Solar Panels","state":"accepted"}`,
		`{"phrase":"Anemia, Sickle Cell","state":"added"}]}`)
	if out := s.run(0, "search", "--tag", "energy") + s.run(0, "search", "--library", "other") + s.run(0, "search", "wind"); out != "" {
		t.Errorf("found %s", out)
	}
	if s.run(1, "tag", "9", "--accept", "x"); strings.Contains(s.run(0, "search"), "(missing)") || os.Remove(name) != nil {
		t.Fatal("the file is missing too soon")
	}
	s.expect(s.run(0, "search"), "(missing)", "tags: Solar Panels")
}

func TestAProtectedFileNeedsItsPassword(t *testing.T) {
	path, _ := filepath.Abs("../testdata/locked-sesame.pdf")
	s := newShell(t)
	s.run(1, "import", path)
	s.expect(s.stderr, "locked-sesame.pdf: ", "--password")
	s.run(1, "extract", "--password", "wrong", path)
	s.expect(s.run(0, "read", "--password", "sesame", path), "Solar panels shade crops")
	s.run(0, "import", "--password", "sesame", path)
	s.expect(s.stderr, "now in the library, unencrypted")
}

func TestEval(t *testing.T) {
	s := newShell(t)
	corpus := s.write("c.jsonl", `{"id":"1","lang":"en","text":"Solar panels age. A solar panel cracks.","keyphrases":["solar panel","absent"]}`)
	scores := decode[struct {
		Documents int
		P5        float64 `json:"P@5"`
		F5        float64 `json:"F1@5"`
	}](t, s.run(0, "eval", corpus, "--method", "quick", "--format", "jsonl"))
	if scores.Documents != 1 || scores.P5 != 20 || scores.F5 != 28.6 {
		t.Errorf("got %+v", scores)
	}
	if out := s.run(0, "eval", corpus, "--method", "quick", "--method", "quick"); strings.Count(out, "\n") != 3 {
		t.Errorf("got %s", out)
	}
	s.run(1, "eval", s.write("bare.jsonl", `{"title":"Tea"}`))
	s.expect(s.stderr, "no record has")
}

func TestABusyOrDamagedLibraryIsExplained(t *testing.T) {
	s := newShell(t)
	s.run(0, "import", "--library", "lib", s.write("a.txt", solar))
	s.run(0, "tag", "--library", "lib", "1", "--accept", "mine")
	held, err := library.Open("lib")
	if err != nil {
		t.Fatal(err)
	}
	s.run(1, "search", "--library", "lib")
	s.expect(s.stderr, "in use by another")
	if err := errors.Join(held.Close(), os.Truncate(filepath.Join("lib", "records.db"), 9000)); err != nil {
		t.Fatal(err)
	}
	s.run(1, "search", "--library", "lib")
	s.expect(s.stderr, "damaged", "catchword restore")
	s.expect(s.run(0, "restore", "--library", "lib"), "Restored 1 document")
	s.expect(s.run(0, "check", "--library", "lib")+s.run(0, "search", "--library", "lib"), "sound: 1 document", "tags: mine")
}

// BenchmarkExtract runs the whole command on one core, on a corpus of abstracts.
func BenchmarkExtract(b *testing.B) {
	data := os.Getenv("CATCHWORD_DATA")
	if data == "" {
		b.Skip("CATCHWORD_DATA is not set")
	}
	corpus := filepath.Join(data, "corpora", "acm", "test.jsonl.gz")
	for b.Loop() {
		args := []string{"extract", "--method", "quick", "--jobs", "1", "--format", "jsonl", corpus}
		if code := (Program{Stdout: io.Discard, Stderr: os.Stderr}).Run(args); code != 0 {
			b.Fatalf("exit code %d", code)
		}
	}
}

func TestSlipsAreExplained(t *testing.T) {
	s := newShell(t)
	s.expect(s.run(0, "help", "vocabulary", "add"), "Usage: catchword vocabulary add")
	s.expect(s.run(0, "version"), app.Version)
	if help := s.run(0, "--help"); strings.Contains(help, "Commands:") {
		t.Errorf("a heading has no commands under it:\n%s", help)
	}
	s.run(2, "serach", "--tag", "bees")
	s.expect(s.stderr, `"serach" is not a command`, `did you mean "search"`)
	s.run(2, "vocabulary", "find", "--top", "0", "bees")
	s.expect(s.stderr, "--top", "catchword vocabulary find --help")
	s.run(1, "import", "--library", "mistyped", s.write("a.ttl.gz", "\x1f\x8b\x08\x00"))
	s.expect(s.stderr, "made a new library in mistyped", "vocabulary add")
}

func TestAPhraseThatTheTextLacksIsMarked(t *testing.T) {
	doc := &read.Document{Text: "bees"}
	result := method.Result{Lang: "en", Keyphrases: []method.Keyphrase{{Phrase: "bees", Spans: []phrase.Span{{End: 4}}}, {Phrase: "apiculture"}}}
	s := &shell{T: t}
	s.expect(string(extractedText(doc, result)), " bees\n", " apiculture  (not in the text)\n")
	s.expect(string(extractedJSON(doc, result)), `"spans":[[0,4]]`, `"spans":[]`)
}

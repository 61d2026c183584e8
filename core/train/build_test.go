package train

import (
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"catchword/assets"
	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/method"
	"catchword/core/nn"
	"catchword/core/phrase"
	"catchword/core/read"
)

var nouns = strings.Fields("river garden engine forest market bridge window castle harbour valley school museum")

func writeGzip(t *testing.T, path, text string) {
	t.Helper()
	var zipped bytes.Buffer
	writer := gzip.NewWriter(&zipped)
	_, err := writer.Write([]byte(text))
	if err = errors.Join(err, writer.Close(), os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, zipped.Bytes(), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// toyData is a treebank and corpora whose keyphrases are always the last noun and one topic.
func toyData(t *testing.T) string {
	data, random := t.TempDir(), rand.New(rand.NewPCG(1, 1))
	var treebank string
	for _, noun := range nouns {
		treebank += strings.Repeat(conllu("1 We PRON 2", "2 saw VERB 0", "3 the DET 4", "4 "+noun+" NOUN 2!", "5 . PUNCT 2", ""), 3)
	}
	for _, split := range []string{"train", "test"} {
		writeGzip(t, filepath.Join(data, "treebanks", "en", "toy."+split+".conllu.gz"), treebank)
	}
	for _, c := range append(corpora, news) {
		for _, split := range []string{"train", "dev"} {
			var records string
			for id := range 12 {
				order := random.Perm(len(nouns))
				records += fmt.Sprintf(`{"id": "%s%d", "text": "We saw the %s. We saw the %s. We saw the %s.%s", "keyphrases": [%[5]q, "outing"]}`+"\n",
					c.name, id, nouns[order[0]], nouns[order[1]], nouns[order[2]], strings.Repeat(" We saw.", 6))
			}
			writeGzip(t, filepath.Join(data, "corpora", c.name, split+".jsonl.gz"), records)
		}
	}
	return data
}

// interrupter cancels a build at the first report that holds the text.
type interrupter struct {
	at     string
	cancel context.CancelFunc
}

func (i interrupter) Write(line []byte) (int, error) {
	if bytes.Contains(line, []byte(i.at)) {
		i.cancel()
	}
	return len(line), nil
}

func readModel(t *testing.T, folder, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(folder, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestBuildLearnsAndResumesExactly(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes too long under an emulator")
	}
	whole := Config{Data: toyData(t), Output: t.TempDir(), Work: t.TempDir(), Share: 0.2, Without: strings.Fields("fr pt es de ru ar")}
	if err := Build(t.Context(), whole); err != nil {
		t.Fatal(err)
	}
	if got := bestPhrase(t, whole.Output, "We saw the castle. We saw the river. We saw the market."); got != "market" {
		t.Errorf("the best phrase is %q, want the last noun", got)
	}

	broken := whole
	ctx, cancel := context.WithCancel(t.Context())
	broken.Output, broken.Report = t.TempDir(), interrupter{"%, loss", cancel}
	if err := Build(ctx, broken); !errors.Is(err, context.Canceled) {
		t.Fatalf("the interrupted build gave %v", err)
	}
	var report strings.Builder
	broken.Report = &report
	if err := Build(t.Context(), broken); err != nil || !strings.Contains(report.String(), "from step 1 of") {
		t.Fatalf("the build did not resume: %v\n%s", err, &report)
	}
	for _, name := range []string{languagesFile, quickFile, deepLayersFile, deepHeadFile, precedentsFile, tasteFile, assets.NetworkFile("kg-ke-kr-m")} {
		if !bytes.Equal(readModel(t, whole.Output, name), readModel(t, broken.Output, name)) {
			t.Errorf("%s differs after resuming", name)
		}
	}
}

func bestPhrase(t *testing.T, folder, text string) string {
	t.Helper()
	languages, languagesErr := lang.OpenModels(string(readModel(t, folder, languagesFile)))
	quick, quickErr := method.DecodeQuick(string(readModel(t, folder, quickFile)))
	deep, deepErr := method.DecodeDeep(nn.Bundled(), readModel(t, folder, deepLayersFile), string(readModel(t, folder, deepHeadFile)))
	if err := errors.Join(languagesErr, quickErr, deepErr); err != nil {
		t.Fatal(err)
	}
	a, err := phrase.NewAnalyzer(languages).Analyse(t.Context(), (&read.Record{Text: text}).Document(), "en")
	if err != nil {
		t.Fatal(err)
	}
	ranking, err := method.NewDeepRanker(deep, quick, deep.Stack).Rank(t.Context(), a, feature.Author)
	if err != nil {
		t.Fatal(err)
	}
	return method.Choose(a, ranking, 1)[0].Phrase
}

func TestBuildNamesWhatIsWrong(t *testing.T) {
	for want, cfg := range map[string]Config{
		`no model "fast"`: {Only: []string{"fast"}},
		"treebanks":       {Data: t.TempDir()},
		"train.jsonl.gz":  {Data: t.TempDir(), Only: []string{"quick"}},
	} {
		if err := Build(t.Context(), cfg); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

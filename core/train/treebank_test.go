package train

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"catchword/core/lang"
)

// conllu makes CoNLL-U of lines such as "1 casa NOUN 0", where a final ! means no space after.
func conllu(lines ...string) string {
	var text strings.Builder
	for _, line := range lines {
		if fields := strings.Fields(strings.TrimSuffix(line, "!")); len(fields) == 4 {
			misc := "_"
			if strings.HasSuffix(line, "!") {
				misc = "SpaceAfter=No"
			}
			line = strings.Join([]string{fields[0], fields[1], fields[1], fields[2], "_", "_", fields[3], "_", "_", misc}, "\t")
		}
		text.WriteString(line + "\n")
	}
	return text.String()
}

func TestParseCoNLLU(t *testing.T) {
	sentences, err := parseCoNLLU(strings.NewReader(conllu(
		"# comment", "1-2 della _ _", "1 di ADP 3", "2 la DET 3", "3 casa NOUN 0!", "3.1 è AUX _", "4 . PUNCT 3", "",
		"1-2 Kim's _ _", "1 Kim PROPN 0", "2 's PART 1",
	)))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, sentence := range sentences {
		for _, word := range sentence.Words {
			got = append(got, sentence.Text[word.Start:word.End]+"/"+word.Tag.String())
		}
	}
	if want := "della/ADP della/DET casa/NOUN ./PUNCT Kim/PROPN 's/PART"; strings.Join(got, " ") != want || sentences[0].Text != "della casa. " {
		t.Errorf("got %q in %q, want %q", got, sentences[0].Text, want)
	}
	if _, err := parseCoNLLU(strings.NewReader("\n1\tcasa\n")); err == nil || !strings.Contains(err.Error(), "line 2") {
		t.Errorf("a short line gave %v", err)
	}
}

func TestBundledTaggersAreAccurate(t *testing.T) {
	data := os.Getenv("CATCHWORD_DATA")
	if data == "" {
		t.Skip("CATCHWORD_DATA is not set")
	}
	floors := map[string]float64{"en": 94, "it": 93, "pt": 93, "ro": 93, "ar": 88}
	for code := range strings.FieldsSeq("en ar it pt ro fr es de nl ru sv pl fi tr zh ja") {
		sentences, err := readTreebanks(filepath.Join(data, "treebanks", code), "test")
		if err != nil {
			t.Fatal(err)
		}
		accuracy := lang.Bundled().Evaluate(code, sentences)
		t.Logf("%s: %+v", code, accuracy)
		if floor := max(floors[code], 85); !(accuracy.Tags >= floor) {
			t.Errorf("%s: %.1f%% of tags are right, want %.0f%%", code, accuracy.Tags, floor)
		}
	}
}

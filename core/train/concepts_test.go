package train

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"catchword/core/adapt"
)

func TestAJudgeIsBuiltFromSimulatedIndexers(t *testing.T) {
	data, topics := toyData(t), []string{"lasers", "magnets", "crystals"}
	write := func(name, text string) { writeGzip(t, filepath.Join(data, filepath.FromSlash(name)), text) }
	var records strings.Builder
	for i := range 12 {
		fmt.Fprintf(&records, `{"id":"%d","title":"On %[2]s","text":"We heat %[2]s in water.","keyphrases":[%[2]q],"controlled":[%[2]q]}`+"\n", i, topics[i%len(topics)])
	}
	write("corpora/inspec/train.jsonl.gz", records.String())
	write("catalogue/unesco.ttl.gz", `<urn:water> <http://www.w3.org/2004/02/skos/core#prefLabel> "Water"@en .`)

	cfg := Config{Data: data, Output: t.TempDir(), Only: []string{"concepts"}, Without: strings.Fields("fr pt es de ru ar")}
	if err := Build(t.Context(), cfg); err != nil {
		t.Fatal(err)
	}
	if _, err := adapt.DecodeJudge(readModel(t, cfg.Output, conceptsFile)); err != nil {
		t.Error(err)
	}
}

package method_test

import (
	"errors"
	"fmt"
	"testing"

	"catchword/core/method"
	"catchword/core/read"
)

func TestANetworkTrainsFurther(t *testing.T) {
	const name = "bilstm-crf"
	record := func(place string) read.Record {
		return read.Record{Lang: "en", Text: fmt.Sprintf("Convolutional neural networks estimate optical flow near the %s.", place), Keyphrases: []string{place}}
	}
	var examples []method.Example
	for _, place := range []string{"start", "middle", "top", "side", "front", "back", "edge"} {
		examples = append(examples, method.ExampleOf(new(record(place))))
	}
	if before := extract(t, record("end"), method.Request{Method: name}).phrases(); before[0] == "end" {
		t.Fatalf("the bundled model gives %q, so there is nothing to learn", before)
	}
	model, err := method.Learn(t.Context(), name, examples, nil)
	if err != nil {
		t.Fatal(err)
	}
	if after := extract(t, record("end"), method.Request{Method: name, Surroundings: method.Surroundings{}.With(model)}).phrases(); after[0] != "end" {
		t.Errorf("after training on places it gives %q", after)
	}
	examples[0].Keyphrases = []string{"absent"}
	if _, err := method.Learn(t.Context(), name, examples[:1], nil); !errors.Is(err, method.ErrTooLittle) {
		t.Errorf("an example without its keyphrase gave %v", err)
	}
}

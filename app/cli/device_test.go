package cli

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"catchword/app"
	"catchword/assets"
	"catchword/core/nn/opencl"
)

// withSamples writes each paragraph of the samples as a record, and returns the corpus.
func withSamples(s *shell) string {
	var corpus []byte
	for _, text := range assets.Samples() {
		for paragraph := range strings.Lines(string(text)) {
			if len(paragraph) > 250 {
				corpus = append(corpus, app.JSONLine(map[string]string{"text": paragraph})...)
			}
		}
	}
	return s.write("samples.jsonl", string(corpus))
}

func TestDeepDoesNotDependOnJobs(t *testing.T) {
	s := newShell(t)
	args := []string{"extract", "--method", "deep", "--device", "cpu", "--format", "jsonl", withSamples(s), "--jobs"}
	if one := s.run(0, append(args, "1")...); !strings.Contains(one, `"phrase"`) || one != s.run(0, append(args, "5")...) {
		t.Error("the outputs differ")
	}
}

func TestCPUAndGPUAgree(t *testing.T) {
	s := newShell(t)
	args := []string{"extract", "--method", "deep", "--format", "jsonl", withSamples(s), "--device"}
	cpu := slices.Collect(strings.Lines(s.run(0, append(args, "cpu")...)))
	code, printed := s.try(append(args, "gpu")...)
	if strings.Contains(s.stderr, opencl.ErrNoDriver.Error()) || strings.Contains(s.stderr, opencl.ErrNoDevice.Error()) {
		t.Skip(s.stderr)
	}
	gpu := slices.Collect(strings.Lines(printed))
	if code != 0 || s.stderr != "" || len(gpu) != len(cpu) {
		t.Fatalf("%d results, not %d: %s", len(gpu), len(cpu), s.stderr)
	}
	shared, all := 0, 0
	for i := range cpu {
		other := decode[extracted](t, gpu[i]).Keyphrases
		for _, k := range decode[extracted](t, cpu[i]).Keyphrases {
			if all++; slices.ContainsFunc(other, func(o keyphrase) bool { return o.Phrase == k.Phrase }) {
				shared++
			}
		}
	}
	if t.Logf("%d of %d phrases are shared", shared, all); all < 100 || shared*100 < all*95 {
		t.Fail()
	}
}

func TestAMissingGPUMattersOnlyToDeep(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux's loader can be told to find no driver")
	}
	s := newShell(t)
	t.Setenv("OCL_ICD_VENDORS", t.TempDir())
	path := s.write("a.txt", solar)
	s.run(0, "extract", "--method", "quick", "--device", "gpu", path)
	s.run(0, "extract", "--method", "deep", "--device", "auto", path)
	for _, command := range []string{"extract", "import"} {
		s.run(1, command, "--method", "deep", "--device", "gpu", path)
		s.expect(s.stderr, "cannot use a GPU")
	}
}

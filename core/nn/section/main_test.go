package section

import (
	"flag"
	"testing"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // The command line, which is parsed later, can ask for another.
	m.Run()
}

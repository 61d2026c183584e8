package app

import "testing"

func TestAFigureThatRoundsToZeroHasNoSign(t *testing.T) {
	for value, want := range map[float64]string{-1e-15: "0.0", -0.04: "0.0", -0.06: "-0.1", 0.06: "0.1"} {
		if got := figure(value, 1).Text; got != want {
			t.Errorf("%g shows as %s, want %s", value, got, want)
		}
	}
}

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheGuideListsEveryFeature(t *testing.T) {
	page, err := os.ReadFile(filepath.Join("..", "..", pipelinesPage))
	if err != nil {
		t.Fatal(err)
	}
	if features, _ := (laboratory{}).features(t.Context()); !strings.Contains(strings.ReplaceAll(string(page), "\r", ""), features.String()) {
		t.Error("the table is out of date; run `go run ./core/experiment features`")
	}
}

func TestRewriteChangesOnlyItsTable(t *testing.T) {
	const first, second = "<!-- generated: one -->\nold\n<!-- end -->\n", "<!-- generated: two -->\n"
	page := filepath.Join(t.TempDir(), "page.md")
	if err := os.WriteFile(page, []byte(first+second+"old\n<!-- end -->\nrest"), 0o600); err != nil {
		t.Fatal(err)
	}
	if rewrite(page, "two", table{{"a"}, {"1"}}) != nil || rewrite(page, "three", table{{"a"}}) == nil {
		t.Error("only a table with marks should be written")
	}
	if got, _ := os.ReadFile(page); string(got) != first+second+"| a |\n|---|\n| 1 |\n<!-- end -->\nrest" {
		t.Errorf("the page is %q", got)
	}
}

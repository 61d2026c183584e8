// Command experiment repeats the experiments of Basaldella's thesis, and writes
// their tables into the documentation. Run it from the top of the repository:
//
//	go run ./core/experiment -data DIR [TABLE...]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
	"strings"
)

const experimentsPage, pipelinesPage = "docs/experiments.md", "docs/pipelines.md"

var experiments = []struct {
	name, page string
	run        func(laboratory, context.Context) (table, error)
}{
	{"resolver", experimentsPage, laboratory.resolver},
	{"weights", experimentsPage, laboratory.weights},
	{"languages", experimentsPage, laboratory.languages},
	{"importances", experimentsPage, laboratory.importances},
	{"anaphora", experimentsPage, laboratory.anaphora},
	{"learners", experimentsPage, laboratory.learners},
	{"features", pipelinesPage, laboratory.features},
}

func main() {
	data := flag.String("data", "", "a folder with corpora/ and coreference/")
	flag.Parse()
	if err := run(context.Background(), laboratory{*data}, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, l laboratory, only []string) error {
	var names []string
	for _, experiment := range experiments {
		names = append(names, experiment.name)
	}
	for _, name := range only {
		if !slices.Contains(names, name) {
			return fmt.Errorf("there is no table %q; the tables are %s", name, strings.Join(names, ", "))
		}
	}
	for _, experiment := range experiments {
		if len(only) > 0 && !slices.Contains(only, experiment.name) {
			continue
		}
		t, err := experiment.run(l, ctx)
		if err == nil {
			fmt.Println(t)
			err = rewrite(experiment.page, experiment.name, t)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", experiment.name, err)
		}
	}
	return nil
}

// table is rows of cells, the headings first.
type table [][]string

func (t *table) add(cells ...[]string) { *t = append(*t, slices.Concat(cells...)) }

func (t table) String() string {
	var text strings.Builder
	for i, row := range t {
		text.WriteString("| " + strings.Join(row, " | ") + " |\n")
		if i == 0 {
			text.WriteString(strings.Repeat("|---", len(row)) + "|\n")
		}
	}
	return text.String()
}

func percent(value float64) string { return fmt.Sprintf("%.1f", value) }

// rewrite replaces what stands between a table's two marks on a page.
func rewrite(page, name string, t table) error {
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	opening, closing := "<!-- generated: "+name+" -->\n", "<!-- end -->"
	before, rest, _ := strings.Cut(string(text), opening)
	_, after, found := strings.Cut(rest, closing)
	if !found {
		return fmt.Errorf("%s has no place for this table", page)
	}
	return os.WriteFile(page, []byte(before+opening+t.String()+closing+after), 0o644)
}

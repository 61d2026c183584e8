// Package train holds the recipes that build the bundled models.
package train

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/method"
	"catchword/core/nn"
)

// Config says what to build and from what.
type Config struct {
	// Data is a folder with corpora/ and treebanks/.
	Data string
	// Output is the assets folder to write into.
	Output string
	// Encoder is a folder with the published weights of the encoder. If it is
	// empty, the bundled conversion of them is used.
	Encoder string
	// Work is a folder for checkpoints, from which a stopped build resumes.
	Work string
	// Frozen trains the deep model's head alone, to measure what fine-tuning adds.
	Frozen bool
	// Share scales how much text the networks read in training; 0 means 1.
	Share float64
	// Only names the models to build; empty means all. A model that is not
	// built is taken from the running program where a later one needs it.
	Only []string
	// Without lists languages whose keyphrase corpora are not learned from, to
	// measure how the models transfer to a language with no data.
	Without []string
	// Report receives progress and scores, a line at a time.
	Report io.Writer
}

// builder carries each model on to the recipes that depend on it.
type builder struct {
	Config
	started    time.Time
	languages  *lang.Models
	pretrained *nn.Model
	quick      *method.QuickModel
	deep       *method.DeepModel
	advice     *method.Advice
	// firstGenerator is the model that the other generators start from.
	firstGenerator []byte
	// Set when first needed.
	train, dev []document
	folds      []*feature.Statistics
}

type recipe struct {
	name  string
	build func(*builder, context.Context) error
}

var recipes = slices.Concat([]recipe{
	{"languages", (*builder).buildLanguages},
	{"quick", (*builder).buildQuick},
	{"encoder", (*builder).buildEncoder},
	{"deep", (*builder).buildDeep},
	{"deeper", (*builder).buildDeeper},
	{"precedents", (*builder).buildPrecedents},
	{"taste", (*builder).buildTaste},
	{"concepts", (*builder).buildConcepts},
	{"topics", (*builder).buildTopics},
}, supervisedRecipes, networkRecipes())

// Models lists the names that Config.Only takes, in the order of building.
func Models() []string {
	names := make([]string, len(recipes))
	for i, recipe := range recipes {
		names[i] = recipe.name
	}
	return names
}

// Build trains the bundled models. On one machine's CPU, the same data always gives the same files.
func Build(ctx context.Context, cfg Config) error {
	for _, name := range cfg.Only {
		if !slices.Contains(Models(), name) {
			return fmt.Errorf("there is no model %q; the models are %s", name, strings.Join(Models(), ", "))
		}
	}
	b := &builder{Config: cfg, started: time.Now(), languages: lang.Bundled(), pretrained: nn.Bundled()}
	for _, recipe := range recipes {
		if len(cfg.Only) > 0 && !slices.Contains(cfg.Only, recipe.name) {
			continue
		}
		b.report("building %s", recipe.name)
		if err := recipe.build(b, ctx); err != nil {
			return fmt.Errorf("building %s: %w", recipe.name, err)
		}
	}
	return nil
}

// scaled applies Config.Share to a count, and rounds it at random.
func (b *builder) scaled(count float64, random *rand.Rand) int {
	return int(count*cmp.Or(b.Share, 1) + random.Float64())
}

func (b *builder) report(format string, values ...any) {
	if b.Report != nil {
		_, _ = fmt.Fprintf(b.Report, "%7s  %s\n", time.Since(b.started).Round(time.Second), fmt.Sprintf(format, values...))
	}
}

// save replaces a file of the output folder whole or not at all.
func (b *builder) save(name string, data []byte) error {
	path := filepath.Join(b.Output, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(path+".part", data, 0o644); err != nil {
		return err
	}
	b.report("wrote %s, %.1f MB", path, float64(len(data))/1e6)
	return os.Rename(path+".part", path)
}

package method

import (
	"context"
	"errors"
	"fmt"

	"catchword/core/phrase"
	"catchword/core/pipeline"
)

const supervisedFamily = "supervised"

// composition is a published method that is a pipeline, just as a user could compose it.
type composition struct {
	Info
	settings pipeline.Settings
}

var compositions = []composition{dikpe, distiller, anaphora, kea, maui, ceke}

// supervised lists the published methods that learn from keyphrases.
var supervised = func() (methods []registration) {
	for _, c := range compositions {
		methods = append(methods, c.register(c.bundled()))
	}
	return append(methods, sequenceCRF)
}()

// PipelineOf returns the settings of a published method that is a pipeline. It
// panics on any other name.
func PipelineOf(name string) pipeline.Settings {
	for _, c := range compositions {
		if c.Name == name {
			return c.settings
		}
	}
	panic("method: " + name + " is no pipeline")
}

// compose makes the pipeline that a settings file describes.
func compose(path string, text []byte) (registration, error) {
	settings, err := pipeline.Parse(string(text))
	if err != nil {
		return registration{}, err
	}
	c := composition{Info{Name: path, Family: "composed", Citation: "Composed after Basaldella 2017, A.3", Summary: settings.Summary}, settings}
	return c.register(nil), nil
}

// register takes the models to use unless the pipeline is retrained, or nil.
func (c composition) register(bundled *experts[pipeline.Model]) registration {
	method := registration{Info: c.Info}
	method.Needs |= NeedsTagger
	if c.settings.Uses().Has(pipeline.Anaphors) {
		method.Needs |= NeedsEnglish
	}
	if c.settings.Uses().Has(pipeline.Citations) {
		method.Needs |= NeedsCollection
	}
	method.open = func(s setup) (Ranker, error) { return c.open(s, bundled) }
	if c.settings.Learns() {
		method.learn = c.learn
	}
	return method
}

func (c composition) bundled() *experts[pipeline.Model] {
	if !c.settings.NeedsTraining() {
		return nil
	}
	return newExperts(c.Name, func(data []byte) (*pipeline.Model, error) { return pipeline.Open(c.settings, data) })
}

func (c composition) open(s setup, bundled *experts[pipeline.Model]) (Ranker, error) {
	r := &pipelineRanker{settings: c.settings, around: s.around, models: bundled}
	if s.model == nil && bundled != nil {
		return r, nil
	}
	model, err := pipeline.Open(c.settings, s.model)
	if errors.Is(err, pipeline.ErrUntrained) {
		err = fmt.Errorf("%w: run `catchword models train %s CORPUS --output FILE`, and name that file as the method", err, c.Name)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Name, err)
	}
	r.models = onlyExpert(model)
	return r, nil
}

func (c composition) learn(ctx context.Context, examples []Example, around *Surroundings) ([]byte, error) {
	school := School{Surroundings: around, Uses: c.settings.Uses()}
	models, err := pipeline.Train(ctx, school.Course(examples), c.settings)
	if errors.Is(err, pipeline.ErrNoKeyphrases) {
		return nil, fmt.Errorf("%w: %w", ErrTooLittle, err)
	} else if err != nil {
		return nil, err
	}
	return pipeline.Encode(models[0])
}

type pipelineRanker struct {
	settings pipeline.Settings
	around   *Surroundings
	models   *experts[pipeline.Model]
	entries  []Entry
}

func (r *pipelineRanker) Rank(ctx context.Context, a *phrase.Analysis, style Style) (Ranking, error) {
	model, err := r.models.nearest(audienceOf(a, style))
	if err != nil {
		return Ranking{}, err
	}
	d, err := School{Surroundings: r.around, Uses: r.settings.Uses()}.Document(ctx, a)
	if err != nil {
		return Ranking{}, err
	}
	return r.rank(model, d), ctx.Err()
}

func (r *pipelineRanker) rank(model *pipeline.Model, d *pipeline.Document) Ranking {
	r.entries = r.entries[:0]
	for _, scored := range model.Score(d) {
		r.entries = append(r.entries, Entry{Candidate: scored.Candidate, Score: scored.Score})
	}
	if model.Calibration.Slope == 0 {
		return Ranking{Entries: r.entries, Scale: Weights}
	}
	return Ranking{Entries: r.entries, Scale: Chances, Threshold: model.Calibration.Threshold}
}

// Importances implements Explainer. Of several bundled models, it tells of the one for English abstracts.
func (r *pipelineRanker) Importances() (importances []Importance) {
	if model, err := r.models.nearest(usualAudience); err == nil {
		for i, share := range model.Scorer.Importances {
			importances = append(importances, Importance{r.settings.Features[i], float64(share)})
		}
	}
	return importances
}

// ListWith returns the list that a pipeline's method would give. It lets many
// pipelines be compared on one document.
func ListWith(model *pipeline.Model, d *pipeline.Document, top int) []Keyphrase {
	return listInOrder(d.Analysis, new(pipelineRanker).rank(model, d), Index, top)
}

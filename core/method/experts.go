package method

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"catchword/assets"
	"catchword/core/lang"
	"catchword/core/packed"
	"catchword/core/phrase"
	"catchword/core/pipeline"
)

// GrammarPart names the patterns and lemmas in the archive of supervised models.
const GrammarPart = "grammar"

var supervisedParts = sync.OnceValues(func() (map[string]string, error) { return packed.Unpack(assets.Supervised) })

// BundledGrammar returns the patterns and lemmas that are built into the program.
var BundledGrammar = sync.OnceValues(func() (*pipeline.Grammar, error) {
	parts, err := supervisedParts()
	if err != nil {
		return nil, err
	}
	grammar := new(pipeline.Grammar)
	return grammar, pipeline.Decode([]byte(parts[GrammarPart]), grammar)
})

// Audience is the kind of document that a bundled model learned from. A published
// method has no input for the style or the language, so it has several models.
type Audience struct {
	Style  Style
	Lang   string
	Tokens int
}

var usualAudience = Audience{Author, "en", 200}

const partFormat = "%s %s %s %d"

// Part names a method's model for the audience in the archive of supervised models.
func (a Audience) Part(method string) string {
	return fmt.Sprintf(partFormat, method, a.Style, a.Lang, a.Tokens)
}

func audienceOf(a *phrase.Analysis, style Style) Audience {
	return Audience{style, a.Vocabulary.Language.Code, len(a.Tokens)}
}

// distance is in doublings of a document's length.
func (a Audience) distance(other Audience) float64 {
	const otherStyle, otherLanguage, otherWordOrder = 3, 6, 4
	distance := math.Abs(math.Log2(float64(a.Tokens+1) / float64(other.Tokens+1)))
	if a.Style != other.Style {
		distance += otherStyle
	}
	if a.Lang == other.Lang {
		return distance
	}
	if lang.Lookup(a.Lang).HeadFirst != lang.Lookup(other.Lang).HeadFirst {
		distance += otherWordOrder
	}
	return distance + otherLanguage
}

// experts are a method's models, each decoded when it is first needed. They are
// safe for concurrent use.
type experts[Model any] struct {
	list func() ([]expert[Model], error)
}

type expert[Model any] struct {
	Audience
	model func() (*Model, error)
}

func newExperts[Model any](method string, decode func([]byte) (*Model, error)) *experts[Model] {
	return &experts[Model]{sync.OnceValues(func() (list []expert[Model], err error) {
		parts, err := supervisedParts()
		for _, part := range slices.Sorted(maps.Keys(parts)) {
			var name string
			var a Audience
			if _, err := fmt.Sscanf(part, partFormat, &name, &a.Style, &a.Lang, &a.Tokens); err == nil && name == method {
				list = append(list, expert[Model]{a, sync.OnceValues(func() (*Model, error) { return decode([]byte(parts[part])) })})
			}
		}
		if err == nil && list == nil {
			err = fmt.Errorf("this program was built with no model for %s; run `catchword models build`", method)
		}
		return list, err
	})}
}

func onlyExpert[Model any](model *Model) *experts[Model] {
	list := []expert[Model]{{model: func() (*Model, error) { return model, nil }}}
	return &experts[Model]{func() ([]expert[Model], error) { return list, nil }}
}

func (e *experts[Model]) nearest(to Audience) (*Model, error) {
	list, err := e.list()
	if err != nil {
		return nil, err
	}
	best, least := 0, math.Inf(1)
	for i := range list {
		if distance := list[i].distance(to); distance < least {
			best, least = i, distance
		}
	}
	return list[best].model()
}

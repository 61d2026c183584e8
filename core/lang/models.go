package lang

import (
	"fmt"
	"sync"

	"catchword/assets"
	"catchword/core/packed"
)

// Models is the trained part of every language. It is safe for concurrent use.
type Models struct {
	parts    map[string]string
	detector detector
}

// The parts of the archive. All but the detector's follow a language's code.
const (
	detectorPart  = "detector"
	lexiconPart   = "/lexicon"
	irregularPart = "/irregular"
	taggerPart    = "/tagger"
	segmenterPart = "/segmenter"
)

// OpenModels reads the output of Train.
func OpenModels(data string) (*Models, error) {
	parts, err := packed.Unpack(data)
	if err != nil {
		return nil, fmt.Errorf("language models: %w", err)
	}
	return &Models{parts: parts, detector: openDetector(parts[detectorPart])}, nil
}

// Bundled returns the models that are built into the program.
var Bundled = sync.OnceValue(func() *Models {
	models, err := OpenModels(assets.Languages)
	if err != nil {
		panic(err) // only a broken build can get here
	}
	return models
})

// Tagged reports whether there is a tagger for the language.
func (m *Models) Tagged(code string) bool { return m.parts[code+taggerPart] != "" }

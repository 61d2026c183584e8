// Package method holds the ways of ranking a document's phrases, one to a file,
// and the pipeline that they share.
package method

import (
	"context"
	"fmt"
	"strings"

	"catchword/core/feature"
	"catchword/core/nn"
	"catchword/core/phrase"
)

// Style is the kind of keyphrase that is wanted.
type Style = feature.Style

// The styles.
const (
	Author = feature.Author
	Index  = feature.Index
	Tags   = feature.Tags
)

// Styles lists the styles, the default first.
func Styles() []Style { return []Style{Author, Index, Tags} }

// Names of methods.
const (
	Deep    = "deep"
	Quick   = "quick"
	Default = Deep
)

// Info describes a method to the user.
type Info struct{ Name, Family, Citation, Summary string }

// Ranker scores the candidates of one document at a time.
type Ranker interface {
	Rank(ctx context.Context, a *phrase.Analysis, style Style) (Ranking, error)
}

// Ranking is a ranker's verdict on a document. It is valid until its next one.
type Ranking struct {
	// Entries are in any order, and need not hold every candidate.
	Entries []Entry
	// Threshold is the least score of a phrase that the method would stand by.
	Threshold float32
}

// Entry is a scored candidate.
type Entry struct {
	feature.Contender
	// Score is the probability that the candidate is a keyphrase.
	Score float32
	// AsAcronym says that the candidate is better known by its acronym.
	AsAcronym bool
	Why       feature.Reasons
	// hasKin says that a longer or shorter form of it is listed already.
	hasKin bool
}

type registration struct {
	Info
	// open is given the device that the deep model's layers run on, or nil for the CPU.
	open func(nn.Encoder) (Ranker, error)
}

var registry = []registration{
	{deepInfo, openDeep},
	{quickInfo, openQuick},
}

// All lists the methods, the recommended ones first.
func All() []Info {
	infos := make([]Info, len(registry))
	for i, method := range registry {
		infos[i] = method.Info
	}
	return infos
}

func open(name string, encoder nn.Encoder) (Ranker, error) {
	var names []string
	for _, method := range registry {
		if method.Name == name {
			return method.open(encoder)
		}
		names = append(names, method.Name)
	}
	return nil, fmt.Errorf("there is no method %q; the methods are %s", name, strings.Join(names, ", "))
}

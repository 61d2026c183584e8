// Package method holds the ways of ranking a document's phrases, one to a file,
// and the pipeline that they share.
package method

import (
	"context"

	"catchword/core/feature"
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

// IsProduct reports whether the name is that of deep or quick, and not of a
// published method, which is kept as its paper has it.
func IsProduct(name string) bool { return name == "" || name == Deep || name == Quick }

// Info describes a method to the user.
type Info struct {
	Name, Family, Citation, Summary string
	Needs                           Needs
	// Learns says that Learn can retrain it. The registry sets it.
	Learns bool
	Checks []Check
}

// Ranker scores the candidates of one document at a time.
type Ranker interface {
	Rank(ctx context.Context, a *phrase.Analysis, style Style) (Ranking, error)
}

// Ranking is a ranker's verdict on a document. It is valid until its next one.
type Ranking struct {
	// Entries need not hold every candidate. Of two with one score, the earlier is the better.
	Entries []Entry
	Scale   Scale
	// Threshold is the least score of a phrase that the method would stand by.
	Threshold float32
	// Selected is how many phrases the method would stand by, if it has no
	// threshold. With neither, that is a third of the entries, up to a usual list's length.
	Selected int
}

// Scale says what a ranking's scores mean, and so how its list is made.
type Scale uint8

// The scales.
const (
	// Calibrated scores are probabilities that Choose can trade against repetition.
	Calibrated Scale = iota
	// Chances run from 0 to 1. The list keeps their order and shows them as they are.
	Chances
	// Weights are any numbers, the higher the better. The list keeps their
	// order and shows each as a share of the best.
	Weights
)

// Entry is a scored candidate. Only a Calibrated ranking needs its Bag.
type Entry struct {
	feature.Contender
	Score float32
	// AsAcronym says that the candidate is better known by its acronym.
	AsAcronym bool
	Why       feature.Reasons
	// Outside is the text of a phrase that is no candidate of the document. Its Candidate has only a key, and its Bag is set.
	Outside string
	// hasKin says that a longer or shorter form of it is listed already.
	hasKin bool
}

// Check is a result that a method is held to, on a corpus's test split.
type Check struct {
	Corpus string
	// Measure is a name from package eval, such as "F1@10".
	Measure string
	// Want is the figure that Source gives. With neither it nor Above, the result is only reported.
	Want   float64
	Source string
	// Above names a method that must score less, when treated in the same way.
	Above string
	// TrainOn names a corpus on whose train split the method is retrained first.
	TrainOn string
	// Folds, if not 0, retrains and scores it by cross-validation on the test split.
	Folds int
	// Style is Index if it is empty. Top is the length of the lists, if the usual one is too short.
	Style Style
	Top   int
}

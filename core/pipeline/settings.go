// Package pipeline composes a keyphrase method from three exchangeable stages, as
// the Distiller does (Basaldella 2017, A.3): a rule for candidates, named features
// and a scorer.
package pipeline

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"catchword/core/classify"
)

// Weighted is the scorer that learns nothing: it sums the features by given weights.
const Weighted classify.Learner = "weights"

// Settings describe a pipeline.
type Settings struct {
	// Summary is a line for the list of methods.
	Summary    string `toml:"summary"`
	Candidates Rule   `toml:"candidates"`
	// Longest, if not 0, is the most words in a candidate.
	Longest int `toml:"longest"`
	// Lemmatise counts phrases by their lemmas, in a language that has them, not their stems.
	Lemmatise bool `toml:"lemmatise"`
	// SubstitutePronouns counts a pronoun as an occurrence of its antecedent.
	SubstitutePronouns bool `toml:"substitute-pronouns"`
	// Features are names from Features. The first also breaks ties.
	Features []string         `toml:"features"`
	Scorer   classify.Learner `toml:"scorer"`
	// Weights has a weight for each of the features, if the scorer is Weighted.
	Weights map[string]float32 `toml:"weights"`
	// Negatives and Unlabelled are as in classify.Options.
	Negatives  int  `toml:"negatives"`
	Unlabelled bool `toml:"positive-unlabelled"`
	// DropSubphrases leaves out any phrase that is part of one with a higher score.
	DropSubphrases bool `toml:"drop-subphrases"`
}

var settingNames = []string{
	"summary", "candidates", "longest", "lemmatise", "substitute-pronouns", "features",
	"scorer", "weights", "negatives", "positive-unlabelled", "drop-subphrases",
}

// Parse reads settings from TOML. With a table of weights, the features and the
// scorer go without saying, and the candidates are noun phrases unless stated.
func Parse(text string) (Settings, error) {
	s := Settings{Candidates: NounPhrases}
	meta, err := toml.Decode(text, &s)
	if err != nil {
		return s, fmt.Errorf("these are not a pipeline's settings: %w", err)
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return s, noSuch("setting", unknown[0].String(), settingNames)
	}
	if len(s.Weights) > 0 && s.Scorer == "" {
		s.Scorer = Weighted
	}
	if len(s.Features) == 0 {
		s.Features = slices.Sorted(maps.Keys(s.Weights))
	}
	return s, s.Check()
}

// Check says what is wrong with the settings, if anything.
func (s *Settings) Check() error {
	scorers := append(classify.Learners(), Weighted)
	switch {
	case !slices.Contains(Rules(), s.Candidates):
		return noSuch("rule for candidates", s.Candidates, Rules())
	case len(s.Features) == 0:
		return errors.New(`a pipeline needs features, such as features = ["tfidf", "first-occurrence"], or a table of [weights]`)
	case s.Scorer == "":
		return fmt.Errorf("a pipeline needs a scorer, one of %s", listed(scorers))
	case !slices.Contains(scorers, s.Scorer):
		return noSuch("scorer", s.Scorer, scorers)
	case s.Longest < 0 || s.Negatives < 0:
		return errors.New("longest and negatives cannot be below 0")
	}
	for i, name := range s.Features {
		if _, weighted := s.Weights[name]; weighted && slices.Contains(settingNames, name) {
			return fmt.Errorf("%s must stand above [weights], which takes in every line after it", name)
		}
		if lookUp(name) == nil {
			return noSuch("feature", name, featureNames())
		}
		if slices.Contains(s.Features[:i], name) {
			return fmt.Errorf("the feature %q is listed twice", name)
		}
	}
	return s.checkWeights()
}

func (s *Settings) checkWeights() error {
	if s.Scorer != Weighted {
		if len(s.Weights) > 0 {
			return fmt.Errorf("the scorer %q learns its own weights; leave out either it or [weights]", s.Scorer)
		}
		return nil
	}
	if s.Negatives != 0 || s.Unlabelled {
		return errors.New("negatives and positive-unlabelled are for a scorer that learns")
	}
	for _, name := range s.Features {
		if weight, given := s.Weights[name]; !given || !(math.Abs(float64(weight)) <= 1e9) {
			return fmt.Errorf("the feature %q needs a finite number in [weights]", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(s.Weights)) {
		if !slices.Contains(s.Features, name) {
			return fmt.Errorf("%q has a weight but is not among the features", name)
		}
	}
	return nil
}

// Uses is all that the pipeline works from, besides the document.
func (s *Settings) Uses() (sources Source) {
	for _, name := range s.Features {
		sources |= lookUp(name).Source
	}
	if s.SubstitutePronouns {
		sources |= Anaphors
	}
	return sources
}

// NeedsTraining reports whether the pipeline cannot run before it has seen keyphrases.
func (s *Settings) NeedsTraining() bool { return s.Scorer != Weighted || s.Uses().Has(Keyphrases) }

// Learns reports whether training changes anything.
func (s *Settings) Learns() bool { return s.NeedsTraining() || s.Candidates == Patterns }

// noSuch offers the names that look like a wrong one, or else all of them.
func noSuch[S ~string](what string, wrong S, names []S) error {
	plain := strings.NewReplacer("-", "", "_", "", " ", "")
	start := strings.ToLower(plain.Replace(string(wrong)))
	start = start[:min(len(start), 4)]
	alike := slices.DeleteFunc(slices.Clone(names), func(name S) bool { return !strings.Contains(plain.Replace(string(name)), start) })
	if len(alike) > 0 && len(alike) < len(names) {
		return fmt.Errorf("there is no %s %q; did you mean %s?", what, wrong, strings.ReplaceAll(listed(alike), ", ", " or "))
	}
	return fmt.Errorf("there is no %s %q; choose from %s", what, wrong, listed(names))
}

func listed[S ~string](names []S) string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = string(name)
	}
	return strings.Join(texts, ", ")
}

package accuracy

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"catchword/core/anaphora"
	"catchword/core/lang"
)

// lesson is a text, and what its corpus says of the options for a pronoun in it.
type lesson struct {
	text    string
	isRight func(r *resolved, pronoun span, option anaphora.Option) bool
}

// example is a pronoun's options, of which at least one is right.
type example struct {
	options []anaphora.Option
	right   []bool
}

// Fit learns the resolver's weights from GUM's development documents and a split of GAP,
// starting from none. An option's factors depend on the choices before it, so it
// resolves and fits in turn.
func Fit(gumPath, gapPath string) (weights anaphora.Factors, err error) {
	const rounds = 3
	lessons, err := readLessons(gumPath, gapPath)
	if err != nil {
		return weights, err
	}
	copy(weights[anaphora.Fitted:], anaphora.Bundled[anaphora.Fitted:])
	for range rounds {
		ascend(&weights, examplesOf(lessons, &weights))
	}
	return weights, nil
}

func readLessons(gumPath, gapPath string) (lessons []lesson, err error) {
	documents, gumErr := readGUM(gumPath, true)
	for _, d := range documents {
		lessons = append(lessons, lesson{string(d.text), func(r *resolved, pronoun span, option anaphora.Option) bool {
			return slices.ContainsFunc(d.headsAt(pronoun), func(i int) bool { return d.corefersAt(&d.words[i], r.token(option.Antecedent.Head)) })
		}})
	}
	rows, gapErr := readGAP(gapPath)
	for _, row := range rows {
		lessons = append(lessons, lesson{row[gapText], func(r *resolved, pronoun span, option anaphora.Option) bool {
			return pronoun.overlaps(gapSpan(row, gapPronoun)) && slices.ContainsFunc([]int{gapFirstName, gapSecondName}, func(name int) bool {
				place := gapSpan(row, name)
				return row[name+2] == "TRUE" && (r.token(option.Antecedent.Head).overlaps(place) || r.chainHolds(option.Entity, place))
			})
		}})
	}
	return lessons, errors.Join(gumErr, gapErr)
}

func examplesOf(lessons []lesson, weights *anaphora.Factors) (examples []example) {
	v := lang.Bundled().NewVocabulary("en")
	for _, l := range lessons {
		var choices []anaphora.Choice
		r := resolve(v, l.text, func(tokens []lang.Token) anaphora.Resolution {
			return anaphora.ResolveWith(weights, tokens, func(c anaphora.Choice) { choices = append(choices, c) })
		})
		for _, c := range choices {
			e := example{options: c.Options}
			for _, option := range c.Options {
				e.right = append(e.right, l.isRight(&r, r.token(c.Pronoun.Head), option))
			}
			if slices.Contains(e.right, true) {
				examples = append(examples, e)
			}
		}
	}
	return examples
}

// ascend raises the log of the chance that a right option is drawn, under a unit Gaussian prior.
func ascend(weights *anaphora.Factors, examples []example) {
	const steps, rate = 300, 1
	var odds []float64
	for range steps {
		var gradient anaphora.Factors
		floats.ScaleTo(gradient[:], -1, weights[:])
		for _, e := range examples {
			odds = odds[:0]
			all, right := 0.0, 0.0
			for i := range e.options {
				odds = append(odds, math.Exp(floats.Dot(weights[:], e.options[i].Factors[:])))
				if all += odds[i]; e.right[i] {
					right += odds[i]
				}
			}
			for i := range e.options {
				share := -odds[i] / all
				if e.right[i] {
					share += odds[i] / right
				}
				floats.AddScaled(gradient[:], share, e.options[i].Factors[:])
			}
		}
		floats.AddScaled(weights[:anaphora.Fitted], rate/float64(len(examples)+1), gradient[:anaphora.Fitted])
	}
}

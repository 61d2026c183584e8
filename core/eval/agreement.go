package eval

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Agreement says how closely a measure follows a person's verdicts, by the three
// tools of Papagiannopoulou and Tsoumakas 2020. A figure that cannot be had is NaN.
type Agreement struct {
	// Documents counts those that the measure applies to.
	Documents int
	// Spearman is the rank correlation over documents.
	Spearman float64
	// Wilcoxon is the two-sided p of the signed-rank test, by the normal approximation.
	// A small one says that the measure is steadily above or below the verdicts.
	Wilcoxon float64
	// MSE is the mean squared error, on a scale from 0 to 1.
	MSE float64
}

// Agreement compares a measure with each document's verdict, from 0 to 1.
func (s Sheet) Agreement(measure int, verdicts []float64) Agreement {
	var figures, theirs, differences []float64
	square := 0.0
	for i, row := range s {
		if r := row[measure]; r.whole > 0 {
			difference := r.part/r.whole - verdicts[i]
			figures, theirs, square = append(figures, r.part/r.whole), append(theirs, verdicts[i]), square+difference*difference
			if math.Abs(difference) > tie {
				differences = append(differences, difference)
			}
		}
	}
	return Agreement{len(figures), stat.Correlation(ranks(figures), ranks(theirs), nil), signedRank(differences), square / float64(len(figures))}
}

// tie is the distance within which two figures differ only by rounding.
const tie = 1e-9

// ranks counts from 1, and gives equal values the mean of their ranks.
func ranks(values []float64) []float64 {
	sorted, ranks := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, value := range values {
		below, _ := slices.BinarySearchFunc(sorted, value-tie, cmp.Compare)
		through, _ := slices.BinarySearchFunc(sorted, value+tie, cmp.Compare)
		ranks[i] = float64(below+1+through) / 2
	}
	return ranks
}

func signedRank(differences []float64) (p float64) {
	sizes := make([]float64, len(differences))
	for i, difference := range differences {
		sizes[i] = math.Abs(difference)
	}
	var sum, variance float64
	for i, rank := range ranks(sizes) {
		sum, variance = sum+math.Copysign(rank, differences[i]), variance+rank*rank
	}
	if variance == 0 {
		return 1
	}
	return math.Erfc(math.Abs(sum) / math.Sqrt(2*variance))
}

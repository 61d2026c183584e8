package method

import "catchword/core/boost"

// Calibration turns a model's log odds into probabilities for one style (Platt
// 1999), and says which are high enough to stand by.
type Calibration struct {
	Slope, Intercept float32
	// Threshold is the probability that gave the best F1 on held-out documents.
	Threshold float32
}

// Probability returns the calibrated probability.
func (c Calibration) Probability(logOdds float32) float32 {
	return boost.Probability(c.Slope*logOdds + c.Intercept)
}

// Calibrations has one calibration for each style.
type Calibrations map[Style]Calibration

package method

import "catchword/core/classify"

// Calibrations turn a model's log odds into probabilities, for each style.
type Calibrations map[Style]classify.Calibration

package method

import (
	"catchword/core/boost"
	"catchword/core/feature"
)

// Importances implements Explainer, for both stages together.
func (q *QuickRanker) Importances() []Importance {
	var totals [boost.Width]float64
	q.model.Sieve.AddImportances(&totals)
	q.model.Judge.AddImportances(&totals)
	sum := 0.0
	for _, total := range totals {
		sum += total
	}
	importances := make([]Importance, feature.Count)
	for i := range importances {
		importances[i] = Importance{feature.Feature(i).String(), totals[i] / sum}
	}
	return importances
}

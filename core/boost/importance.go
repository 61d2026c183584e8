package boost

// AddImportances adds to each feature's total how much the forest's answers turn on it:
// for each split, the mean square of the difference between the leaves that it parts.
func (f *Forest) AddImportances(totals *[Width]float64) {
	for i := range f.trees {
		t := &f.trees[i]
		for level, feature := range t.features {
			for leaf, value := range t.values {
				difference := (float64(value) - float64(t.values[leaf^1<<level])) / leafScale
				totals[feature%Width] += difference * difference / leaves
			}
		}
	}
}

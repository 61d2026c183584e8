package classify

import "math/rand/v2"

// Matrix holds rows of Width finite values.
type Matrix struct {
	Width  int
	Values []float32
}

// Len is the number of rows.
func (m Matrix) Len() int { return len(m.Values) / m.Width }

// Row is row i, on the matrix's memory.
func (m Matrix) Row(i int) []float32 { return m.Values[i*m.Width:][:m.Width] }

// Table is examples to learn from. Set its Width before adding any.
type Table struct {
	Matrix
	Labels []bool
	// Weights says how many examples each row stands for.
	Weights []float32
}

// Add appends a copy of a row.
func (t *Table) Add(row []float32, label bool, weight float32) {
	t.Values, t.Labels, t.Weights = append(t.Values, row...), append(t.Labels, label), append(t.Weights, weight)
}

func (t *Table) empty() *Table { return &Table{Width: t.Width} }

// withNegatives keeps every positive and about so many negatives for each.
func (t *Table) withNegatives(ratio int, random *rand.Rand) *Table {
	positives := 0
	for _, label := range t.Labels {
		positives += class(label)
	}
	return t.Thinned(min(1, float32(ratio*positives)/float32(t.Len()-positives)), random)
}

// Thinned keeps every positive and a share of the negatives, which take on the
// weight of the rest. They are drawn at even steps from a random start.
func (t *Table) Thinned(share float32, random *rand.Rand) *Table {
	kept, due := t.empty(), random.Float32()
	for i, label := range t.Labels {
		if label {
			kept.Add(t.Row(i), true, t.Weights[i])
		} else if due += share; due >= 1 {
			due--
			kept.Add(t.Row(i), false, t.Weights[i]/share)
		}
	}
	return kept
}

// tally is the weight of negatives and of positives.
type tally [2]float64

func class(label bool) int {
	if label {
		return 1
	}
	return 0
}

func (t *Table) total() tally {
	var total tally
	for i, label := range t.Labels {
		total[class(label)] += float64(t.Weights[i])
	}
	return total
}

func (t tally) sum() float64            { return t[0] + t[1] }
func (t tally) plus(other tally) tally  { return tally{t[0] + other[0], t[1] + other[1]} }
func (t tally) minus(other tally) tally { return tally{t[0] - other[0], t[1] - other[1]} }

package lang

import (
	"math"

	"catchword/core/packed"
)

// perceptron learns a linear classifier over hashed features. It updates
// whenever the right class fails to win by a margin, and averages its weights.
type perceptron struct {
	classes int
	rows    map[uint64]int
	weights []int32
	// weighted sums each update times its step, from which the average follows.
	weighted []int64
	step     int64
	totals   []int32
}

const perceptronMargin = 20

func newPerceptron(classes int) *perceptron {
	return &perceptron{classes: classes, rows: make(map[uint64]int), totals: make([]int32, classes)}
}

// learn takes one example and returns the class that it would have chosen.
func (p *perceptron) learn(keys []uint64, right int) int {
	clear(p.totals)
	for _, key := range keys {
		if row, known := p.rows[key]; known {
			for class, weight := range p.weights[row : row+p.classes] {
				p.totals[class] += weight
			}
		}
	}
	rival := (right + 1) % p.classes
	for class, total := range p.totals {
		if class != right && total > p.totals[rival] {
			rival = class
		}
	}
	p.step++
	lead := p.totals[right] - p.totals[rival]
	if lead < perceptronMargin {
		p.update(keys, right, rival)
	}
	if lead > 0 {
		return right
	}
	return rival
}

func (p *perceptron) update(keys []uint64, right, rival int) {
	for _, key := range keys {
		row, known := p.rows[key]
		if !known {
			row = len(p.weights)
			p.rows[key] = row
			p.weights = append(p.weights, make([]int32, p.classes)...)
			p.weighted = append(p.weighted, make([]int64, p.classes)...)
		}
		p.weights[row+right]++
		p.weights[row+rival]--
		p.weighted[row+right] += p.step
		p.weighted[row+rival] -= p.step
	}
}

// table encodes the averaged weights as bytes, leaving out features that were
// hardly ever updated.
func (p *perceptron) table() []byte {
	const unitsPerUpdate, leastWeight = 3, 3.5
	var entries []packed.Entry
	for key, row := range p.rows {
		value, largest := make([]byte, p.classes), 0.0
		for class := range value {
			average := float64(p.weights[row+class]) - float64(p.weighted[row+class])/float64(p.step)
			largest = max(largest, math.Abs(average))
			value[class] = byte(int8(max(-127, min(127, math.Round(unitsPerUpdate*average)))))
		}
		if largest >= leastWeight {
			entries = append(entries, packed.Entry{Key: key, Value: value})
		}
	}
	return packed.BuildTable(entries, p.classes)
}

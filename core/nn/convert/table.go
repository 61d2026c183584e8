package convert

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/nn/unigram"
)

// Pieces are pruned of precision, never dropped, so that any text gives the reference tokenizer's pieces.
// Those that our languages can spell fill these tiers in order of probability. The rest go in a last tier.
var ownTiers = []struct{ bits, pieces int }{{8, 8000}, {5, 116000}, {4, math.MaxInt}}

const otherBits = 3

// ownLetters are those of English, Italian, Portuguese, Romanian, French, Spanish, German, Dutch,
// Swedish, Polish, Finnish, Turkish, Russian and Arabic. Greek, Chinese and Japanese count as whole scripts.
const ownLetters = "abcdefghijklmnopqrstuvwxyzàáâãäåæçèéêëìíîïñòóôõöùúûüÿœßășşțţąćęłńśźżğı" +
	"абвгдеёжзийклмнопрстуфхцчшщъыьэюя" + "ءآأؤإئابةتثجحخدذرزسشصضطظعغـفقكلمنهوىي" + "ー"

func isForeign(r rune) bool {
	// Marks of no script of their own, such as Arabic's vowels, go with any letter.
	spelling := unicode.IsLetter(r) || unicode.IsMark(r) && !unicode.Is(unicode.Inherited, r)
	return spelling && !strings.ContainsRune(ownLetters, unicode.ToLower(r)) &&
		!unicode.In(r, unicode.Greek, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

// assignTiers lists the pieces of each tier.
func assignTiers(vocabulary []unigram.Entry) [][]int {
	var own, other []int
	for id, e := range vocabulary {
		if strings.ContainsFunc(e.Text, isForeign) {
			other = append(other, id)
		} else {
			own = append(own, id)
		}
	}
	slices.SortStableFunc(own, func(a, b int) int { return cmp.Compare(vocabulary[b].Score, vocabulary[a].Score) })
	var tiers [][]int
	for _, tier := range ownTiers {
		n := min(tier.pieces, len(own))
		tiers, own = append(tiers, own[:n]), own[n:]
	}
	return append(tiers, other)
}

// quantizeTable gives e its table, and overwrites the one given.
func quantizeTable(e *nn.Embeddings, table kernel.View, vocabulary []unigram.Entry) {
	e.Mean, e.Spread = standardiseColumns(table)
	scales := make([]float32, table.Rows)
	for id := range scales {
		row := table.Row(id)
		scales[id] = max(float32(math.Sqrt(squares(row)/float64(len(row)))), 1e-12)
		for j := range row {
			row[j] /= scales[id]
		}
	}
	e.Places = make([]uint32, table.Rows)
	codes := make([]byte, table.Cols)
	for i, ids := range assignTiers(vocabulary) {
		tier := nn.Tier{Bits: otherBits}
		if i < len(ownTiers) {
			tier.Bits = ownTiers[i].bits
		}
		tier.Levels = fitLevels(sample(table, ids), 1<<tier.Bits)
		borders := bordersOf(tier.Levels)
		for _, id := range ids {
			for j, v := range table.Row(id) {
				code, _ := slices.BinarySearch(borders, v)
				codes[j] = byte(code)
			}
			e.Places[id] = nn.Place(i, tier.AppendRow(scales[id], codes))
		}
		e.Tiers = append(e.Tiers, tier)
	}
}

// squares avoids the kernels, whose rounding differs between CPUs.
func squares(x []float32) (sum float64) {
	for _, v := range x {
		sum += float64(v) * float64(v)
	}
	return sum
}

func standardiseColumns(table kernel.View) (mean, spread []float32) {
	sums, sumSquares := make([]float64, table.Cols), make([]float64, table.Cols)
	for i := range table.Rows {
		for j, v := range table.Row(i) {
			sums[j] += float64(v)
			sumSquares[j] += float64(v) * float64(v)
		}
	}
	for j, sum := range sums {
		m := sum / float64(table.Rows)
		mean = append(mean, float32(m))
		spread = append(spread, float32(math.Sqrt(max(sumSquares[j]/float64(table.Rows)-m*m, 1e-24))))
	}
	for i := range table.Rows {
		row := table.Row(i)
		for j := range row {
			row[j] = (row[j] - mean[j]) / spread[j]
		}
	}
	return mean, spread
}

// sample gives the sorted values of some of the rows, and always of the first, which are the special pieces.
func sample(table kernel.View, ids []int) []float32 {
	const rows = 2000
	values := []float32{-1, 1}
	for i := 0; i < len(ids); i += 1 + min(i/8, len(ids)/rows) {
		values = append(values, table.Row(ids[i])...)
	}
	slices.Sort(values)
	return values
}

func bordersOf(levels []float32) []float32 {
	borders := make([]float32, len(levels)-1)
	for i := range borders {
		borders[i] = (levels[i] + levels[i+1]) / 2
	}
	return borders
}

// fitLevels minimises the squared error of rounding sorted values, by Lloyd's algorithm.
func fitLevels(values []float32, n int) []float32 {
	sums := make([]float64, len(values)+1)
	for i, v := range values {
		sums[i+1] = sums[i] + float64(v)
	}
	// Levels start densest near zero, and reach the extremes when there are many.
	reach := float64(min(max(-values[0], values[len(values)-1]), float32(n)/4))
	levels := make([]float32, n)
	for i := range levels {
		levels[i] = float32(math.Sinh((float64(2*i+1)/float64(n) - 1) * math.Asinh(reach)))
	}
	for range 500 {
		start := 0
		for i, border := range append(bordersOf(levels), float32(math.Inf(1))) {
			end, _ := slices.BinarySearch(values, border)
			if end > start {
				levels[i] = float32((sums[end] - sums[start]) / float64(end-start))
			}
			start = end
		}
	}
	return levels
}

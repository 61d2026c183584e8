package method

import (
	"iter"

	"catchword/core/boost"
	"catchword/core/feature"
)

// blends reports whether a style is better served half by the author's. Indexers'
// terms were learned from English and Arabic, and overstate their length elsewhere.
func blends(style Style, code string) bool { return style == Index && code != "en" && code != "ar" }

// voices yields the share of each opinion on the rows, after setting their style
// for it. It leaves them as they were.
func voices(rows []boost.Row, blend bool) iter.Seq[float32] {
	return func(yield func(share float32) bool) {
		if !blend {
			yield(1)
			return
		}
		for index := range uint8(2) {
			for i := range rows {
				rows[i][feature.IndexStyle] = index
			}
			if !yield(0.5) {
				return
			}
		}
	}
}

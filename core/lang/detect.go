package lang

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/abadojack/whatlanggo"

	"catchword/core/packed"
)

// detector is naive Bayes over hashed character trigrams, for the languages
// that have a model. It is some fifty times as fast as a general detector and
// surer on a title, so the general one is asked only about text that fits none
// of them well.
type detector struct {
	codes []string
	// typical is each language's mean cost of a trigram, on its own text.
	typical string
	// costs has a row for each bucket: the trigram's surprise in each language.
	costs string
}

const (
	trigramBuckets = 1 << 16
	// costScale is the units of cost in one nat.
	costScale = 16
	// A long text is judged by so many samples of so many bytes, spread over it.
	samples, sampleSize = 8, 160
)

func openDetector(data string) detector {
	codes, rest, found := strings.Cut(data, "\n")
	if !found {
		return detector{}
	}
	d := detector{codes: strings.Fields(codes)}
	d.typical, d.costs = rest[:len(d.codes)], rest[len(d.codes):]
	return d
}

// Detect returns the code of the text's main language, or Unknown.
func Detect(text string) string { return Bundled().Detect(text) }

// Detect returns the code of the text's main language, or Unknown.
func (m *Models) Detect(text string) string {
	sample := sampleOf(text)
	if code := unspacedLanguage(sample); code != "" {
		return code
	}
	code, fit, trigrams := m.detector.closest(sample)
	if trigrams == 0 {
		return Unknown
	}
	if fit < 1.07 {
		return code
	}
	// The general detector knows scripts for certain, but needs a few sentences
	// to tell the languages of one script apart.
	const enoughTrigrams = 120
	general := whatlanggo.Detect(sample)
	other := general.Lang.Iso6391()
	switch {
	case general.Script != unicode.Latin && general.Script != unicode.Cyrillic && general.Script != unicode.Arabic:
		if other == "" {
			return Unknown
		}
		return other
	case trigrams >= enoughTrigrams && general.IsReliable() && other != "" && !m.Tagged(other):
		return other
	}
	return code
}

func sampleOf(text string) string {
	if len(text) <= samples*sampleSize {
		return text
	}
	var sample strings.Builder
	sample.Grow(samples * (sampleSize + 1))
	for i := range samples {
		start := (len(text) - sampleSize) * (2*i + 1) / (2 * samples)
		sample.WriteString(text[start : start+sampleSize])
		sample.WriteByte(' ')
	}
	return sample.String()
}

// unspacedLanguage recognises Chinese and Japanese, which may well have more
// Latin letters than characters of their own.
func unspacedLanguage(text string) string {
	var han, kana, others int
	for _, r := range text {
		switch {
		case r >= 0x4E00 && r <= 0x9FFF:
			han++
		case r >= 0x3041 && r <= 0x30FF:
			kana++
		case r > '@' && r < 0x2000, r >= 0xAC00 && r <= 0xD7A3:
			others++
		}
	}
	switch {
	case 4*(han+kana) <= others:
		return ""
	case 10*kana > han:
		return "ja"
	}
	return "zh"
}

// closest returns the likeliest language, and the text's mean cost in it over
// the typical one.
func (d *detector) closest(text string) (code string, fit float64, count int) {
	var totals [32]int
	width := len(d.codes)
	if width == 0 {
		return Unknown, 0, 0
	}
	for bucket := range trigrams(text) {
		row := d.costs[bucket*width:][:width]
		for i := range len(row) {
			totals[i%len(totals)] += int(row[i])
		}
		count++
	}
	best := 0
	for i, code := range d.codes {
		if code == "en" {
			totals[i] -= 8 * costScale // a word or two alone is most often English
		}
		if totals[i] < totals[best] {
			best = i
		}
	}
	return d.codes[best], float64(totals[best]) / float64(count*int(d.typical[best])), count
}

// trigrams yields the bucket of each trigram of each word, padded with spaces,
// and that of the whole word.
func trigrams(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		const runeBits, blank = 21, ' '
		window, word := uint64(blank), uint64(0)
		for _, r := range text + " " {
			if r < utf8.RuneSelf && uint32(r|0x20)-'a' < 26 {
				r |= 0x20
			} else if r >= utf8.RuneSelf && unicode.IsLetter(r) {
				r = unicode.ToLower(r)
			} else if window == blank || unicode.IsMark(r) {
				continue
			} else {
				r = blank
			}
			window = (window<<runeBits | uint64(r)) & (1<<(3*runeBits) - 1)
			if !yield(int(packed.Mix(window, 0) % trigramBuckets)) {
				return
			}
			if word = word*131 + uint64(r); r == blank {
				if !yield(int(packed.Mix(word, 1) % trigramBuckets)) {
					return
				}
				window, word = blank, 0
			}
		}
	}
}

package cli

import "unicode/utf8"

// offsetStride is the distance in bytes between the counts that codePoints keeps.
const offsetStride = 64

// codePoints turns byte offsets of a text into code-point offsets, each in constant time.
type codePoints struct {
	text string
	// before counts the code points before each stride. It is nil for ASCII.
	before []int
}

func newCodePoints(text string) codePoints {
	c := codePoints{text: text}
	if utf8.RuneCountInString(text) == len(text) {
		return c
	}
	c.before = make([]int, len(text)/offsetStride+1)
	for i := 1; i < len(c.before); i++ {
		c.before[i] = c.before[i-1] + runeStarts(text[(i-1)*offsetStride:i*offsetStride])
	}
	return c
}

func (c codePoints) at(offset int) int {
	if c.before == nil {
		return offset
	}
	stride := offset / offsetStride
	return c.before[stride] + runeStarts(c.text[stride*offsetStride:offset])
}

func runeStarts(text string) (count int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			count++
		}
	}
	return count
}

package library

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// maxWordBytes keeps encoded blobs out of the index.
const maxWordBytes = 120

// Fold is equal for texts that differ only in case, accents or spacing.
func Fold(text string) string {
	if plainASCII(text) {
		return strings.ToLower(text)
	}
	return strings.Join(strings.Fields(foldLetters(text)), " ")
}

// plainASCII is true of printable ASCII words with one space between each two.
func plainASCII(text string) bool {
	last := byte(' ')
	for _, c := range []byte(text) {
		if c < ' ' || c >= utf8.RuneSelf || c == ' ' && last == ' ' {
			return false
		}
		last = c
	}
	return last != ' '
}

func foldLetters(text string) string {
	var folded strings.Builder
	folded.Grow(len(text))
	for _, r := range norm.NFKD.String(text) {
		switch r = unicode.ToLower(r); {
		case r < utf8.RuneSelf:
			folded.WriteByte(byte(r))
		case isAccent(r):
		default:
			if plain := plainForm(r); plain != "" {
				folded.WriteString(plain)
			} else {
				folded.WriteRune(r)
			}
		}
	}
	// Hangul and kana were taken apart too.
	return norm.NFC.String(folded.String())
}

// isAccent is true of marks that people leave out when they type. The vowel
// signs of Indic scripts and the voicing marks of kana are not among them.
func isAccent(r rune) bool {
	const tatweel, endOfArabic = '\u0640', '\u06ff'
	return r == tatweel || r <= endOfArabic && unicode.Is(unicode.Mn, r) || unicode.Is(unicode.Cf, r)
}

// plainForm covers the letters that Unicode does not decompose.
func plainForm(r rune) string {
	switch r {
	case 'ß':
		return "ss"
	case 'æ':
		return "ae"
	case 'œ':
		return "oe"
	case 'ø':
		return "o"
	case 'ł':
		return "l"
	case 'đ':
		return "d"
	case 'ı':
		return "i"
	case 'ς':
		return "σ"
	case '’':
		return "'"
	case 'ٱ':
		return "ا"
	case 'ى', 'ی':
		return "ي"
	case 'ک':
		return "ك"
	case 'ة':
		return "ه"
	}
	return ""
}

// eachWord yields the searchable words of a text. Scripts without spaces give
// each character and each pair of neighbours.
func eachWord(text string, yield func(string)) {
	text = foldLetters(text)
	start, previous := -1, -1
	flush := func(end int) {
		if start >= 0 && end-start <= maxWordBytes {
			yield(withoutArticle(text[start:end]))
		}
		start = -1
	}
	for i, r := range text {
		switch {
		case unspaced(r):
			flush(i)
			end := i + utf8.RuneLen(r)
			if previous >= 0 {
				yield(text[previous:end])
			}
			yield(text[i:end])
			previous = i
			continue
		case unicode.IsLetter(r) || unicode.IsDigit(r) || r >= utf8.RuneSelf && unicode.IsMark(r):
			if start < 0 {
				start = i
			}
		case start >= 0 && endsName(text[start:i], text[i:]):
		default:
			flush(i)
		}
		previous = -1
	}
	flush(len(text))
}

// shareMostWords reports whether two thirds of two texts' words are in both.
func shareMostWords(a, b string) bool {
	const inA, inB = 1, 2
	words, shared := map[string]int{}, 0
	eachWord(a, func(word string) { words[word] = inA })
	eachWord(b, func(word string) {
		if words[word] == inA {
			shared++
		}
		words[word] |= inB
	})
	return 3*shared >= 2*len(words)
}

// StartsLaterWord reports whether a folded prefix starts a word of a folded
// phrase other than the first.
func StartsLaterWord(phrase, prefix string) bool {
	at := strings.Index(phrase, prefix)
	for at > 0 {
		before, _ := utf8.DecodeLastRuneInString(phrase[:at])
		if !unicode.IsLetter(before) || unspaced(before) || strings.HasSuffix(phrase[:at], " ال") || phrase[:at] == "ال" {
			return true
		}
		next := strings.Index(phrase[at+1:], prefix)
		if next < 0 {
			break
		}
		at += 1 + next
	}
	return false
}

// endsName reports whether rest starts with a sign that belongs to the word, as in C++ and C#.
func endsName(word, rest string) bool {
	after := strings.TrimLeft(rest[:min(len(rest), 3)], "+#")
	return len(word) <= 2 && (rest[0] == '+' || rest[0] == '#') && (after == "" || after[0] < '0')
}

func unspaced(r rune) bool {
	return r >= '\u0e00' && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai))
}

// withoutArticle strips the Arabic article, with a clitic before it.
func withoutArticle(word string) string {
	if word[0] < utf8.RuneSelf {
		return word
	}
	for _, article := range [...]string{"وال", "بال", "كال", "فال", "ولل", "لل", "ال"} {
		if stem, ok := strings.CutPrefix(word, article); ok && utf8.RuneCountInString(stem) >= 2 {
			return stem
		}
	}
	return word
}

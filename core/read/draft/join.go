package draft

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"catchword/core/lang"
)

// Break stands for a hyphen at the end of a line, until MendHyphens has seen
// the whole document and can tell "cata-loguing" from "well-known".
const Break = '\x02'

// JoinLine appends a wrapped line to its paragraph.
func JoinLine(paragraph []byte, line string) []byte {
	if len(paragraph) == 0 {
		return append(paragraph, line...)
	}
	last, size := utf8.DecodeLastRune(paragraph)
	before, _ := utf8.DecodeLastRune(paragraph[:len(paragraph)-size])
	next, _ := utf8.DecodeRuneInString(line)
	switch {
	case last == Break, last == 0xAD:
	case (last == '-' || last == 0x2010) && (isWordRune(before) || before == ')'):
		paragraph = append(paragraph[:len(paragraph)-size], Break)
	case (last == '/' || last == '–' || last == '—') && isWordRune(before):
	case Unspaced(last) && Unspaced(next):
	default:
		paragraph = append(paragraph, ' ')
	}
	return append(paragraph, line...)
}

// Unspaced reports whether r belongs to a script written without spaces.
func Unspaced(r rune) bool {
	return r >= 0xE00 && (r <= 0xEFF || within(r, 0x2E80, 0x30FF) || within(r, 0x3400, 0x9FFF) || within(r, 0xFF00, 0xFF9F))
}

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return within(r|0x20, 'a', 'z') || within(r, '0', '9')
	}
	return unicode.IsLetter(r) || unicode.IsMark(r)
}

// MendHyphens replaces every Break by a hyphen or by nothing, following the
// spelling that the document uses elsewhere, or else its language's lexicon.
func MendHyphens(blocks []Block) {
	var seen *spellings
	for i := range blocks {
		if strings.IndexByte(blocks[i].Text, Break) < 0 {
			continue
		}
		if seen == nil {
			seen = findSpellings(blocks)
		}
		blocks[i].Text = seen.mend(blocks[i].Text)
	}
}

// spellings counts the forms that could settle a broken word: both ways of
// joining its halves.
type spellings struct {
	counts  map[string]int
	lexicon func() *lang.Vocabulary
	// outlines marks the outline of each form, which spares most words a look-up.
	outlines [1 << 12]bool
}

func findSpellings(blocks []Block) *spellings {
	seen := &spellings{counts: map[string]int{}, lexicon: sync.OnceValue(func() *lang.Vocabulary {
		const sample = 400
		longest := slices.MaxFunc(blocks, func(a, b Block) int { return len(a.Text) - len(b.Text) })
		return lang.Bundled().NewVocabulary(lang.Detect(Opening(longest.Text, sample)))
	})}
	for _, block := range blocks {
		for at := range breaks(block.Text) {
			left, right := halves(block.Text, at)
			for _, form := range [...]string{left + right, left + "-" + right} {
				if form != "" {
					seen.counts[strings.ToLower(form)], seen.outlines[outline(form)] = 0, true
				}
			}
		}
	}
	for _, block := range blocks {
		seen.count(block.Text)
	}
	return seen
}

func (s *spellings) count(text string) {
	start, previous := -1, -1
	for i, size := 0, 0; i <= len(text); i += size {
		r := ' '
		if size = 1; i < len(text) {
			if r = rune(text[i]); r >= utf8.RuneSelf {
				r, size = utf8.DecodeRuneInString(text[i:])
			}
		}
		if within(r, 'a', 'z') || isWordRune(r) {
			if start < 0 {
				start = i
			}
			continue
		}
		if start >= 0 && r != Break && (start == 0 || text[start-1] != Break) {
			s.note(text[start:i])
			if previous >= 0 {
				s.note(text[previous:i])
			}
		}
		previous = -1
		if r == '-' {
			previous = start
		}
		start = -1
	}
}

// outline hashes a word's length and its last letters, whatever its initial's case.
func outline(word string) int {
	n := len(word)
	return (n*701 + int(word[n-1]|0x20)*53 + int(word[n*3/4]|0x20)) % (1 << 12)
}

func (s *spellings) note(word string) {
	if !s.outlines[outline(word)] {
		return
	}
	word = strings.ToLower(word)
	if n, wanted := s.counts[word]; wanted {
		s.counts[word] = n + 1
	}
}

func (s *spellings) mend(text string) string {
	var out strings.Builder
	out.Grow(len(text))
	done := 0
	for at := range breaks(text) {
		out.WriteString(text[done:at])
		left, right := halves(text, at)
		before, after := text[:at-len(left)], text[at+1+len(right):]
		out.WriteString(s.joint(left, right, strings.HasSuffix(before, "-") || strings.HasPrefix(after, "-")))
		done = at + 1
	}
	out.WriteString(text[done:])
	return strings.TrimSpace(out.String())
}

// joint returns what stands between the halves of a broken word. A chained word
// has another hyphen, as "state-of-the-art" does.
func (s *spellings) joint(left, right string, chained bool) string {
	last, _ := utf8.DecodeLastRuneInString(left)
	first, _ := utf8.DecodeRuneInString(right)
	head, tail := strings.ToLower(left), strings.ToLower(right)
	solid, hyphenated := s.counts[head+tail], s.counts[head+"-"+tail]
	switch {
	case solid > hyphenated:
		return ""
	case hyphenated > 0, !unicode.IsLetter(last), !unicode.IsLetter(first):
		return "-"
	case !chained && followsSuspendedHyphen(right):
		return "- "
	case unicode.IsUpper(first) != unicode.IsUpper(last) && utf8.RuneCountInString(right) > 1,
		utf8.RuneCountInString(left) == 1, takesHyphen(head, tail):
		return "-"
	case s.isCompound(head, tail, chained):
		return "-"
	}
	return ""
}

// isCompound reports whether two halves are words that the language hyphenates.
// English does so freely. Portuguese does with pronouns, and German and its kin
// write compounds as one word.
func (s *spellings) isCompound(head, tail string, chained bool) bool {
	lexicon := s.lexicon()
	knows := func(word string) bool {
		tokens := lexicon.Words(word)
		return len(tokens) == 1 && tokens[0].Usage != lang.Usage{Usual: lang.NoTag}
	}
	switch lexicon.Language.Code {
	case "en":
		// The lexicon has met "highlevel" too, in text that was mended badly.
		if strings.Contains(" high low real long large small two three so second first ", " "+head+" ") && len(tail) > 3 && !isEnglishAffix(head, tail) && knows(tail) {
			joined := lexicon.Words(head + tail)
			return len(joined) != 1 || joined[0].Frequency == 0 && !strings.HasPrefix(tail, "light")
		}
		return (chained || len(tail) > 3 && !isEnglishAffix(head, tail)) && !knows(head+tail) && knows(head) && knows(tail)
	case "pt":
		return (chained || tail == "se" || tail == "lhe" || tail == "lhes") && !knows(head+tail) && knows(head)
	}
	return false
}

func isEnglishAffix(head, tail string) bool {
	return len(head) < 3 && head != "so" || strings.Contains(" pre pro con com dis mis sub per par inter over under trans micro hyper hypo poly bio neuro para ", " "+head+" ") ||
		strings.Contains(" able less ness ment tion ship hood ally some ward wise ting ling ring king ", " "+tail+" ")
}

// followsSuspendedHyphen knows "pre- and post-war" and "Vor- und Nachteile".
func followsSuspendedHyphen(word string) bool {
	switch word {
	case "and", "und", "oder", "bzw", "sowie", "och", "eller":
		return true
	}
	return false
}

func takesHyphen(head, tail string) bool {
	switch head {
	case "self", "well", "non", "cross", "pós", "recém":
		return true
	}
	switch tail {
	case "based", "specific", "driven", "related", "oriented", "induced", "aware", "free", "dependent", "mediated", "scale":
		return len(head) > 2
	}
	return false
}

func breaks(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; ; at++ {
			next := strings.IndexByte(text[at:], Break)
			if at += next; next < 0 || !yield(at) {
				return
			}
		}
	}
}

func halves(text string, at int) (left, right string) {
	left, right = text[:at], text[at+1:]
	return left[len(strings.TrimRightFunc(left, isWordRune)):], right[:len(right)-len(strings.TrimLeftFunc(right, isWordRune))]
}

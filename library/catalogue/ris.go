package catalogue

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
)

// risLine splits a line that starts with a tag.
func risLine(line string) (tag, value string, ok bool) {
	line = strings.TrimPrefix(line, "\ufeff") // Files are often pasted together.
	if len(line) < 4 || line[0] < 'A' || line[0] > 'Z' || (line[1] < 'A' || line[1] > 'Z') && (line[1] < '0' || line[1] > '9') {
		return "", "", false
	}
	// Records pasted from a web page have other spaces and dashes.
	rest := strings.TrimLeft(line[2:], " \u00a0")
	if value, ok = strings.CutPrefix(rest, "-"); !ok {
		value, ok = strings.CutPrefix(rest, "–")
	}
	// With one space, a line of an abstract could pass for a tag. Only the surest are taken.
	spaces := utf8.RuneCountInString(line[2 : len(line)-len(rest)])
	ok = ok && (spaces > 1 || spaces == 1 && strings.Contains("TY ER TI T1 AU A1 AB N2 KW PY Y1 DO UR ID LA L1", line[:2]))
	return line[:2], strings.TrimSpace(value), ok
}

// eachRISValue passes each line with its tag, or with the tag that it continues.
func eachRISValue(text string, visit func(tag, value, line string)) {
	current := ""
	for line := range strings.SplitSeq(text, "\n") {
		tag, value, tagged := risLine(line)
		if tagged {
			current = tag
		} else {
			value = strings.TrimSpace(line)
		}
		visit(current, value, line)
	}
}

func readRIS(text string) Records {
	return func(yield func(*Record, error) bool) {
		var lines []string
		number, first := 0, 0
		finish := func() bool {
			record := describeRIS(strings.TrimRight(strings.Join(lines, "\n"), "\n"))
			_, _, tagged := risLine(lines[0])
			typed := tagged && strings.HasPrefix(lines[0], "TY")
			switch lines = nil; {
			case !typed:
				return yield(nil, fmt.Errorf("line %d: the record does not start with TY", first))
			case record.isEmpty():
				return yield(nil, fmt.Errorf("line %d: the record has no title and no abstract", first))
			}
			return yield(record, nil)
		}
		for line := range strings.SplitSeq(text, "\n") {
			number++
			tag, _, tagged := risLine(line)
			if tagged && (tag == "TY" || tag == "ER") && lines != nil && !finish() {
				return
			}
			if lines == nil {
				first = number
			}
			if tagged && tag != "ER" || !tagged && lines != nil {
				lines = append(lines, strings.TrimPrefix(line, "\ufeff"))
			}
		}
		if lines != nil {
			yield(nil, fmt.Errorf("line %d: the record is cut short, as it has no ER", first))
		}
	}
}

// describeRIS takes a record without its ER line.
func describeRIS(text string) *Record {
	r := &Record{Originals: []Original{{Format: RIS, Text: text}}}
	values := map[string][]string{}
	eachRISValue(text, func(tag, value, _ string) {
		switch tag {
		case "KW":
			r.Subjects = append(r.Subjects, subjectsOf(value)...)
		case "AU", "A1":
			r.addAuthor(value)
		case "DO", "UR", "L1", "L2", "L4":
			r.addLink(value)
		default:
			values[tag] = append(values[tag], value)
		}
	})
	field := func(tags ...string) (text string) {
		for _, tag := range tags {
			text = cmp.Or(text, strings.TrimSpace(strings.Join(values[tag], "\n")))
		}
		return text
	}
	r.ID, r.Origin = splitOrigin(oneLine(field("ID", "AN")))
	r.Title, r.Abstract = oneLine(field("TI", "T1", "BT", "CT")), field("AB", "N2")
	r.Year, r.Lang = cue.Year(field("PY", "Y1", "DA")), draft.LanguageCode(field("LA"))
	return r
}

type risEncoder struct{ bare }

func (risEncoder) Append(out []byte, item *Item) ([]byte, error) {
	var lines []string
	add := func(tag string, values ...string) {
		for _, value := range values {
			if value = oneLine(value); value != "" {
				lines = append(lines, tag+"  - "+value)
			}
		}
	}
	if original := item.original(RIS); original != nil {
		var subjects []Subject
		eachRISValue(original.Text, func(tag, value, line string) {
			if tag != "KW" {
				if _, _, tagged := risLine(line); tagged && !strings.HasPrefix(line[2:], "  -") {
					line = tag + "  - " + value
				}
				lines = append(lines, line)
			} else if !slices.ContainsFunc(subjectsOf(value), item.drops) {
				subjects = append(subjects, subjectsOf(value)...)
				add("KW", value)
			}
		})
		add("KW", names(item.lacking(subjects, false))...)
	} else {
		add("TY", "GEN")
		add("ID", item.id())
		add("TI", item.Title)
		add("AU", item.Authors...)
		add("PY", yearText(item.Year))
		add("AB", item.Abstract)
		add("LA", item.Lang)
		add("DO", item.DOI)
		add("UR", item.URL)
		add("KW", names(item.all(false))...)
	}
	return append(append(out, strings.Join(lines, "\r\n")...), "\r\nER  - \r\n\r\n"...), nil
}

func yearText(year int) string {
	if year == 0 {
		return ""
	}
	return strconv.Itoa(year)
}

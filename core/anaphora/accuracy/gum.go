package accuracy

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"catchword/core/lang"
)

// GUMScores are a resolver's results on GUM. An antecedent is right if its head
// is that of a mention of the anaphor's entity.
type GUMScores struct {
	// Pronouns are those of the third person that some noun phrase of the text names.
	Pronouns Score
	// Relatives are judged by the noun that their clause depends on.
	Relatives  Score
	Pleonastic Score
	// Nominals are the noun phrases and names whose entity was mentioned before.
	Nominals Score
}

// GUM scores a resolver on every third document, which is for development, or on the rest.
func GUM(path string, development bool, resolver Resolver) (scores GUMScores, err error) {
	documents, err := readGUM(path, development)
	v := lang.Bundled().NewVocabulary("en")
	for _, d := range documents {
		r := resolve(v, string(d.text), resolver)
		d.scorePronouns(&scores, &r)
		d.scoreNominals(&scores.Nominals, &r)
	}
	return scores, err
}

func readGUM(path string, development bool) (documents []*gumDocument, err error) {
	corpus, err := readGzip(path)
	for i, conllu := range strings.Split(corpus, "# newdoc id")[1:] {
		if i%3 == 0 == development {
			documents = append(documents, parseGUM(conllu))
		}
	}
	return documents, err
}

type gumDocument struct {
	text  []byte
	words []gumWord
}

type gumWord struct {
	span
	form, tag, relation string
	relative            bool
	// head is an index among the document's words, or -1.
	head int
	// entities are those of the mentions that it is the head of.
	entities []string
}

var (
	thirdPerson = strings.Fields("he him his himself she her hers herself it its itself they them their theirs themselves")
	// A bracket opens a mention, closes one, or does both.
	bracket = regexp.MustCompile(`\((\d+)[^()]*(\))?|(\d+)\)`)
)

func parseGUM(conllu string) *gumDocument {
	const id, form, tag, features, head, relation, misc = 0, 1, 3, 5, 6, 7, 9
	d, open := new(gumDocument), make(map[string][]int)
	var mentions []gumMention
	joined := 0 // words left in a contraction, such as "world's"
	spaceAfter := true
	for line := range strings.Lines(conllu) {
		row := strings.Split(strings.TrimSpace(line), "\t")
		if strings.HasPrefix(line, "# newpar") {
			d.text = append(d.text, '\n')
		}
		if len(row) <= misc || strings.Contains(row[id], ".") {
			continue
		}
		if joined == 0 {
			spaceAfter = !strings.Contains(row[misc], "SpaceAfter=No")
		}
		if first, last, isRange := strings.Cut(row[id], "-"); isRange {
			joined = number(last) - number(first) + 1
			continue
		}
		word := gumWord{span{len(d.text), len(d.text) + len(row[form])}, strings.ToLower(row[form]), row[tag], row[relation], strings.Contains(row[features], "PronType=Rel"), -1, nil}
		if number(row[head]) > 0 {
			word.head = len(d.words) - number(row[id]) + number(row[head])
		}
		mentions = appendMentions(mentions, open, row[misc], len(d.words))
		d.words, d.text = append(d.words, word), append(d.text, row[form]...)
		if joined = max(joined-1, 0); joined == 0 && spaceAfter {
			d.text = append(d.text, ' ')
		}
	}
	for _, m := range mentions {
		if at := slices.IndexFunc(d.words[m.first:m.last+1], func(w gumWord) bool { return w.tag != "PUNCT" && (w.head < m.first || w.head > m.last) }); at >= 0 {
			d.words[m.first+at].entities = append(d.words[m.first+at].entities, m.entity)
		}
	}
	return d
}

func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

type gumMention struct {
	entity      string
	first, last int
}

// appendMentions adds those that end at a word, and keeps the starts of the rest open.
func appendMentions(mentions []gumMention, open map[string][]int, misc string, word int) []gumMention {
	_, brackets, _ := strings.Cut(misc, "Entity=")
	brackets, _, _ = strings.Cut(brackets, "|")
	for _, match := range bracket.FindAllStringSubmatch(brackets, -1) {
		opens, alsoCloses, closes := match[1], match[2] != "", match[3]
		switch starts := open[closes]; {
		case alsoCloses:
			mentions = append(mentions, gumMention{opens, word, word})
		case opens != "":
			open[opens] = append(open[opens], word)
		case len(starts) > 0:
			mentions, open[closes] = append(mentions, gumMention{closes, starts[len(starts)-1], word}), starts[:len(starts)-1]
		}
	}
	return mentions
}

// headsAt returns the words at a place, each part of a name replaced by the name's head.
func (d *gumDocument) headsAt(place span) (heads []int) {
	first, _ := slices.BinarySearchFunc(d.words, place.start+1, func(w gumWord, at int) int { return w.end - at })
	for i := first; i < len(d.words) && d.words[i].overlaps(place); i++ {
		head := i
		for d.words[head].relation == "flat" {
			head = d.words[head].head
		}
		heads = append(heads, head)
	}
	return heads
}

func (w *gumWord) isNoun() bool { return w.tag == "NOUN" || w.tag == "PROPN" }

func (w *gumWord) corefers(other *gumWord) bool {
	return w != other && slices.ContainsFunc(w.entities, func(entity string) bool { return slices.Contains(other.entities, entity) })
}

func (d *gumDocument) corefersAt(w *gumWord, place span) bool {
	return slices.ContainsFunc(d.headsAt(place), func(i int) bool { return w.corefers(&d.words[i]) })
}

// isNamedIn reports whether a noun among the words stands for the same thing as this one.
func (w *gumWord) isNamedIn(words []gumWord) bool {
	for i := range words {
		if words[i].isNoun() && w.corefers(&words[i]) {
			return true
		}
	}
	return false
}

// modified returns the noun that a relative pronoun's clause depends on, or -1.
func (d *gumDocument) modified(w *gumWord) int {
	for w.head >= 0 && w.relation != "acl:relcl" {
		w = &d.words[w.head]
	}
	if w.head < 0 || !d.words[w.head].isNoun() {
		return -1
	}
	return w.head
}

func (d *gumDocument) scorePronouns(scores *GUMScores, r *resolved) {
	for i := range d.words {
		w := &d.words[i]
		if w.form == "it" {
			found := slices.ContainsFunc(r.Pleonastic, func(token int) bool { return r.token(token).overlaps(w.span) })
			scores.Pleonastic.add(found, w.relation == "expl", true)
		}
		if w.tag != "PRON" {
			continue
		}
		link := r.linkAt(w.span)
		var antecedent span
		if link != nil {
			antecedent = r.token(link.Antecedent.Head)
		}
		if noun := d.modified(w); w.relative && noun >= 0 {
			scores.Relatives.add(link != nil, true, slices.Contains(d.headsAt(antecedent), noun) || d.corefersAt(&d.words[noun], antecedent))
		} else if slices.Contains(thirdPerson, w.form) && w.relation != "expl" && w.isNamedIn(d.words) {
			scores.Pronouns.add(link != nil, true, d.corefersAt(w, antecedent))
		}
	}
}

func (d *gumDocument) scoreNominals(score *Score, r *resolved) {
	for i := range d.words {
		if w := &d.words[i]; w.isNoun() && w.isNamedIn(d.words[:i]) {
			score.Wanted++
		}
	}
	for _, link := range r.Links {
		if link.Kind.Pronominal() {
			continue
		}
		score.Given++
		if slices.ContainsFunc(d.headsAt(r.token(link.Anaphor.Head)), func(i int) bool { return d.corefersAt(&d.words[i], r.token(link.Antecedent.Head)) }) {
			score.Right++
		}
	}
}

package feature

import (
	"slices"

	"catchword/core/boost"
	"catchword/core/lang"
	"catchword/core/phrase"
)

// Describer computes the features of one document at a time.
type Describer struct {
	statistics *Statistics
	blind      bool
	known      map[string]*knownWords // by language

	a        *phrase.Analysis
	style    Style
	words    *knownWords
	document boost.Row // the features that all candidates share
	tokens   []tokenFacts
	rows     []boost.Row
}

// NewDescriber returns a describer that looks phrases up in the statistics.
func NewDescriber(statistics *Statistics) *Describer {
	return &Describer{statistics: statistics, known: make(map[string]*knownWords)}
}

// NewBlindDescriber returns a describer that treats every language as one that
// the statistics do not cover, so that a model in training meets that case.
func NewBlindDescriber(statistics *Statistics) *Describer {
	d := NewDescriber(statistics)
	d.blind = true
	return d
}

// Describe returns a row for each candidate, with its first CountAlone features
// set. The rows are valid until the next call.
func (d *Describer) Describe(a *phrase.Analysis, style Style) []boost.Row {
	d.a, d.style, d.words = a, style, d.knownWordsFor(a.Vocabulary)
	d.describeTokens()
	d.describeDocument()
	d.rows = slices.Grow(d.rows[:0], len(a.Candidates))[:len(a.Candidates)]
	for i := range a.Candidates {
		c, row := &a.Candidates[i], &d.rows[i]
		*row = d.document
		d.describeWords(row, c)
		d.describeContexts(row, c)
		d.describePositions(row, c)
		d.describeRecord(row, c)
	}
	rank(d.rows, Frequency, FrequencyRank)
	rank(d.rows, TFIDF, TFIDFRank)
	rank(d.rows, MeanWordTFIDF, WordTFIDFRank)
	rank(d.rows, Keyphraseness, KeyphrasenessRank)
	rank(d.rows, Promise, PromiseRank)
	return d.rows
}

func (d *Describer) describeDocument() {
	a, language := d.a, d.a.Vocabulary.Language
	capitals, names := 0, 0
	for i := range a.Tokens {
		if token := &a.Tokens[i]; token.Is(lang.AnyCapital) && !token.Is(lang.AllCapitals) {
			capitals++
			names += int(flag(token.Tag == lang.ProperNoun && !token.At(lang.CaseForced)))
		}
	}
	d.document = boost.Row{
		IndexStyle:     flag(d.style == Index),
		TagsStyle:      flag(d.style == Tags),
		DocumentLength: level(len(a.Tokens)),
		TitleLength:    level(a.TitleTokens),
		HeadFirst:      flag(language.HeadFirst),
		Declines:       flag(language.Declines),
		Uncased:        flag(100*capitals < len(a.Tokens)),
		HasTagger:      flag(a.Vocabulary.Tagged()),
		HasStatistics:  d.words.documents,
		NameDensity:    share(4*names, len(a.Tokens)),
	}
}

// describeRecord sets what the statistics say of the whole phrase.
func (d *Describer) describeRecord(row *boost.Row, c *phrase.Candidate) {
	record := d.statistics.get(d.words.scope, ofPhrase, c.Key)
	if d.PrefersAcronym(c) {
		record = d.statistics.get(d.words.scope, ofPhrase, c.AcronymKey)
	}
	row[DocumentsSeen], row[TimesAssigned], row[Keyphraseness] = record.seen, record.assigned, record.rate
	idf := d.words.idf(record.seen)
	if d.words.documents == 0 {
		idf = row[MostWordIDF]
	}
	row[TFIDF] = level(len(c.Occurrences) * int(idf))
	row[Promise] = capped((2*int(row[Frequency]) + int(record.rate) + int(row[MeanWordKeyphraseness])) / 2)
	row[PatternRate] = d.statistics.get(patternScope(d.a), ofPattern, patternOf(d.a, c.Model)).rate
}

// PrefersAcronym reports whether people choose the candidate's acronym more
// often than its long form, as they do DNA, and as they do for any tag. It
// concerns the last document described.
func (d *Describer) PrefersAcronym(c *phrase.Candidate) bool {
	if c.AcronymKey == 0 {
		return false
	}
	if d.style == Tags {
		return true
	}
	short, long := d.statistics.get(d.words.scope, ofPhrase, c.AcronymKey), d.statistics.get(d.words.scope, ofPhrase, c.Key)
	// An English acronym that is common beside a rare long form probably means something else.
	sameThing := long.seen > 0 && short.seen < long.seen+14 || d.a.Vocabulary.Language.Declines
	return sameThing && short.assigned > long.assigned+4
}

// rank sets each row's rank by a feature: the number of rows with a higher value.
func rank(rows []boost.Row, by, into Feature) {
	var higher [boost.MaxValue + 1]int
	for i := range rows {
		higher[rows[i][by]&boost.MaxValue]++
	}
	var levels [boost.MaxValue + 1]uint8
	total := 0
	for value, count := range slices.Backward(higher[:]) {
		if count > 0 {
			levels[value], total = level(total+count/2), total+count
		}
	}
	for i := range rows {
		rows[i][into] = levels[rows[i][by]&boost.MaxValue]
	}
}

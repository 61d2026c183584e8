package feature

import (
	"slices"

	"catchword/core/boost"
	"catchword/core/lang"
	"catchword/core/phrase"
)

// knownWords keeps what the statistics say of the stems of one vocabulary.
type knownWords struct {
	vocabulary *lang.Vocabulary
	scope      scope
	documents  uint8
	// atBreak is the rate of a phrase that opens a sentence, and of one that ends the text of one.
	atBreak stemFacts
	stems   []stemFacts // by StemID
}

type stemFacts struct {
	looked                          bool
	idf, rate                       uint8
	opening, closing, before, after uint8
}

func (d *Describer) knownWordsFor(vocabulary *lang.Vocabulary) *knownWords {
	code := vocabulary.Language.Code
	known := d.known[code]
	if known == nil || known.vocabulary != vocabulary {
		known = &knownWords{vocabulary: vocabulary}
		if !d.blind {
			known.scope = scopeOf(code)
		}
		known.documents = d.statistics.get(known.scope, ofDocuments, 0).seen
		known.atBreak = known.lookUp(d.statistics, 0)
		d.known[code] = known
	}
	known.stems = append(known.stems, make([]stemFacts, vocabulary.Stems()-len(known.stems))...)
	return known
}

// idf is the logarithm of the number of documents over the number that a thing was seen in.
func (k *knownWords) idf(seen uint8) uint8 { return k.documents - min(seen, k.documents) }

func (k *knownWords) lookUp(statistics *Statistics, stem uint64) stemFacts {
	word := statistics.get(k.scope, ofWord, stem)
	return stemFacts{
		looked: true, idf: k.idf(word.seen), rate: word.rate,
		opening: statistics.get(k.scope, ofOpeningWord, stem).rate, closing: statistics.get(k.scope, ofClosingWord, stem).rate,
		before: statistics.get(k.scope, ofWordBefore, stem).rate, after: statistics.get(k.scope, ofWordAfter, stem).rate,
	}
}

// tokenFacts is what every phrase with the token needs to know of it.
type tokenFacts struct {
	stemFacts
	count                        int32
	frequency, tfidf, first      uint8
	compounds                    uint8
	cognateRate, cognateIDF      uint8
	inTitle, continues, nameGoes bool
}

func (d *Describer) describeTokens() {
	a := d.a
	d.tokens = slices.Grow(d.tokens[:0], len(a.Tokens))[:len(a.Tokens)]
	for i := range a.Tokens {
		token, facts := &a.Tokens[i], &d.tokens[i]
		if use := a.Use(token.Word); int(use.First) < i {
			*facts = d.tokens[use.First]
		} else {
			*facts = d.describeStem(token.Word, use)
		}
		facts.continues = a.Continues(i)
		facts.nameGoes = facts.continues && a.NameContinues(i)
	}
}

func (d *Describer) describeStem(word *lang.Word, use *phrase.StemUse) tokenFacts {
	stem := &d.words.stems[word.StemID]
	if !stem.looked {
		*stem = d.words.lookUp(d.statistics, word.Fingerprint.Hash)
	}
	facts := tokenFacts{
		stemFacts: *stem, count: use.Count, frequency: level(use.Count), first: level(use.First),
		compounds: share(use.Compounds, use.Count), inTitle: int(use.First) < d.a.TitleTokens,
	}
	if !word.Is(lang.Stop|lang.Sign) && (d.blind || d.words.vocabulary.Language.Code != cognateSources[0]) {
		facts.cognateRate, facts.cognateIDF = d.cognate(word)
	}
	if d.words.documents == 0 {
		// Everyday text and the cognates are all there is to tell a rare word from a common one.
		facts.idf = (capped(110-int(word.Frequency)) + facts.cognateIDF) / 2
	}
	facts.tfidf = level(int(use.Count) * int(facts.idf))
	return facts
}

// cognate returns the rate and the IDF of the word's likeness in another language.
func (d *Describer) cognate(word *lang.Word) (rate, idf uint8) {
	hash := cognateOf(word)
	var best statistic
	idf = boost.MaxValue
	for _, source := range cognateSources {
		if source == d.words.vocabulary.Language.Code {
			continue
		}
		in := scopeOf(source)
		found, documents := d.statistics.get(in, ofCognate, hash), d.statistics.get(in, ofDocuments, 0).seen
		if sourceIDF := documents - min(found.seen, documents); sourceIDF < idf {
			best, idf = found, sourceIDF
		}
	}
	return best.rate, idf
}

// describeWords sets the features that follow from the phrase's words.
func (d *Describer) describeWords(row *boost.Row, c *phrase.Candidate) {
	a, o := d.a, c.Model
	var frequency, first, compounds, idf, tfidf, rate, everyday, cognateRate, letters extremes
	var shape lang.Shape
	var total, rarest, inTitle, acronyms, mixed, names int32
	for i := o.Start; i < o.End; i++ {
		token, facts := &a.Tokens[i], &d.tokens[i]
		if !a.Roles[i].Is(phrase.Inside) {
			row[Conjoined] |= flag(token.Tag == lang.Conjunction)
			continue
		}
		frequency.add(facts.frequency)
		first.add(facts.first)
		compounds.add(facts.compounds)
		idf.add(facts.idf)
		tfidf.add(facts.tfidf)
		rate.add(facts.rate)
		everyday.add(token.Frequency)
		cognateRate.add(facts.cognateRate)
		letters.add(min(token.Letters, boost.MaxValue))
		row[MostCognateIDF], row[WorstTag] = max(row[MostCognateIDF], facts.cognateIDF), max(row[WorstTag], uint8(token.Tag))
		if total += facts.count; rarest == 0 || facts.count < rarest {
			rarest = facts.count
		}
		shape |= token.Shape
		inTitle += int32(flag(facts.inTitle))
		acronyms += int32(flag(token.Is(lang.AllCapitals) && !token.At(lang.Shouted)))
		mixed += int32(flag(token.Is(lang.MixedCase)))
		names += int32(flag(token.Case >= lang.NameCase))
	}
	words, count := int32(frequency.count), int32(len(c.Occurrences))
	opening, closing := &d.tokens[o.Start], &d.tokens[o.End-1]

	row[Tokens], row[Words], row[Letters] = capped(o.Len()), uint8(words), capped(int(letters.sum))
	row[ShortestWord], row[LastWordLetters] = letters.least(), capped(int(a.Tokens[o.End-1].Letters))
	row[Hyphenated], row[WithDigit] = flag(shape&lang.HasHyphen != 0), flag(shape&lang.HasDigit != 0)
	row[AcronymWords], row[MixedCaseWords], row[UsuallyName] = share(acronyms, words), uint8(mixed), share(names, words)
	row[HasAcronym] = flag(c.AcronymKey != 0)

	row[Dice], row[ShareOfRarestWord] = share(count*words, total), share(count, rarest)
	row[LeastWordFrequency], row[MostWordFrequency] = frequency.least(), frequency.most
	row[FirstWordFrequency], row[LastWordFrequency] = opening.frequency, closing.frequency
	row[WordsInTitle], row[CompoundShare] = share(inTitle, words), compounds.mean()
	row[EarliestWord], row[LatestWord] = first.least(), first.most

	row[LeastWordIDF], row[MostWordIDF], row[MeanWordIDF] = idf.least(), idf.most, idf.mean()
	row[LeastWordTFIDF], row[MostWordTFIDF], row[MeanWordTFIDF] = tfidf.least(), tfidf.most, tfidf.mean()
	row[LeastWordKeyphraseness], row[MostWordKeyphraseness], row[MeanWordKeyphraseness] = rate.least(), rate.most, rate.mean()
	row[OpeningWordRate], row[ClosingWordRate] = opening.opening, closing.closing
	row[LeastEverydayFrequency], row[MostEverydayFrequency] = everyday.least(), everyday.most
	row[LeastCognateRate], row[MostCognateRate] = cognateRate.least(), cognateRate.most
}

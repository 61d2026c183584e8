// Package feature describes candidate phrases in numbers. No feature carries a
// word, so a model trained in some languages also serves the others.
package feature

import (
	"catchword/core/boost"
	"catchword/core/packed"
)

//go:generate go run golang.org/x/tools/cmd/stringer@v0.54.0 -type Feature -output feature_string.go

// Feature is a place in a boost.Row. Counts and positions are on the scale of
// packed.Level, and shares run from 0 to boost.MaxValue.
type Feature uint8

// The features.
const (
	// The request and the document.
	IndexStyle Feature = iota
	TagsStyle
	DocumentLength
	TitleLength
	HeadFirst
	Declines
	Uncased
	HasTagger
	HasStatistics
	NameDensity

	// The phrase's shape.
	Tokens
	Words
	Letters
	ShortestWord
	LastWordLetters
	Conjoined
	Hyphenated
	WithDigit
	AcronymWords
	MixedCaseWords
	HasAcronym
	CapitalisedShare
	UsuallyName

	// Its parts of speech and its neighbours'.
	FirstTag
	LastTag
	WorstTag
	TagBefore
	TagAfter
	NominalShare
	ProperShare
	OpensShare
	ClosesShare
	WholeShare
	WholeCount
	CutsNameShare
	QuotedShare
	ListedShare
	SubjectShare

	// How often and where it occurs.
	Frequency
	RelativeFrequency
	InTitle
	TitleShare
	InFirst250
	InFirst1000
	InEnding
	InHeadings
	FirstPosition
	FirstShare
	SecondPosition
	LastShare
	Spread
	Parts
	// Maximality is the share of occurrences outside its most frequent longer
	// phrase: the DPM of Haddoud and Abdeddaïm (2014).
	Maximality
	MaximalCount
	Dice

	// Its words in the document.
	LeastWordFrequency
	MostWordFrequency
	FirstWordFrequency
	LastWordFrequency
	ShareOfRarestWord
	WordsInTitle
	EarliestWord
	LatestWord
	CompoundShare

	// The phrase and its words in other documents.
	DocumentsSeen
	TimesAssigned
	Keyphraseness
	TFIDF
	LeastWordIDF
	MostWordIDF
	MeanWordIDF
	LeastWordTFIDF
	MostWordTFIDF
	MeanWordTFIDF
	LeastWordKeyphraseness
	MostWordKeyphraseness
	MeanWordKeyphraseness
	OpeningWordRate
	ClosingWordRate
	WordBeforeRate
	WordAfterRate
	PatternRate
	LeastEverydayFrequency
	MostEverydayFrequency
	LeastCognateRate
	MostCognateRate
	MostCognateIDF
	Promise

	// Ranks within the document.
	FrequencyRank
	TFIDFRank
	WordTFIDFRank
	KeyphrasenessRank
	PromiseRank

	// The rest compare a shortlisted candidate with its rivals, by their first scores.
	FirstScore
	FirstRank
	BehindBest
	OverNarrower
	OverBroader
	OverSharing
	Support
	CoveredByBetter
	ExpectedKeyphrases

	// Count is the number of features, and CountAlone that of those which need no first score.
	Count      = int(ExpectedKeyphrases) + 1
	CountAlone = int(FirstScore)
)

func level[N int | int32 | float32](amount N) uint8 { return packed.Level(float32(amount)) }

func share[N int | int32](part, whole N) uint8 {
	return uint8(uint32(min(part, whole)) * boost.MaxValue / uint32(max(whole, 1)))
}

func flag(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

func capped(count int) uint8 { return uint8(max(0, min(count, boost.MaxValue))) }

// extremes follows the least, the most and the mean of a few values.
type extremes struct {
	leastInverted, most uint8
	sum, count          uint16
}

func (e *extremes) add(value uint8) {
	e.leastInverted, e.most = max(e.leastInverted, ^value), max(e.most, value)
	e.sum += uint16(value)
	e.count++
}

func (e *extremes) least() uint8 { return ^e.leastInverted & boost.MaxValue }
func (e *extremes) mean() uint8  { return uint8(e.sum / max(e.count, 1)) }

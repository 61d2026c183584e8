package adapt

//go:generate go run golang.org/x/tools/cmd/stringer@v0.54.0 -type signal -output signal_string.go

// signal is one thing that is known of a contender. Each is scaled to vary by about 1.
// A stored model finds its weights by these names.
type signal int

const (
	// What the method made of it.
	offered signal = iota
	offerOdds
	offerRank
	bestNarrowerOffer
	bestBroaderOffer
	bestSharingOffer
	isName

	// Its place in the text.
	mentioned
	mentionCount
	wholeMention
	kindredMention
	stemsFound
	allStemsFound
	leastStemCount
	stemsInTitle
	earliness
	oneWord
	manyWords

	// What the user made of it, and of its words, in other documents.
	isTag
	timesGiven
	givenOdds
	timesSeen
	takenWhenSeen
	givenWhenUnseen
	timesRejected
	leastWordTaken
	mostWordTaken
	leastWordSeen
	lengthShare

	// What similar documents were given.
	wordVotes
	meaningVotes
	regression
	nearestByWords
	nearestByMeaning
	association
	labelFit
	labelFitGain

	// The library and the document as a whole.
	librarySize
	tagsPerDocument
	presentShare
	reusedShare
	reviewedShare
	familiarWords
	familiarMeaning
	textLength

	signalCount
)

type signals [signalCount]float32

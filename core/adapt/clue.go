package adapt

//go:generate go run golang.org/x/tools/cmd/stringer@v0.54.0 -type clue -output clue_string.go

// clue is one thing that is known of a concept for a document. Each is scaled to vary by about 1.
type clue int

const (
	// Its labels in the text.
	labelFound clue = iota
	wholeCount
	looseCount
	headCount
	modifierCount
	inflectedCount
	freeCount
	standaloneCount
	onlyReordered
	rivalCount
	sentenceCount
	strewn
	countShare
	labelInTitle
	labelEarliness
	labelSpread
	byPreferred
	unconfirmed
	foreignLabel
	lowered
	phraseScore
	phraseOdds
	widerPhraseScore
	gramShare
	gramsInTitle
	leastGramCount

	// The concept in its vocabulary.
	labelWords
	labelPieces
	kindredLabels
	narrowerCount
	relatedCount
	broaderFound
	narrowerFound
	relatedFound

	// Its meaning.
	hasVector
	wholeFit
	wholeLead
	wholeRank
	titleLead
	titleRank
	bestPartFit
	bestPartLead
	partVotes
	meanPartFit
	generality
	foundFit
	betterTwin

	// What the user made of it in other documents.
	conceptGiven
	conceptOdds
	conceptMet
	takenWhenMet
	givenWhenUnmet
	conceptRejected
	kinGiven

	// What similar documents were given.
	votesByWords
	votesByMeaning
	regressed
	nearestWords
	nearestMeaning
	meanWords
	meanMeaning
	bestWordChance
	sumWordChance
	companion
	expectedFit
	libraryFit

	// The document and the library as a whole.
	documentLength
	vocabularySize
	foundCount
	indexedCount
	conceptsPerDocument
	foundShare
	repeatedShare
	likestWords
	likestMeaning

	clueCount
)

type clues [clueCount]float32

// blind takes away what comes from vectors of concepts, which a new vocabulary does not have yet.
func (c *clues) blind() {
	clear(c[hasVector : betterTwin+1])
	c[expectedFit], c[libraryFit] = 0, 0
}

package method

// unsupervised lists the published methods that need no keyphrases to learn from.
var unsupervised = []registration{
	firstPhrases, tfIDF, kpMiner, yake, rake,
	textRank, singleRank, positionRank, topicRank, multipartiteRank, expandRank, citeTextRank, topicalPageRank, wang2015, key2Vec, kCore,
	embedRank, rva, localVectors,
}

// The families, as Papagiannopoulou, Campos and Tsoumakas 2020 draw them.
const (
	statistical    = "statistical"
	graphBased     = "graph"
	embeddingBased = "embedding"
)

// reported is the check of a method that has no published figure to meet.
var reported = []Check{{Corpus: "inspec", Measure: "F1@10"}}

func pke(corpus string, want float64) Check {
	return Check{Corpus: corpus, Measure: "F1@10", Want: want, Source: "pke"}
}

func published(corpus string, want float64) Check {
	return Check{Corpus: corpus, Measure: "F1@10", Want: want, Source: "paper"}
}

// plainRanker opens a ranker that needs nothing but its own memory.
func plainRanker[R any, P interface {
	*R
	Ranker
}](setup) (Ranker, error) {
	return P(new(R)), nil
}

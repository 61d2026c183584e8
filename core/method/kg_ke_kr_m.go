package method

import (
	"math"

	"catchword/core/generate"
	"catchword/core/phrase"
	"catchword/core/precedent"
)

// kgKEKRM is keyphrase generation with extraction, retrieval and merging. A second encoder reads the
// keyphrases of similar documents, an extractor scales the attention that each word gets, and the
// phrases of all three are merged.
//
// The paper takes the few documents with the highest Jaccard similarity. Ours is the cosine of
// TF-IDF vectors, since no text is bundled, and a hundred documents vote.
var kgKEKRM = generator{
	Name: "kg-ke-kr-m", Citation: "Chen, Chan, Li, Bing and King 2019",
	Summary: "Merges phrases that a network writes, phrases that it marks in the text, and those of similar papers.",
	Checks:  []Check{onACM("F1@5", "copyrnn"), onACM("absent-R@10", "")},
	Guided:  true,
	epochs:  3, rate: 2e-3,
}

// mostRetrieved is how many keyphrases of similar documents are taken.
const mostRetrieved = 20

func retrieve(finder *precedent.Finder, a *phrase.Analysis) []precedent.Vote {
	votes := finder.Poll(a, precedents).Votes
	return votes[:min(len(votes), mostRetrieved)]
}

func hintsOf(votes []precedent.Vote) (hints []string) {
	for _, vote := range votes {
		hints = append(hints, vote.Phrase)
	}
	return hints
}

// These were chosen on dev data. With 1 for each, the sum is the paper's.
const retrievedShare, extractedShare, scorerPower = 0.5, 0.3, 0.25

// merge joins the three lists. The retrieved and the extracted phrases' scores are scaled to
// the mean of the generated ones', each phrase's are added up, and the scorer weighs the sum.
func merge(writer *generate.Writer, generated []generate.Phrase, votes []precedent.Vote) []generate.Phrase {
	var retrieved []generate.Phrase
	for _, vote := range votes {
		retrieved = append(retrieved, writer.Phrase(vote.Phrase, vote.Weight))
	}
	var all generate.Tally
	all.Add(generated, 1)
	all.Add(retrieved, retrievedShare*meanScore(generated)/meanScore(retrieved))
	extracted := writer.Extract()
	all.Add(extracted, extractedShare*meanScore(generated)/meanScore(extracted))
	merged := all.Best()
	for i, chance := range writer.Judge(merged) {
		merged[i].Score *= float32(math.Pow(float64(chance), scorerPower))
	}
	return merged
}

// meanScore is that of the best few phrases, so that it does not depend on the width of a search.
func meanScore(phrases []generate.Phrase) (mean float32) {
	best := phrases[:min(len(phrases), mostRetrieved)]
	for _, p := range best {
		mean += p.Score / float32(len(best))
	}
	return mean
}

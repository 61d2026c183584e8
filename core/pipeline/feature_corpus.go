package pipeline

import (
	"catchword/core/phrase"
)

// corpusFeatures set a phrase against the documents that the bundled statistics
// were counted on.
var corpusFeatures = []Feature{
	{"idf", "log₂ of the corpus's documents over those that hold it.", Corpus, each(idf)},
	{"corpus-frequency", "The share of the corpus's documents that hold it.", Corpus, each(func(s *sheet, c *item) float32 {
		return exp2(-idf(s, c))
	})},
	{"tfidf", "tf × idf.", Corpus, each(tfidf)},
	{"log-tfidf", "log₂ of the frequency, plus 1, times the idf.", Corpus, each(func(s *sheet, c *item) float32 {
		return (1 + log2(c.frequency())) * idf(s, c)
	})},
	{"tfidf-over-word", "Its tfidf over that of its most important word.", Corpus, each(func(s *sheet, c *item) float32 {
		var most float32
		for _, token := range c.words {
			most = max(most, s.share(s.Use(token.Word).Count)*s.idf.Word(token.Word))
		}
		return tfidf(s, c) / most
	})},
	{"tfidf-with-parts", "Its tfidf, counting the occurrences of its shorter parts too.", Corpus, each(func(s *sheet, c *item) float32 {
		return tfidf(s, c) + partsTFIDF(s, c)
	})},
	{"tfidf-of-parts", "The same, counting only those of its parts.", Corpus, each(partsTFIDF)},
	{"tfidf-by-type", "type-frequency × idf.", Corpus, product(typeFrequency, each(idf))},
	{"high-tfidf", "1 if its tfidf is at least 0.1.", Corpus, each(func(s *sheet, c *item) float32 { return flag(tfidf(s, c) >= 0.1) })},
	{"dpm-tfidf", "dpm × tfidf.", Corpus, product(column(dpm), each(tfidf))},
	{"divergence", "Its term of the Kullback-Leibler divergence of the document from the corpus.", Corpus, each(func(s *sheet, c *item) float32 {
		// The corpus counts documents, mostly abstracts, so a phrase's chance there is taken as one occurrence in each.
		const tokensInADocument = 256
		return tf(s, c) * (log2(tf(s, c)*tokensInADocument) + idf(s, c))
	})},
}

func idf(s *sheet, c *item) float32   { return s.idf.Phrase(s.Analysis, c.Candidate) }
func tfidf(s *sheet, c *item) float32 { return tf(s, c) * idf(s, c) }

func partsTFIDF(s *sheet, c *item) float32 {
	occurrences := 0
	for run := range runs(s.Words(c.Model)) {
		if part := s.Find(phrase.Key(run)); part != nil && part.Key != c.Key {
			occurrences += len(part.Occurrences)
		}
	}
	return s.share(int32(occurrences)) * idf(s, c)
}

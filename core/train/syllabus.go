package train

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// The shares of lessons without a tagger, and without that or statistics.
const untaggedShare, blindShare = 0.02, 0.15

// syllabus lists the lessons of a round in order. Small corpora are read several
// times and large ones in part, so that no field drowns the rest. A later round
// takes the part that is still unread.
func (b *builder) syllabus(round int) ([]lesson, error) {
	stories, err := b.stories()
	if err != nil {
		return nil, err
	}
	var lessons []lesson
	documents, seen := slices.Concat(b.train, stories), make(map[*document]bool)
	for number := range round + 1 {
		random := rand.New(rand.NewPCG(deepSeed, uint64(number)))
		lessons = lessons[:0]
		for i := range documents {
			d := &documents[i]
			for range b.scaled(d.corpus.readings.of(number, seen[d]), random) {
				lessons, seen[d] = append(lessons, lesson{d, drawHandicap(random), worth(d.record)}), true
			}
		}
		random.Shuffle(len(lessons), func(i, j int) { lessons[i], lessons[j] = lessons[j], lessons[i] })
	}
	return lessons, nil
}

// of returns the readings in a round of a document that earlier ones did or did not read.
func (r readings) of(round int, seen bool) float64 {
	unread := 1.0
	for _, earlier := range r[:round] {
		unread -= earlier
	}
	switch {
	case r[round] > unread+1e-9:
		return r[round]
	case seen:
		return 0
	}
	return r[round] / unread
}

func drawHandicap(random *rand.Rand) handicap {
	switch draw := random.Float64(); {
	case draw < untaggedShare:
		return noTagger
	case draw < blindShare:
		return noStatistics
	}
	return noHandicap
}

// stories returns the documents of the news corpus.
func (b *builder) stories() ([]document, error) {
	if slices.Contains(b.Without, news.lang) {
		return nil, nil
	}
	records, err := news.records(b.Data, "train")
	for _, record := range records {
		record.Keyphrases = slices.DeleteFunc(record.Keyphrases, func(phrase string) bool { return !strings.Contains(phrase, " ") })
	}
	return news.documents(records), err
}

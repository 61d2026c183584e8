package app

import (
	"context"
	"errors"
	"maps"
	"slices"

	"catchword/library"
)

// Insights say what some documents are about.
type Insights struct {
	Documents int
	// Undated of them have no year.
	Undated int
	// Topics are the commonest first.
	Topics []Topic
	// Years are those that have documents, in order.
	Years []YearCount
}

// YearCount is the number of documents of a year.
type YearCount struct{ Year, Documents int }

// Topic is a phrase that sums up documents. How widespread it is in a year is
// the share of that year's documents that have it (Basaldella 2017, section 1.4).
type Topic struct {
	Facet
	// Counts and Shares have a value for each of the Years.
	Counts []int
	Shares []float64
}

// Insights finds the top topics of a view. A document's topics are the user's
// tags and, until it is reviewed, its best suggestions. Variants are one topic.
func (d *Desk) Insights(ctx context.Context, view View, top int) (Insights, error) {
	shelf := d.Shelf()
	l, err := shelf.lens()
	if err != nil {
		return Insights{}, err
	}
	entries, _, err := shelf.find(ctx, view, l, 0)
	if err != nil {
		return Insights{}, err
	}
	defer collector.working()()
	topics, err := shelf.topicsOf(ctx, entries, l)
	if err != nil {
		return Insights{}, err
	}
	counts, years := map[string]int{}, map[int]int{}
	for i, e := range entries {
		years[e.Year]++
		for _, topic := range topics[i] {
			counts[topic.Key]++
		}
	}
	insights := Insights{Documents: len(entries), Undated: years[0]}
	delete(years, 0)
	for _, year := range slices.Sorted(maps.Keys(years)) {
		insights.Years = append(insights.Years, YearCount{year, years[year]})
	}
	for _, facet := range best(func(yield func(Facet) bool) {
		for key, count := range counts {
			if !yield(Facet{Key: key, Count: count}) {
				return
			}
		}
	}, top, byCount) {
		insights.Topics = append(insights.Topics, Topic{facet, make([]int, len(years)), make([]float64, len(years))})
	}
	insights.detail(entries, topics)
	return insights, nil
}

// detail counts the chosen topics by year, and gives each its commonest spelling.
func (in *Insights) detail(entries []*shelved, topics [][]*Facet) {
	places, spellings := map[string]int{}, make([]countedTag, len(in.Topics))
	for i, topic := range in.Topics {
		places[topic.Key] = i
	}
	for i, e := range entries {
		year, dated := slices.BinarySearchFunc(in.Years, e.Year, func(y YearCount, year int) int { return y.Year - year })
		for _, met := range topics[i] {
			place, chosen := places[met.Key]
			if !chosen {
				continue
			}
			topic := &in.Topics[place]
			spellings[place].count(met.Label, 1)
			if topic.Label = spellings[place].Label; dated {
				topic.Counts[year]++
				topic.Shares[year] = float64(topic.Counts[year]) / float64(in.Years[year].Documents)
			}
		}
	}
}

// topicsOf returns each entry's topics, which it works out once for each policy.
func (s *Shelf) topicsOf(ctx context.Context, entries []*shelved, l *lens) ([][]*Facet, error) {
	s.analysing.Lock()
	defer s.analysing.Unlock()
	topics, met := make([][]*Facet, len(entries)), map[[2]string]*Facet{}
	for i, e := range entries {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// With only the user's tags, what is shown changes with other documents.
		if e.topicsLens != l || l.policy.OnlyMyTags && !e.Reviewed {
			e.topics, e.topicsLens = s.topics(e.Entry, l, met), l
		}
		topics[i] = e.topics
	}
	return topics, nil
}

func (s *Shelf) topics(e *library.Entry, l *lens, met map[[2]string]*Facet) (topics []*Facet) {
	phrases := e.Kept()
	if !e.Reviewed {
		phrases = append(phrases, l.undecided(e)...)
	}
	for _, phrase := range phrases {
		topic := met[[2]string{e.Lang, phrase}]
		if topic == nil {
			topic = &Facet{Key: s.tags.topicKey(e.Lang, phrase), Label: phrase}
			met[[2]string{e.Lang, phrase}] = topic
		}
		if !hasTopic(topics, topic.Key) {
			topics = append(topics, topic)
		}
	}
	return topics
}

func hasTopic(topics []*Facet, key string) bool {
	return slices.ContainsFunc(topics, func(topic *Facet) bool { return topic.Key == key })
}

func (s *Shelf) onTopic(ctx context.Context, entries []*shelved, l *lens, key string) (found []*shelved, err error) {
	topics, err := s.topicsOf(ctx, entries, l)
	for i := range topics {
		if hasTopic(topics[i], key) {
			found = append(found, entries[i])
		}
	}
	return found, err
}

// Related is a document on the same topics as another.
type Related struct {
	Entry *library.Entry
	// Score is from 0 to 1.
	Score float64
	// Shared are the phrases and words that they have in common.
	Shared []string
}

// Related lists the documents that share most with one, best first. It does not
// wait for the search index to catch up.
func (d *Desk) Related(ctx context.Context, id library.ID, limit int) (related []Related, err error) {
	doc, err := d.Library.Get(id)
	if err != nil {
		return nil, err
	}
	l, err := d.lens()
	if err != nil {
		return nil, err
	}
	// The index has phrases as they were suggested, so only the blocks apply.
	doc.Offers.Suggestions = slices.DeleteFunc(doc.Offers.Suggestions, func(s library.Suggestion) bool {
		_, allowed := l.allow(doc.Lang, s.Phrase)
		return !allowed
	})
	similar, err := d.Library.Similar(ctx, &doc, limit)
	for _, s := range similar {
		if other, err := d.Library.Get(s.ID); err == nil {
			related = append(related, Related{&other.Entry, s.Score, s.Shared})
		} else if !errors.Is(err, library.ErrNotFound) {
			return nil, err
		}
	}
	return related, err
}

package app

import (
	"cmp"
	"context"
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
	rows, _, err := shelf.find(ctx, view, l, 0)
	if err != nil {
		return Insights{}, err
	}
	defer collector.working()()
	topics, err := shelf.topicsOf(ctx, rows, l)
	if err != nil {
		return Insights{}, err
	}
	counts, years := map[string]int{}, map[int]int{}
	for i, r := range rows {
		years[int(r.year)]++
		for _, topic := range topics[i] {
			counts[topic.Key]++
		}
	}
	insights := Insights{Documents: len(rows), Undated: years[0]}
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
	insights.detail(rows, topics)
	return insights, nil
}

// detail counts the chosen topics by year, and gives each its commonest spelling.
func (in *Insights) detail(rows []*row, topics [][]*Facet) {
	places, spellings := map[string]int{}, make([]countedTag, len(in.Topics))
	for i, topic := range in.Topics {
		places[topic.Key] = i
	}
	for i, r := range rows {
		year, dated := slices.BinarySearchFunc(in.Years, int(r.year), func(y YearCount, year int) int { return y.Year - year })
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

// topicsOf returns each row's topics, which it works out once for each policy.
func (s *Shelf) topicsOf(ctx context.Context, rows []*row, l *lens) ([][]*Facet, error) {
	s.analysing.Lock()
	defer s.analysing.Unlock()
	met := map[[2]string]*Facet{}
	var unreviewed []*row
	for _, r := range rows {
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case r.reviewed && r.topicsLens == nil:
			r.topics, r.topicsLens = s.topics(r.lang, r.tags, met), l
		case !r.reviewed && (r.topicsLens != l || l.policy.OnlyMyTags): // With only the user's tags, what is shown changes with other documents.
			unreviewed = append(unreviewed, r)
		}
	}
	err := s.withEntries(ctx, unreviewed, func(r *row, e *library.Entry) {
		r.topics, r.topicsLens = s.topics(r.lang, slices.Concat(r.tags, l.undecided(e)), met), l
	})
	topics := make([][]*Facet, len(rows))
	for i, r := range rows {
		topics[i] = r.topics
	}
	return topics, err
}

func (s *Shelf) topics(code string, phrases []string, met map[[2]string]*Facet) []*Facet {
	topics := make([]*Facet, len(phrases))
	for i, phrase := range phrases {
		if topics[i] = met[[2]string{code, phrase}]; topics[i] == nil {
			topics[i] = &Facet{Key: s.tags.topicKey(code, phrase), Label: phrase}
			met[[2]string{code, phrase}] = topics[i]
		}
	}
	slices.SortStableFunc(topics, func(a, b *Facet) int { return cmp.Compare(a.Key, b.Key) })
	return slices.CompactFunc(topics, func(a, b *Facet) bool { return a.Key == b.Key })
}

func (s *Shelf) onTopic(ctx context.Context, rows []*row, l *lens, key string) (found []*row, err error) {
	topics, err := s.topicsOf(ctx, rows, l)
	for i := range topics {
		if slices.ContainsFunc(topics[i], func(topic *Facet) bool { return topic.Key == key }) {
			found = append(found, rows[i])
		}
	}
	return found, err
}

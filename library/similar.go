package library

import (
	"cmp"
	"context"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	index "github.com/blevesearch/bleve_index_api"
)

const (
	// topicDepth is how many suggestions say what a document is about, beside its tags.
	topicDepth = 10
	// maxTopics fits a set of topics in a word.
	maxTopics = 64
	// Shorter words than shortestTopicWord, within a phrase, are mostly prepositions and articles.
	shortestTopicWord = 4
	// A topic of more documents than commonTopic says little, and is slow to follow.
	commonTopic = 5000
	// leastLikeness is the share of a document's topics that a similar one must have.
	leastLikeness = 0.1
)

// Similar is a document that has topics in common with another.
type Similar struct {
	ID ID
	// Score is the share of the other's topics that it has, the rare ones counting for more.
	Score float64
	// Shared are those topics, in the other's wording.
	Shared []string
}

// topic is a phrase that sums up a document, or a word of one.
type topic struct {
	term, label string
	whole       bool
}

func topicsOf(e *Entry, tags []Tag) []topic {
	var phrases, suggested []string
	for _, tag := range tags {
		if tag.State.Kept() {
			phrases = append(phrases, tag.Phrase)
		} else if tag.State == Suggested {
			suggested = append(suggested, tag.Phrase)
		}
	}
	phrases = append(phrases, suggested[:min(len(suggested), topicDepth)]...)
	var topics []topic
	add := func(label string, whole bool) {
		t := topic{VariantKey(e.Lang, label), label, whole}
		if len(topics) < maxTopics && !slices.ContainsFunc(topics, func(old topic) bool { return old.term == t.term }) {
			topics = append(topics, t)
		}
	}
	for _, phrase := range phrases {
		add(phrase, true)
	}
	for _, phrase := range phrases {
		for word := range strings.FieldsSeq(phrase) {
			if utf8.RuneCountInString(word) >= shortestTopicWord {
				add(word, false)
			}
		}
	}
	return topics
}

type likeness struct {
	weight float64
	topics uint64 // a bit for each
}

// Similar returns the documents that share most of a document's topics, best
// first. It does not wait for the index to catch up.
func (l *Library) Similar(ctx context.Context, d *Document, limit int) ([]Similar, error) {
	searcher, err := l.searcher(ctx, true)
	if err != nil {
		return nil, err
	}
	defer l.index.shed.index(searcher)
	reader, err := readerOf(searcher)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	topics, alike, total := topicsOf(&d.Entry, d.Tags()), map[uint64]likeness{}, 0.0
	for i, t := range topics {
		weight, err := followTopic(ctx, reader, t, 1<<i, alike)
		if err != nil {
			return nil, err
		}
		total += weight
	}
	maps.DeleteFunc(alike, func(_ uint64, a likeness) bool { return a.weight < leastLikeness*total })
	var similar []Similar
	for _, inner := range slices.SortedFunc(maps.Keys(alike), func(a, b uint64) int {
		return cmp.Or(cmp.Compare(alike[b].weight, alike[a].weight), cmp.Compare(a, b))
	}) {
		if len(similar) >= limit {
			break
		}
		outer, err := reader.ExternalID(index.NewIndexInternalID(nil, inner))
		if err != nil {
			return nil, err
		}
		if id, err := ParseID(outer); err == nil && id != d.ID {
			similar = append(similar, Similar{id, alike[inner].weight / total, sharedLabels(topics, alike[inner].topics)})
		}
	}
	return similar, ctx.Err()
}

// followTopic adds a topic to the likeness of each document that has it, and returns its weight.
func followTopic(ctx context.Context, reader index.IndexReader, t topic, bit uint64, alike map[uint64]likeness) (float64, error) {
	documents, err := reader.DocCount()
	if err != nil {
		return 0, err
	}
	postings, err := reader.TermFieldReader(ctx, []byte(t.term), topicField, false, false, false)
	if err != nil {
		return 0, err
	}
	defer postings.Close()
	count := postings.Count()
	if count > commonTopic {
		return 0, nil
	}
	// A topic that no other document has counts as one that a single other has.
	weight := math.Log1p(float64(documents) / float64(max(count, 2)))
	if !t.whole {
		weight /= 2
	}
	for posting := new(index.TermFieldDoc); ; {
		if posting, err = postings.Next(posting.Reset()); posting == nil || err != nil {
			return weight, err
		}
		inner := posting.ID.Value()
		a := alike[inner]
		alike[inner] = likeness{a.weight + weight, a.topics | bit}
	}
}

// sharedLabels leaves out the words of phrases that are named whole.
func sharedLabels(topics []topic, shared uint64) (labels []string) {
	for i, t := range topics {
		inPhrase := func(label string) bool { return slices.Contains(strings.Fields(label), t.label) }
		if shared&(1<<i) != 0 && (t.whole || !slices.ContainsFunc(labels, inPhrase)) {
			labels = append(labels, t.label)
		}
	}
	return labels
}

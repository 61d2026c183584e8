package train

import (
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"catchword/core/adapt"
	"catchword/core/meaning"
	"catchword/core/method"
)

const (
	tasteFile = "models/taste.bin"
	tasteSeed = 6
	// strangers is how many documents a simulated user is shown from outside their
	// topics, and again from other corpora.
	strangers = 5
)

// habit is how a simulated user tags.
type habit int

const (
	keywords  habit = iota // the document's keyphrases
	thesaurus              // its controlled terms
	both
	filing // only the topic that it was picked for
	// hurried would agree with the keyphrases and the topic, but records little and reviews nothing.
	hurried
)

// casts says how many users to simulate with each corpus and habit.
var casts = []struct {
	corpus string
	habit  habit
	users  int
}{
	{"inspec", keywords, 2},
	{"inspec", thesaurus, 5},
	{"inspec", both, 6},
	{"dhd", thesaurus, 1},
	{"dhd", both, 2},
	{"acm", keywords, 5},
	{"acm", filing, 3},
	{"acm", hurried, 3},
	{"papyrus-fr", keywords, 8},
	{"papyrus-fr", filing, 3},
	{"papyrus-fr", hurried, 3},
	{"papyrus-en", keywords, 4},
	{"papyrus-en", filing, 3},
	{"papyrus-en", hurried, 3},
	{"scielo-pt", keywords, 2},
	{"ru-news", keywords, 3},
	{"ru-news", filing, 2},
	{"ru-news", hurried, 2},
	{"citeulike180", keywords, 1},
	{"arabic-wiki", keywords, 1},
}

// buildTaste trains the network that retraining starts from, on simulated users.
func (b *builder) buildTaste(ctx context.Context) error {
	room, err := b.classroomOfQuick(ctx)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(tasteSeed, 0))
	var samples []adapt.Sample
	for _, cast := range casts {
		pool := b.trainingOf(cast.corpus)
		for range min(b.scaled(float64(cast.users), random), len(pool)) {
			more, err := b.newUser(pool, cast.habit, random).rehearse(ctx, room, random)
			if err != nil {
				return err
			}
			samples = append(samples, more...)
		}
	}
	if len(samples) == 0 {
		return errors.New("no keyphrase recurs often enough to simulate a user")
	}
	b.report("fitting to %d phrases of simulated users", len(samples))
	prior, err := adapt.FitPrior(ctx, samples, random)
	if err != nil {
		return err
	}
	return b.save(tasteFile, prior.Encode())
}

// user is a simulated library: documents on a few topics, and then strangers.
type user struct {
	habit     habit
	documents []*document
	topics    []string // of the documents that are not strangers
}

func (b *builder) newUser(pool []*document, h habit, random *rand.Rand) *user {
	u, size := &user{habit: h}, 70
	if h >= filing {
		size = 24
	}
	const leastOnTopic = 6
	byTopic := map[string][]*document{}
	for _, d := range pool {
		for _, topic := range h.phrases(d) {
			byTopic[strings.ToLower(topic)] = append(byTopic[strings.ToLower(topic)], d)
		}
	}
	maps.DeleteFunc(byTopic, func(_ string, on []*document) bool { return len(on) < leastOnTopic })
	// Some libraries are on one topic and some on dozens.
	topics, perTopic := slices.Sorted(maps.Keys(byTopic)), size>>random.IntN(4)
	for _, t := range random.Perm(len(topics)) {
		on := byTopic[topics[t]]
		if len(on) < perTopic && random.IntN(perTopic) > len(on)/4 {
			continue
		}
		for _, i := range random.Perm(len(on))[:min(len(on), perTopic)] {
			if len(u.documents) < size && !slices.Contains(u.documents, on[i]) {
				u.documents, u.topics = append(u.documents, on[i]), append(u.topics, topics[t])
			}
		}
	}
	for range strangers {
		u.documents = append(u.documents, pool[random.IntN(len(pool))], &b.train[random.IntN(len(b.train))])
	}
	return u
}

func (h habit) phrases(d *document) []string {
	switch h {
	case thesaurus:
		return d.record.Controlled
	case both:
		return slices.Concat(d.record.Keyphrases, d.record.Controlled)
	default:
		return d.record.Keyphrases
	}
}

// wishes returns the phrases that the user would agree to for document i, and those that they record.
func (u *user) wishes(i int, random *rand.Rand) (agreed, recorded []string) {
	agreed = u.habit.phrases(u.documents[i])
	if len(agreed) == 0 {
		agreed = u.documents[i].record.Keyphrases
	}
	if u.habit < filing {
		return agreed, agreed
	}
	for _, p := range agreed {
		if slices.Contains(u.topics, strings.ToLower(p)) || u.habit == hurried && random.IntN(5) == 0 {
			recorded = append(recorded, p)
		}
	}
	if u.habit == filing {
		return recorded, recorded
	}
	return agreed, recorded
}

func (u *user) rehearse(ctx context.Context, room *classroom, random *rand.Rand) (samples []adapt.Sample, err error) {
	decided, questions := make([]adapt.Decisions, len(u.documents)), make([]adapt.Question, len(u.documents))
	for i, d := range u.documents {
		agreed, recorded := u.wishes(i, random)
		decided[i], questions[i] = adapt.Decisions{Document: uint64(i + 1), Lang: d.corpus.lang, Reviewed: u.habit != hurried}, adapt.Question{Index: i, Answers: agreed}
		for _, p := range recorded {
			decided[i].Kept = append(decided[i].Kept, adapt.Tag{Phrase: p})
		}
	}
	trainer := adapt.NewTrainer(nil, adapt.Choice{}, decided)
	for i, d := range u.documents {
		a, err := room.analyse(ctx, lesson{document: d})
		if err != nil {
			return nil, err
		}
		ranking, err := room.rankers[d.fold][noHandicap].Rank(ctx, a, d.corpus.style)
		if err != nil {
			return nil, err
		}
		vector, err := meaning.OfDocument(ctx, d.Document)
		if err != nil {
			return nil, err
		}
		if err := trainer.Study(ctx, i, nil, a, adapt.Gist{Whole: vector}, method.Choose(a, ranking, adapt.Offers)); err != nil {
			return nil, err
		}
	}
	// The same library is rehearsed as it grows.
	for size := len(u.topics); size >= adapt.LeastDocuments; size = size * 2 / 5 {
		var asked []adapt.Question
		for _, q := range questions {
			if size == len(u.topics) || random.IntN(2) == 0 {
				asked = append(asked, q)
			}
		}
		more, err := trainer.Rehearse(ctx, random.Perm(len(u.topics))[:size], asked, random)
		if err != nil {
			return nil, err
		}
		samples = append(samples, more...)
	}
	return samples, nil
}

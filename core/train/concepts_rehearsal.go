package train

import (
	"context"
	"math/rand/v2"
	"slices"

	"catchword/core/adapt"
	"catchword/core/method"
	"catchword/core/phrase"
	"catchword/core/vocab"
)

// pupil is a document of a simulated indexer's.
type pupil struct {
	*document
	terms []string
	gist  adapt.Gist
}

func (p *pupil) concepts(t *adapt.Thesaurus) (kept []adapt.Tag) {
	for _, term := range p.terms {
		if id, found := t.Resolve(term, p.corpus.lang); found {
			kept = append(kept, adapt.Tag{Phrase: term, URI: t.URI(id)})
		}
	}
	return kept
}

// rehearsal gathers the cases of simulated indexers.
type rehearsal struct {
	random *rand.Rand
	room   *classroom
	cases  []adapt.Case
	// strangers are the documents of the indexers so far.
	strangers []*pupil
}

func (r *rehearsal) some(pupils []*pupil, count int) (picked []*pupil) {
	for _, i := range r.random.Perm(len(pupils))[:min(count, len(pupils))] {
		picked = append(picked, pupils[i])
	}
	return picked
}

func (r *rehearsal) study(ctx context.Context, t *adapt.Thesaurus, pupils []*pupil) (*adapt.Trainer, error) {
	decided := make([]adapt.Decisions, len(pupils))
	for i, p := range pupils {
		decided[i] = adapt.Decisions{Document: uint64(i + 1), Lang: p.corpus.lang, Kept: p.concepts(t), Reviewed: true}
	}
	trainer := adapt.NewTrainer(nil, adapt.Choice{Thesauri: []*adapt.Thesaurus{t}}, decided)
	fold := 0
	indexer := adapt.NewIndexerOf(func(ctx context.Context, a *phrase.Analysis) ([]method.Keyphrase, error) {
		ranking, err := r.room.rankers[fold][noHandicap].Rank(ctx, a, method.Index)
		return method.Choose(a, ranking, adapt.Offers), err
	})
	for i, p := range pupils {
		fold = p.fold
		a, err := r.room.analyse(ctx, lesson{document: p.document})
		if err == nil {
			err = indexer.Complete(ctx, &p.gist, a, true)
		}
		if err == nil {
			err = trainer.Study(ctx, i, indexer, a, p.gist, nil)
		}
		if err != nil {
			return nil, err
		}
	}
	return trainer, nil
}

// broadly asks about each document with nothing remembered, and about some as a library grows.
func (r *rehearsal) broadly(ctx context.Context, t *adapt.Thesaurus, pupils []*pupil) error {
	const negativeShare = 0.2
	trainer, err := r.study(ctx, t, pupils)
	if err != nil {
		return err
	}
	all := func() []int { return r.random.Perm(len(pupils)) }
	r.cases = append(r.cases, trainer.RehearseConcepts(nil, all(), 1, negativeShare, r.random)...)
	for size, share := len(pupils), 2; size >= adapt.LeastDocuments; size, share = size/4, 6 {
		r.cases = append(r.cases, trainer.RehearseConcepts(all()[:size], all()[:len(pupils)/share], 1, negativeShare, r.random)...)
	}
	return nil
}

// narrowly rehearses a small library, whose documents share a concept and whose vocabulary
// has little more than they need. It is asked about unrelated documents too.
func (r *rehearsal) narrowly(ctx context.Context, whole *adapt.Thesaurus, pupils []*pupil, concepts [][]adapt.Tag) error {
	const leastOnTopic, unrelated, weight = 4, 3, 2
	var onTopic []*pupil
	var topic adapt.Tag
	for try := 0; try < 20 && len(onTopic) < leastOnTopic; try++ {
		given := concepts[r.random.IntN(len(concepts))]
		onTopic, topic = nil, given[r.random.IntN(len(given))]
		for i, p := range pupils {
			if slices.ContainsFunc(concepts[i], func(tag adapt.Tag) bool { return tag.URI == topic.URI }) {
				onTopic = append(onTopic, p)
			}
		}
	}
	onTopic = r.some(onTopic, leastOnTopic+r.random.IntN(6))
	tags, source := []adapt.Tag{topic}, &vocab.Source{}
	for _, p := range append(r.some(onTopic, r.random.IntN(2)), r.some(pupils, 1<<r.random.IntN(4))...) {
		tags = append(tags, p.concepts(whole)...)
	}
	for _, tag := range tags {
		id, _ := whole.ByURI(tag.URI)
		source.Drafts = append(source.Drafts, vocab.Draft{URI: tag.URI, Texts: slices.Collect(whole.Texts(id))})
	}
	small, err := thesaurusOf(ctx, source)
	if err != nil {
		return err
	}
	asked := slices.Concat(onTopic, r.some(pupils, unrelated), r.some(r.strangers, unrelated))
	trainer, err := r.study(ctx, small, asked)
	if err != nil {
		return err
	}
	for _, remembered := range [][]int{nil, r.random.Perm(len(onTopic))} {
		r.cases = append(r.cases, trainer.RehearseConcepts(remembered, r.random.Perm(len(asked)), weight, 1, r.random)...)
	}
	return nil
}

package train

import (
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"catchword/core/adapt"
	"catchword/core/lang"
	"catchword/core/read"
	"catchword/core/vocab"
	"catchword/core/vocab/parse"
)

const (
	conceptsFile = "models/concepts.bin"
	conceptsSeed = 7
)

// indexer is a simulated one: a corpus whose terms are taken for a vocabulary's concepts.
type indexer struct {
	// The terms are those that the same works have in termsIn, which may be in another language.
	corpus, termsIn string
	documents       int
	terms           func(*read.Record) []string
	// own is how often a term must be used to be a concept, or 0 if none is.
	own int
	// thesaurus is a file of catalogue/ with more concepts.
	thesaurus string
}

func keyphrasesOf(r *read.Record) []string { return r.Keyphrases }
func controlledOf(r *read.Record) []string { return r.Controlled }

var indexers = []indexer{
	{"inspec", "inspec", 500, controlledOf, 1, "unesco.ttl.gz"},
	{"papyrus-fr", "papyrus-en", 450, keyphrasesOf, 3, "unesco.ttl.gz"},
	{"dhd", "dhd", 250, keyphrasesOf, 1, "stw.ttl.gz"},
	{"papyrus-fr", "papyrus-fr", 300, keyphrasesOf, 0, "unesco.ttl.gz"},
	{"papyrus-en", "papyrus-en", 250, keyphrasesOf, 0, "stw.ttl.gz"},
	{"ru-news", "ru-news", 150, keyphrasesOf, 2, "unesco.ttl.gz"},
	{"citeulike180", "citeulike180", 100, keyphrasesOf, 1, "unesco.ttl.gz"},
}

// buildConcepts trains the network that weighs a vocabulary's concepts.
func (b *builder) buildConcepts(ctx context.Context) (err error) {
	r := &rehearsal{random: rand.New(rand.NewPCG(conceptsSeed, 0))}
	if r.room, err = b.classroomOfQuick(ctx); err != nil {
		return err
	}
	for _, x := range indexers {
		if err := x.rehearse(ctx, b, r); errors.Is(err, fs.ErrNotExist) {
			b.report("leaving out %s: %v", x.corpus, err)
		} else if err != nil {
			return err
		}
	}
	if len(r.cases) == 0 {
		b.report("no indexer can be simulated, so %s is not written", conceptsFile)
		return nil
	}
	b.report("fitting to %d concepts of simulated indexers", len(r.cases))
	judge, err := adapt.FitJudge(ctx, r.cases, r.random)
	if err != nil {
		return err
	}
	return b.save(conceptsFile, judge.Encode())
}

func (b *builder) trainingOf(corpus string) (documents []*document) {
	for i := range b.train {
		if b.train[i].corpus.name == corpus {
			documents = append(documents, &b.train[i])
		}
	}
	return documents
}

func (x indexer) rehearse(ctx context.Context, b *builder, r *rehearsal) error {
	const smallLibraries = 12
	documents, termed := b.trainingOf(x.corpus), b.trainingOf(x.termsIn)
	if len(documents) == 0 || len(termed) == 0 {
		return nil
	}
	whole, err := x.vocabulary(ctx, b.Data, termed)
	if err != nil {
		return err
	}
	terms := map[string][]string{}
	for _, d := range termed {
		terms[d.record.ID] = x.terms(d.record)
	}
	var pupils []*pupil
	var concepts [][]adapt.Tag
	for i := 0; i < len(documents) && len(pupils) < x.documents; i++ {
		p := &pupil{document: documents[i], terms: terms[documents[i].record.ID]}
		if kept := p.concepts(whole); len(kept) > 0 {
			pupils, concepts = append(pupils, p), append(concepts, kept)
		}
	}
	b.report("simulating an indexer of %d documents of %s, with %d concepts", len(pupils), x.corpus, whole.Concepts)
	err = r.broadly(ctx, whole, pupils)
	for i := 0; i < smallLibraries && err == nil && len(pupils) > 0; i++ {
		err = r.narrowly(ctx, whole, pupils, concepts)
	}
	r.strangers = append(r.strangers, pupils...)
	return err
}

// vocabulary has the thesaurus in the documents' language, and their own terms.
func (x indexer) vocabulary(ctx context.Context, data string, documents []*document) (*adapt.Thesaurus, error) {
	source, err := parse.File(ctx, filepath.Join(data, "catalogue", x.thesaurus), nil)
	if err != nil {
		return nil, err
	} else if x.own == 0 {
		return thesaurusOf(ctx, source)
	}
	code, uses := documents[0].corpus.lang, map[string]int{}
	for i, d := range source.Drafts {
		// The documents' own terms have no links, so links would only mark the concepts that are seldom right.
		source.Drafts[i] = vocab.Draft{URI: d.URI, Deprecated: d.Deprecated, Texts: slices.DeleteFunc(d.Texts, func(t vocab.Text) bool { return t.Lang != code })}
	}
	published, err := vocab.New(&vocab.Source{Drafts: slices.Clone(source.Drafts)}, vocab.Options{})
	if err != nil {
		return nil, err
	}
	for _, d := range documents {
		for _, term := range x.terms(d.record) {
			uri := vocab.LocalURI(lang.Key(code, term))
			if uses[uri]++; uses[uri] != x.own {
				continue
			}
			if _, known := published.Resolve(term, code); !known {
				source.Drafts = append(source.Drafts, vocab.Draft{URI: uri, Texts: []vocab.Text{{Value: term, Lang: code}}})
			}
		}
	}
	return thesaurusOf(ctx, source)
}

func thesaurusOf(ctx context.Context, source *vocab.Source) (*adapt.Thesaurus, error) {
	v, err := vocab.New(source, vocab.Options{})
	if err != nil {
		return nil, err
	}
	var file []byte
	for number := range v.Blocks() {
		block, err := v.EncodeBlock(ctx, number, nil)
		if file = append(file, block...); err != nil {
			return nil, err
		}
	}
	return &adapt.Thesaurus{Vocabulary: v, Vectors: vocab.OpenVectors(v, file)}, nil
}

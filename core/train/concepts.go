package train

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"catchword/core/adapt"
	"catchword/core/lang"
	"catchword/core/method"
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
	corpus, lang string
	// splits are read in order, up to so many documents. Dev comes first, since quick has learned from train.
	splits    []string
	documents int
	terms     func(*read.Record) []string
	// own is how often the corpus must use a term for that to be a concept, or 0 if none is.
	own int
	// thesaurus is a file of catalogue/ with more concepts, which are labelled in labelLang.
	thesaurus, labelLang string
}

func keyphrasesOf(r *read.Record) []string { return r.Keyphrases }
func controlledOf(r *read.Record) []string { return r.Controlled }

// indexers use none of the corpora, and none of the vocabularies, on which concepts are scored.
var indexers = []indexer{
	{"inspec", "en", []string{"dev"}, 500, controlledOf, 1, "unesco.ttl.gz", "en"},
	{"tibsid-en", "en", []string{"train"}, 700, keyphrasesOf, 1, "stw.ttl.gz", "de"},
	{"dhd", "de", []string{"dev", "train"}, 250, keyphrasesOf, 1, "stw.ttl.gz", "de"},
	{"papyrus-fr", "fr", []string{"dev"}, 300, keyphrasesOf, 0, "unesco.ttl.gz", ""},
	{"papyrus-en", "en", []string{"dev"}, 300, keyphrasesOf, 0, "stw.ttl.gz", ""},
	{"ru-news", "ru", []string{"dev", "train"}, 150, keyphrasesOf, 2, "unesco.ttl.gz", ""},
	{"citeulike180", "en", []string{"dev", "train"}, 100, keyphrasesOf, 1, "unesco.ttl.gz", "en"},
}

// buildConcepts trains the network that weighs a vocabulary's concepts.
func (b *builder) buildConcepts(ctx context.Context) error {
	r := &rehearsal{random: rand.New(rand.NewPCG(conceptsSeed, 0)), extractor: method.NewExtractor()}
	for _, x := range indexers {
		if slices.Contains(b.Without, x.lang) {
			continue
		}
		if err := x.rehearse(ctx, b.Data, r); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		} else if err != nil {
			b.report("leaving out %s: %v", x.corpus, err)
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

func (x indexer) rehearse(ctx context.Context, data string, r *rehearsal) error {
	const smallLibraries = 12
	records, source, err := x.load(ctx, data)
	if err != nil {
		return err
	}
	whole, err := thesaurusOf(ctx, source)
	if err != nil {
		return err
	}
	var pupils []*pupil
	var concepts [][]adapt.Tag
	for i := 0; i < len(records) && len(pupils) < x.documents; i++ {
		p := &pupil{record: records[i], lang: x.lang, terms: x.terms(records[i])}
		if kept := p.concepts(whole); len(kept) > 0 {
			pupils, concepts = append(pupils, p), append(concepts, kept)
		}
	}
	err = r.broadly(ctx, whole, pupils)
	for i := 0; i < smallLibraries && err == nil && len(pupils) > 0; i++ {
		err = r.narrowly(ctx, whole, pupils, concepts)
	}
	r.strangers = append(r.strangers, pupils...)
	return err
}

// load returns the indexer's documents, and a vocabulary of the thesaurus and the corpus's own terms.
func (x indexer) load(ctx context.Context, data string) (records []*read.Record, source *vocab.Source, err error) {
	if source, err = parse.File(ctx, filepath.Join(data, "catalogue", x.thesaurus), nil); err != nil {
		return nil, nil, err
	}
	for i := range source.Drafts {
		d := &source.Drafts[i]
		d.Texts = slices.DeleteFunc(d.Texts, func(t vocab.Text) bool { return t.Lang != cmp.Or(x.labelLang, t.Lang) })
		if x.own > 0 { // The corpus's own terms have no links, so links would only mark the concepts that are seldom right.
			d.Broader, d.Narrower, d.Related = nil, nil, nil
		}
	}
	published, err := vocab.New(&vocab.Source{Drafts: slices.Clone(source.Drafts)}, vocab.Options{})
	if err != nil {
		return nil, nil, err
	}
	code, uses, bySplit := cmp.Or(x.labelLang, x.lang), map[string]int{}, map[string][]*read.Record{}
	for _, split := range []string{"train", "dev"} {
		if bySplit[split], err = (corpus{name: x.corpus}).records(data, split); err != nil {
			return nil, nil, err
		}
		for _, record := range bySplit[split] {
			for _, term := range x.terms(record) {
				uri := vocab.LocalURI(lang.Key(code, term))
				if uses[uri]++; uses[uri] == x.own {
					if _, known := published.Resolve(term, code); !known {
						source.Drafts = append(source.Drafts, vocab.Draft{URI: uri, Texts: []vocab.Text{{Value: term, Lang: code}}})
					}
				}
			}
		}
	}
	for _, split := range x.splits {
		records = append(records, bySplit[split]...)
	}
	return records, source, nil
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

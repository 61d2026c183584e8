package train

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"catchword/core/lang"
	"catchword/core/method"
	"catchword/core/packed"
	"catchword/core/phrase"
	"catchword/core/pipeline"
	"catchword/core/read"
	"catchword/core/related"
	"catchword/core/vocab"
	"catchword/core/vocab/parse"
)

const supervisedFile = "models/supervised.bin"

// supervisedRecipes build the models of the published supervised methods.
var supervisedRecipes = []recipe{{"supervised", (*builder).buildSupervised}}

// classes says which methods get a model from which corpus, and from how many of
// its training documents at most.
var classes = []struct {
	corpus  string
	most    int
	methods string
}{
	{"acm", 3000, "kea maui ceke anaphora crf"},
	{"krapivin", 150, "kea maui ceke"},
	{"inspec", 1000, "kea maui ceke anaphora crf"},
	{"semeval2010", 144, "kea maui ceke anaphora crf distiller"},
	{"citeulike180", 126, "kea maui"},
	{"papyrus-fr", 1500, "kea maui ceke crf"},
	{"scielo-pt", 811, "kea maui ceke crf"},
	{"wicc", 200, "kea maui ceke crf"},
	{"dhd", 300, "kea maui ceke crf"},
	{"ru-news", 411, "kea maui ceke crf"},
	{"akec", 100, "kea maui ceke crf distiller"},
	{"arabic-wiki", 100, "kea maui"},
}

// class is one row of classes, read.
type class struct {
	*corpus
	examples []method.Example
	methods  []string
}

func (b *builder) readClasses() ([]class, error) {
	var taught []class
	for _, row := range classes {
		c := &corpora[slices.IndexFunc(corpora, func(c corpus) bool { return c.name == row.corpus })]
		if slices.Contains(b.Without, c.lang) {
			continue
		}
		records, err := c.records(b.Data, "train")
		if err != nil {
			return nil, err
		}
		taken := class{corpus: c, methods: strings.Fields(row.methods)}
		for i := range min(row.most, len(records)) {
			record := records[i*len(records)/min(row.most, len(records))]
			record.Lang = c.lang
			taken.examples = append(taken.examples, method.ExampleOf(record))
		}
		taught = append(taught, taken)
	}
	return taught, nil
}

func (b *builder) buildSupervised(ctx context.Context) error {
	taught, err := b.readClasses()
	if err != nil {
		return err
	}
	school := method.School{Uses: pipeline.Citations, Languages: b.languages, Grammar: new(pipeline.Grammar)}
	if err := b.learnGrammar(ctx, school, taught); err != nil {
		return err
	}
	thesaurus, err := b.readThesaurus(ctx)
	if err != nil {
		return err
	}
	parts := make(map[string][]byte)
	if parts[method.GrammarPart], err = pipeline.Encode(school.Grammar); err != nil {
		return err
	}
	for _, c := range taught {
		if c.name == abstractsWithContexts {
			if err := b.addContexts(ctx, &c, taught); err != nil {
				return err
			}
		}
		if err := c.teach(ctx, halfWith(thesaurus, school.Course(c.examples)), parts); err != nil {
			return err
		}
		b.report("%s: trained %s on %d documents", c.name, strings.Join(c.methods, ", "), len(c.examples))
	}
	return b.save(supervisedFile, packed.Pack(parts))
}

// learnGrammar fills the school's grammar from a sample of each class.
func (b *builder) learnGrammar(ctx context.Context, school method.School, taught []class) (err error) {
	const keyphrasesOfAClass = 1500
	var examples []method.Example
	for _, c := range taught {
		for i, keyphrases := 0, 0; i < len(c.examples) && keyphrases < keyphrasesOfAClass; i++ {
			examples, keyphrases = append(examples, c.examples[i]), keyphrases+len(c.examples[i].Keyphrases)
		}
	}
	school.Uses = 0
	if school.Grammar.Patterns, err = pipeline.LearnPatterns(ctx, school.Course(examples)); err != nil || !b.languages.Tagged("ar") {
		return err
	}
	sentences, err := readTreebanks(filepath.Join(b.Data, "treebanks", "ar"), "train")
	school.Grammar.Lemmas = map[string]*lang.Lemmas{"ar": b.languages.TrainLemmas("ar", sentences)}
	return err
}

// readThesaurus returns the one that maui learns the worth of links from, or nil if the data has none.
func (b *builder) readThesaurus(ctx context.Context) (method.Thesaurus, error) {
	path := filepath.Join(b.Data, "catalogue", "unesco.ttl.gz")
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		b.report("there is no %s, so maui will ignore vocabularies", path)
		return nil, nil
	}
	source, err := parse.File(ctx, path, nil)
	if err != nil {
		return nil, err
	}
	v, err := vocab.New(source, vocab.Options{})
	return method.ThesaurusOf(v), err
}

// halfWith gives every second lesson the thesaurus, so that one model serves with and without one.
func halfWith(thesaurus method.Thesaurus, course pipeline.Course) pipeline.Course {
	return func(ctx context.Context, teach func(pipeline.Lesson) error) error {
		given := false
		return course(ctx, func(l pipeline.Lesson) error {
			if given = !given; given {
				l.Thesaurus = thesaurus
			}
			return teach(l)
		})
	}
}

// teach trains the class's methods, and adds their models to the parts.
func (c *class) teach(ctx context.Context, course pipeline.Course, parts map[string][]byte) error {
	var lengths []int
	measured := func(ctx context.Context, teach func(pipeline.Lesson) error) error {
		lengths = lengths[:0]
		return course(ctx, func(l pipeline.Lesson) error {
			lengths = append(lengths, len(l.Tokens))
			return teach(l)
		})
	}
	names := slices.DeleteFunc(slices.Clone(c.methods), func(name string) bool { return name == "crf" })
	settings := make([]pipeline.Settings, len(names))
	for i, name := range names {
		settings[i] = method.PipelineOf(name)
	}
	models, err := pipeline.Train(ctx, measured, settings...)
	if err != nil {
		return err
	}
	slices.Sort(lengths)
	audience := method.Audience{Style: c.style, Lang: c.lang, Tokens: lengths[len(lengths)/2]}
	for i, name := range names {
		if parts[audience.Part(name)], err = pipeline.Encode(models[i]); err != nil {
			return err
		}
	}
	if len(names) < len(c.methods) {
		parts[audience.Part("crf")], err = method.LearnCRF(ctx, course, nil)
	}
	return err
}

// No training split has citation contexts, so the class of English abstracts also
// gets the openings of whole papers, with the citing sentences of the rest.
const abstractsWithContexts, papersWithContexts = "acm", "krapivin"

func (b *builder) addContexts(ctx context.Context, to *class, taught []class) error {
	const opening = 1200 // bytes
	analyzer := phrase.NewAnalyzer(b.languages)
	for _, paper := range taught[slices.IndexFunc(taught, func(c class) bool { return c.name == papersWithContexts })].examples {
		a, err := analyzer.Analyse(ctx, paper.Doc, to.lang)
		if err != nil {
			return err
		}
		citations, err := related.CitationsOf(ctx, a, nil)
		if err != nil {
			return err
		}
		text := strings.TrimPrefix(paper.Doc.Text, paper.Doc.Title)
		text = text[:strings.LastIndexByte(text[:min(len(text), opening)], '.')+1]
		to.examples = append(to.examples, method.ExampleOf(&read.Record{
			Lang: to.lang, Title: paper.Doc.Title, Text: text, Keyphrases: paper.Keyphrases, Citing: citations.Citing,
		}))
	}
	return nil
}

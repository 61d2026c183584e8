package lang

import (
	"context"
	"math"
	"math/rand/v2"
	"strings"

	"catchword/core/packed"
)

// Material is what one language's model learns from.
type Material struct {
	Code      string
	Sentences []Sentence
	// Texts are untagged. They show which words are common and how they are capitalised.
	Texts []string
}

// Train builds the archive that OpenModels reads. The same material always
// gives the same bytes.
func Train(ctx context.Context, materials []Material) ([]byte, error) {
	parts := map[string][]byte{detectorPart: trainDetector(materials)}
	for i := range materials {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		material := &materials[i]
		// Each stage sees words as the stages before it have left them.
		models := &Models{parts: make(map[string]string)}
		add := func(part string, train func(*Vocabulary, *Material) []byte) {
			parts[material.Code+part] = train(models.NewVocabulary(material.Code), material)
			models.parts[material.Code+part] = string(parts[material.Code+part])
		}
		add(lexiconPart, trainLexicon)
		add(lexiconPart, trainLexicon) // again, now that abbreviations and forms can be told by it
		add(irregularPart, trainIrregulars)
		if Lookup(material.Code).segmented() {
			add(segmenterPart, trainSegmenter)
		}
		add(taggerPart, trainTagger)
	}
	return packed.Pack(parts), nil
}

const (
	epochs = 10
	// featureDropout makes the weak features that unknown words rely on carry weight too.
	featureDropout = 0.15
)

func dropSome(keys []uint64, random *rand.Rand) []uint64 {
	kept := keys[:0]
	for _, key := range keys {
		if random.Float32() >= featureDropout {
			kept = append(kept, key)
		}
	}
	return kept
}

func trainTagger(v *Vocabulary, material *Material) []byte {
	sentences := make([][]Token, len(material.Sentences))
	for i := range sentences {
		sentences[i] = v.goldTokens(&material.Sentences[i])
	}
	learner, random := newPerceptron(tagCount), rand.New(rand.NewPCG(1, 1))
	var words []*Word
	for range epochs {
		for _, i := range random.Perm(len(sentences)) {
			words = v.appendTaggedForms(words[:0], sentences[i])
			forgetSome(words, random)
			learnSentence(learner, words, sentences[i], random)
		}
	}
	return learner.table()
}

// forgetSome makes some rare words unknown, as many are in new text.
func forgetSome(words []*Word, random *rand.Rand) {
	rare := packed.Level(150)
	for i, word := range words {
		if word != &edge && word.Frequency < rare && !word.Is(Stop|Sign) && random.IntN(6) == 0 {
			unknown := *word
			unknown.tags, unknown.certain = 0, false
			words[i] = &unknown
		}
	}
}

func learnSentence(learner *perceptron, words []*Word, sentence []Token, random *rand.Rand) {
	var keys []uint64
	before, previous := NoTag, NoTag
	for i := range sentence {
		window := words[i : i+roles]
		if window[reach].isCertain() {
			before, previous = previous, window[reach].Usual
			continue
		}
		var hashes [roles]uint64
		keys = keys[:0]
		for role, word := range window {
			if word != &edge {
				hashes[role] = lexiconKey(word.Folded)
			}
			keys = appendWordFeatures(keys, word, role)
		}
		history, context := historyFeatures(before, previous), contextFeatures(window, &hashes, previous)
		keys = append(append(keys, history[:]...), context[:]...)
		before, previous = previous, Tag(learner.learn(dropSome(keys, random), int(sentence[i].Tag)))
	}
}

func trainSegmenter(v *Vocabulary, material *Material) []byte {
	type example struct {
		keys  []uint64
		class int
	}
	var examples []example
	for i := range material.Sentences {
		sentence := &material.Sentences[i]
		add := func(keys []uint64, at int) {
			if examples = append(examples, example{keys, 0}); sentence.startsWord(at) {
				examples[len(examples)-1].class = 1
			}
		}
		for _, token := range v.appendWords(nil, sentence.Text, 0) {
			v.eachGap(sentence.Text[token.Start:token.End], token.Word, func(keys []uint64, at int) { add(keys, int(token.Start)+at) })
		}
	}
	learner, random := newPerceptron(segmenterClasses), rand.New(rand.NewPCG(2, 2))
	var keys []uint64
	for range epochs {
		for _, i := range random.Perm(len(examples)) {
			keys = append(keys[:0], examples[i].keys...)
			learner.learn(dropSome(keys, random), examples[i].class)
		}
	}
	return learner.table()
}

// eachGap visits the places where a segmenter may split a spelling.
func (v *Vocabulary) eachGap(spelling string, word *Word, visit func(keys []uint64, at int)) {
	if kind, _ := classAt(spelling, 0); kind == ideograph {
		for at := range spelling {
			if at > 0 {
				visit(v.appendGapFeatures(nil, spelling, at), at)
			}
		}
		return
	}
	for _, gap := range v.Language.cliticGaps(word.Folded) {
		visit(v.appendCliticFeatures(nil, word.Folded, gap), spellingOffset(spelling, len([]rune(word.Folded[:gap.at]))))
	}
}

func trainDetector(materials []Material) []byte {
	var codes []string
	var typical []byte
	var columns [][]byte
	for i := range materials {
		if !Lookup(materials[i].Code).Unspaced {
			column, mean := trigramCosts(&materials[i])
			codes, typical, columns = append(codes, materials[i].Code), append(typical, mean), append(columns, column)
		}
	}
	data := append([]byte(strings.Join(codes, " ")+"\n"), typical...)
	for bucket := range trigramBuckets {
		for _, column := range columns {
			data = append(data, column[bucket])
		}
	}
	return data
}

func trigramCosts(material *Material) (costs []byte, typical byte) {
	counts, total := make([]float64, trigramBuckets), 0.0
	count := func(text string) {
		for bucket := range trigrams(text) {
			counts[bucket]++
			total++
		}
	}
	for _, sentence := range material.Sentences {
		count(sentence.Text)
	}
	// Only a little of the other text, or its topics would stand for the language.
	limit := 6 * total
	for _, text := range material.Texts {
		if total < limit {
			count(sampleOf(text))
		}
	}
	// The same floor for all, so that a language with less text is not favoured on rare trigrams.
	const floor = 1e-6
	costs, mean := make([]byte, trigramBuckets), 0.0
	for bucket, n := range counts {
		cost := math.Round(-costScale * math.Log(n/total+floor))
		costs[bucket], mean = byte(cost), mean+cost*n/total
	}
	return costs, byte(math.Round(mean))
}

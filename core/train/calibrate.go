package train

import (
	"context"
	"math"

	"catchword/core/classify"
	"catchword/core/eval"
	"catchword/core/method"
	"catchword/core/phrase"
)

// listLength is the longest list that is scored.
const listLength = 15

// verdict is a ranker's list for one dev document.
type verdict struct {
	*document
	scores []float64
	right  []bool
	list   []eval.Prediction
}

// calibrate fits the calibrations that the ranker reads, on the dev documents,
// and reports the scores there.
func (b *builder) calibrate(ctx context.Context, ranker method.Ranker, calibrations method.Calibrations) error {
	for _, style := range method.Styles() {
		calibrations[style] = classify.Calibration{Slope: 1}
	}
	verdicts, err := b.judge(ctx, ranker, b.dev)
	if err != nil {
		return err
	}
	for style, ofStyle := range byStyle(verdicts) {
		calibration, err := fitPlatt(ctx, ofStyle)
		if err != nil {
			return err
		}
		for _, v := range ofStyle {
			for i, score := range v.scores {
				v.scores[i] = float64(calibration.Probability(float32(logOdds(score))))
			}
		}
		calibration.Threshold = bestThreshold(ofStyle)
		calibrations[style] = calibration
	}
	b.reportDev(verdicts, calibrations)
	return nil
}

func byStyle(verdicts []verdict) map[method.Style][]verdict {
	groups := make(map[method.Style][]verdict)
	for _, v := range verdicts {
		groups[v.corpus.style] = append(groups[v.corpus.style], v)
	}
	return groups
}

func (b *builder) judge(ctx context.Context, ranker method.Ranker, documents []document) ([]verdict, error) {
	analyzer := phrase.NewAnalyzer(b.languages)
	verdicts := make([]verdict, len(documents))
	for i := range documents {
		v := &verdicts[i]
		v.document = &documents[i]
		a, err := analyzer.Analyse(ctx, v.Document, v.corpus.lang)
		if err != nil {
			return nil, err
		}
		ranking, err := ranker.Rank(ctx, a, v.corpus.style)
		if err != nil {
			return nil, err
		}
		answers := v.answers(a)
		for _, keyphrase := range method.Choose(a, ranking, listLength) {
			v.scores, v.list = append(v.scores, keyphrase.Score), append(v.list, eval.Prediction{Phrase: keyphrase.Phrase})
			v.right = append(v.right, answers.keys[phrase.Key(a.Vocabulary.Words(keyphrase.Phrase))])
		}
	}
	return verdicts, nil
}

func logOdds(probability float64) float64 {
	const margin = 1e-6
	return math.Log((probability + margin) / (1 + margin - probability))
}

// fitPlatt is a logistic regression of the outcome on the log odds.
func fitPlatt(ctx context.Context, verdicts []verdict) (classify.Calibration, error) {
	var scores, weights []float32
	var right []bool
	for _, v := range verdicts {
		for i, score := range v.scores {
			scores, right, weights = append(scores, float32(logOdds(score))), append(right, v.right[i]), append(weights, v.weight)
		}
	}
	return classify.Calibrate(ctx, scores, right, weights)
}

func bestThreshold(verdicts []verdict) float32 {
	best, bestF1 := 0.0, -1.0
	for percent := 5; percent <= 50; percent++ {
		threshold, total := float64(percent)/100, 0.0
		for _, v := range verdicts {
			selected, hits := 0, 0
			for ; selected < len(v.scores) && (selected == 0 || v.scores[selected] >= threshold); selected++ {
				if v.right[selected] {
					hits++
				}
			}
			total += float64(v.weight) * float64(hits) / float64(max(1, selected+len(v.record.Keyphrases)))
		}
		if total > bestF1 {
			best, bestF1 = threshold, total
		}
	}
	return float32(best)
}

func (b *builder) reportDev(verdicts []verdict, calibrations method.Calibrations) {
	for i := range corpora {
		var tally eval.Tally
		for _, v := range verdicts {
			if v.corpus != &corpora[i] {
				continue
			}
			for j, score := range v.scores {
				v.list[j].Selected = j == 0 || float32(score) >= calibrations[v.corpus.style].Threshold
			}
			tally.Add(v.record, v.list)
		}
		if scores := tally.Scores(); scores.Documents > 0 {
			b.report("%-13s dev F1@5 %.1f, F1@10 %.1f, F1@M %.1f", corpora[i].name, scores.At[0].F1, scores.At[1].F1, scores.F1AtM)
		}
	}
}

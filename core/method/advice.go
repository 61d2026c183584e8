package method

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"

	"catchword/assets"
	"catchword/core/boost"
	"catchword/core/classify"
	"catchword/core/feature"
	"catchword/core/lang"
	"catchword/core/nn"
	"catchword/core/nn/kernel"
	"catchword/core/packed"
	"catchword/core/phrase"
	"catchword/core/precedent"
	"catchword/core/wordvec"
)

const (
	// precedents is how many similar documents are asked.
	precedents = 100
	// mostNewcomers of their keyphrases are weighed beside a ranking's own.
	mostNewcomers = 24
	// newcomerMerit is the chance below which one would only pad a list.
	newcomerMerit = 0.12
	// The phrases with at least this chance stand for the document's meaning.
	gistMerit = 0.05
	// clearShare of the votes is worth telling the user.
	clearShare = 0.08
)

// Advice is how much the keyphrases of similar documents count beside the deep model's own view.
// It serves the style Author, the only one that clearly gained on held-out data.
type Advice struct {
	Shelves precedent.Shelves `json:"-"`
	// Ranked judges the phrases that the ranking has, and Newcomers the others.
	Ranked, Newcomers *classify.Model
	Threshold         float32
}

// BundledAdvice returns the model that is built into the program.
var BundledAdvice = sync.OnceValues(func() (*Advice, error) {
	parts, err := packed.Unpack(assets.Precedents)
	advice := new(Advice)
	if err == nil {
		advice.Shelves, err = precedent.Open(parts["shelves"])
	}
	if err = errors.Join(err, json.Unmarshal([]byte(parts["advice"]), advice)); err != nil {
		return nil, fmt.Errorf("precedents: %w", err)
	}
	return advice, nil
})

// Encode returns the bundled file, given the one that the shelves were opened from.
func (v *Advice) Encode(shelves []byte) ([]byte, error) {
	advice, err := json.Marshal(v)
	return packed.Pack(map[string][]byte{"shelves": shelves, "advice": advice}), err
}

// An Adviser weighs a ranker's phrases again, and adds those that similar documents have.
type Adviser struct {
	ranker Ranker
	advice *Advice
	finder precedent.Finder
	static wordvec.Static
	votes  []precedent.Vote
	rows   classify.Matrix
}

// NewAdviser returns one for a ranker whose scores are Calibrated.
func NewAdviser(ranker Ranker, advice *Advice) *Adviser {
	return &Adviser{ranker: ranker, advice: advice, finder: precedent.Finder{Shelves: advice.Shelves}}
}

// Rank implements Ranker.
func (v *Adviser) Rank(ctx context.Context, a *phrase.Analysis, style Style) (Ranking, error) {
	ranking, err := v.ranker.Rank(ctx, a, style)
	if err != nil || style != Author {
		return ranking, err
	}
	entries, ranked, newcomers := v.Describe(a, ranking.Entries)
	if entries == nil {
		return ranking, nil
	}
	scores := make([]float32, len(entries))
	v.advice.Ranked.LogOdds(scores[:ranked.Len()], ranked)
	v.advice.Newcomers.LogOdds(scores[ranked.Len():], newcomers)
	ranking.Entries, ranking.Threshold = entries[:0], v.advice.Threshold
	for i, entry := range entries {
		if entry.Score = boost.Probability(scores[i]); i < ranked.Len() || entry.Score >= newcomerMerit {
			ranking.Entries = append(ranking.Entries, entry)
		}
	}
	return ranking, nil
}

// Describe appends newcomers to a ranking's entries, and gives the features of the old and of the new.
// It returns no entries if the document is too short, or none is like it.
func (v *Adviser) Describe(a *phrase.Analysis, own []Entry) (entries []Entry, ranked, newcomers classify.Matrix) {
	if len(own) == 0 || !saysEnough(a) {
		return nil, ranked, newcomers
	}
	poll := v.finder.Poll(a, precedents)
	if len(poll.Votes) == 0 {
		return nil, ranked, newcomers
	}
	entries, v.votes = own, append(v.votes[:0], make([]precedent.Vote, len(own))...)
	words := make([][]lang.Token, len(own), len(own)+mostNewcomers)
	for i, entry := range own {
		words[i] = a.Words(entry.Model)
	}
	for _, vote := range poll.Votes {
		tokens := a.Vocabulary.Words(vote.Phrase)
		c := a.Find(phrase.Key(tokens))
		if at := indexOf(entries, c); at >= 0 {
			v.votes[at].Join(vote)
		} else if len(entries) < len(own)+mostNewcomers {
			entries, v.votes, words = append(entries, entryOf(a, vote.Phrase, tokens)), append(v.votes, vote), append(words, tokens)
		}
	}
	v.rows.Values = v.rows.Values[:0]
	gist := make([]float32, nn.Width)
	for i, entry := range own {
		if entry.Score >= gistMerit {
			v.addWords(gist, words[i], entry.Score)
		}
	}
	for i := range entries {
		var fit float32
		if i >= len(own) {
			var vector [nn.Width]float32
			v.addWords(vector[:], words[i], 1)
			fit = float32(kernel.Cosine(vector[:], gist))
		}
		row := v.describe(a, entries, i, words[i], &poll, fit)
		v.rows.Width, v.rows.Values = len(row), append(v.rows.Values, row[:]...)
		entries[i].Why |= feature.SimilarPublished.If(i >= len(own) || v.votes[i].Weight >= clearShare*poll.Weight)
	}
	width, split := v.rows.Width, len(own)*v.rows.Width
	return entries, classify.Matrix{Width: width, Values: v.rows.Values[:split]}, classify.Matrix{Width: width, Values: v.rows.Values[split:]}
}

func (v *Adviser) addWords(sum []float32, words []lang.Token, weight float32) {
	for _, token := range words {
		if !token.Is(lang.Stop | lang.Sign) {
			kernel.AddScaled(sum, v.static.Word(token.Folded), weight)
		}
	}
}

func indexOf(entries []Entry, c *phrase.Candidate) int {
	if c == nil {
		return -1
	}
	return slices.IndexFunc(entries, func(e Entry) bool { return e.Candidate == c })
}

// describe takes how near the phrase is in meaning to the best of the ranking.
func (v *Adviser) describe(a *phrase.Analysis, entries []Entry, at int, words []lang.Token, poll *precedent.Poll, fit float32) [25]float32 {
	entry, vote, total := &entries[at], v.votes[at], poll.Weight
	// The best score and the largest vote of the phrases that it stands to in each relation.
	var scores, weights [phrase.Equivalent + 1]float32
	for i := range entries {
		if relation := entry.Bag.Relate(&entries[i].Bag); i != at {
			scores[relation], weights[relation] = max(scores[relation], entries[i].Score), max(weights[relation], v.votes[i].Weight)
		}
	}
	var length, used, uses, titled float32
	for _, token := range words {
		if token.Is(lang.Stop | lang.Sign) {
			continue
		}
		if length++; a.Count(token.Word) > 0 {
			used, uses = used+1, uses+log(1+float32(a.Count(token.Word)))
			titled += oneIf(int(a.Use(token.Word).First) < a.TitleTokens)
		}
	}
	own, length := min(max(entry.Score, 0.002), 0.999), max(length, 1)
	english := a.Vocabulary.Language.Code == "en"
	return [...]float32{
		log(own / (1 - own)), log(float32(len(a.Tokens))), log(total), poll.KnownWords, poll.KnownPairs, fit,
		// Other languages have fewer precedents, so less is known of any text.
		oneIf(english), poll.KnownWords * oneIf(english), poll.KnownPairs * oneIf(english),
		oneIf(vote.Voters > 0), log(1 + float32(vote.Voters)), log(vote.Weight + 0.005), log(vote.Weight/total + 0.004), vote.Likeness, float32(vote.Uses) / 8,
		oneIf(length == 1), oneIf(length > 2), used / length, uses / length, titled / length,
		scores[phrase.Sharing], scores[phrase.Narrower], scores[phrase.Broader], weights[phrase.Narrower] / total, weights[phrase.Broader] / total,
	}
}

func log(x float32) float32 { return float32(math.Log(float64(x))) }

func oneIf(holds bool) float32 {
	if holds {
		return 1
	}
	return 0
}

package anaphora

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"catchword/core/lang"
)

func tokensOf(text string) []lang.Token {
	return lang.Bundled().NewVocabulary("en").AppendParagraph(nil, text, 0, len(text))
}

// links writes each link as "anaphor>antecedent".
func links(text string) (written []string) {
	tokens := tokensOf(text)
	show := func(m Mention) string { return text[tokens[m.Start].Start:tokens[m.End-1].End] }
	for _, link := range Resolve(tokens).Links {
		written = append(written, show(link.Anaphor)+">"+show(link.Antecedent))
	}
	return written
}

func TestLinks(t *testing.T) {
	for text, want := range map[string]string{
		"The server has stored the files. It is fast, and they are small.":           "It>The server|they>the files",
		"Mary met John in the garden. He gave her a book.":                           "He>John|her>Mary",
		"The engine of the boat failed. It was old.":                                 "It>The engine",
		"Peter spoke to Paul. Then Paul blamed himself.":                             "Paul>Paul|himself>Paul",
		"Peter arrived late. The teacher saw him.":                                   "him>Peter",
		"The company raised its prices.":                                             "its>The company",
		"In his youth, Galois studied algebra.":                                      "his>Galois",
		"Anna and Peter opened a shop. They sell bread.":                             "They>Anna and Peter",
		"We thank the owner of the boat, who helped us.":                             "who>the owner",
		"We use a parser that is fast.":                                              "that>a parser",
		"We built a small index. The index is fast. The large index is not.":         "The index>a small index",
		"Margaret Hamilton is a scientist. Later Hamilton wrote many papers.":        "a scientist>Margaret Hamilton|Hamilton>Margaret Hamilton",
		"She joined Acme Corporation in 1986. The company was small.":                "The company>Acme Corporation",
		"The method is simple. It is clear that people like it. It seems we agree.":  "it>The method",
		"The tool is new. It is used to sort, and this makes it easy to find books.": "It>The tool",
	} {
		if got := strings.Join(links(text), "|"); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestClausesAreCounted(t *testing.T) {
	if got := Resolve(tokensOf("A title. The book has been read, and its author said that it will be useful.")).Clauses; got != 4 {
		t.Errorf("got %d clauses", got)
	}
}

func TestAnyWordsGiveSoundLinks(t *testing.T) {
	words := strings.Fields(`it he her they its himself these which who that whose the a and of to is has seems makes easy not
		Mary John van Smith Mr. WHO company book books old 's ' , . ( ) ; 3 when`)
	random := rand.New(rand.NewPCG(1, 0))
	for range 2000 {
		drawn := make([]string, random.IntN(30))
		for i := range drawn {
			drawn[i] = words[random.IntN(len(words))]
		}
		tokens := tokensOf(strings.Join(drawn, " "))
		r := Resolve(tokens)
		for _, link := range r.Links {
			for _, m := range []Mention{link.Anaphor, link.Antecedent} {
				if m.Start < 0 || m.Head < m.Start || m.Head >= m.End || m.End > len(tokens) {
					t.Fatalf("%q has the mention %v", drawn, m)
				}
			}
			if pronouns[tokens[link.Antecedent.Head].Folded] != nil || slices.Contains(r.Pleonastic, link.Anaphor.Head) {
				t.Fatalf("%q has the link %v", drawn, link)
			}
		}
	}
}

func BenchmarkResolve(b *testing.B) {
	for name, times := range map[string]int{"paper": 300, "book": 3000} {
		text := strings.Repeat("Mary wrote a parser, which reads the files of her company. It is clear that they are large. ", times)
		tokens := tokensOf(text)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				Resolve(tokens)
			}
		})
	}
}

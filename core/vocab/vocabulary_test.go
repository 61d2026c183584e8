package vocab

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"catchword/core/meaning"
	"catchword/core/nn"
	"catchword/core/nn/kernel"
)

func TestResolve(t *testing.T) {
	v := listOf(t, "Anemia, Sickle Cell@en", "Automobiles@en|Cars@en", "Reading (England)@en", "Organization@en", "WHO@en",
		"Bank@en|Shore@en", "Coast@en|Shore@en", "Cars (Film)@en", "France -- History@en", "sade@fi", "säde@fi")
	for typed, want := range map[string]string{
		"sickle cell anemia": "Anemia, Sickle Cell", "anemia, sickle cell.": "Anemia, Sickle Cell", "CARS": "Automobiles", "automobile": "Automobiles",
		"Reading": "", "reading (england)": "Reading (England)", "organ": "", "who": "", "WHO": "WHO", "Shore": "", "": "", "--": "",
		"France--History": "France -- History", "säde": "säde", "sade": "sade",
	} {
		got := ""
		if id, found := v.Resolve(typed, "en"); found {
			got = v.Label(id, "en")
		}
		if got != want {
			t.Errorf("%q resolves to %q, want %q", typed, got, want)
		}
	}
}

func TestComplete(t *testing.T) {
	v := listOf(t, "Anemia, Sickle Cell", "Cell division", "Cells", "Stem cells", "Automobiles|Cars", "Café culture")
	for typed, want := range map[string]string{
		"cell": "Cells|Cell division|Stem cells|Anemia, Sickle Cell", "sick ane": "Anemia, Sickle Cell", "car": "Automobiles (Cars)",
		"CAFE": "Café culture", "ell": "", " ": "",
	} {
		var got []string
		for _, c := range v.Complete(typed, "en", 5) {
			if got = append(got, v.Label(c.ID, "en")); c.Via != "" {
				got[len(got)-1] += " (" + c.Via + ")"
			}
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q completes to %q, want %q", typed, got, want)
		}
	}
}

func bilingual() *Source {
	return &Source{Drafts: []Draft{
		{URI: "http://x/insects", Texts: []Text{{"Insects", "en", Preferred}, {"Insectes", "fr", Preferred}}, Narrower: []string{"http://x/bees", "http://y/elsewhere"}},
		{URI: "http://x/bees", Texts: []Text{
			{"Abeilles", "fr", Preferred}, {"Bees", "en", Preferred}, {"Apoidea", "en", Alternative}, {"Bes", "en", Hidden}, {"Not wasps.", "en", ScopeNote}, {"595.79", "", Notation},
		}, Related: []string{"http://x/honey"}},
		{URI: "http://x/honey", Texts: []Text{{" Honey\n", "en", Preferred}, {"Miel", "fr", Preferred}}},
		{URI: "http://x/old", Texts: []Text{{"Hexapods", "en", Preferred}}, Deprecated: true},
		{URI: "http://x/mute"},
	}}
}

func TestConcept(t *testing.T) {
	v, err := New(bilingual(), Options{})
	if err != nil {
		t.Fatal(err)
	}
	if want := (Info{Lang: "en", Languages: []string{"en", "fr"}, Concepts: 3, Labels: 8, Links: 2, Deprecated: 1, Unlabelled: 1}); !reflect.DeepEqual(v.Info, want) {
		t.Errorf("the report is %+v", v.Info)
	}
	id, _ := v.ByURI("https://x/bees")
	want := Concept{
		URI: "http://x/bees", Label: "Bees", Notation: "595.79", ScopeNote: "Not wasps.", Alternatives: []string{"Apoidea"},
		Broader: []Link{{"http://x/insects", "Insects"}}, Related: []Link{{"http://x/honey", "Honey"}},
	}
	if got := v.Concept(id, "de"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := v.Label(id, "fr"); got != "Abeilles" {
		t.Errorf("a French document is shown %q", got)
	}
	if v, err = New(bilingual(), Options{Lang: "fr"}); err != nil || v.Label(id, "en") != "Abeilles" {
		t.Errorf("the chosen language does not hold: %v", err)
	}
	if _, err = New(bilingual(), Options{Lang: "de"}); err == nil || !strings.Contains(err.Error(), "en, fr") {
		t.Errorf("a language that it lacks gives %v", err)
	}
	if _, err = New(&Source{}, Options{}); !errors.Is(err, ErrEmpty) {
		t.Errorf("no concepts give %v", err)
	}
}

func TestHeading(t *testing.T) {
	const lcsh = "http://id.loc.gov/authorities/subjects/"
	v, err := New(&Source{Drafts: []Draft{
		{URI: lcsh + "1", Texts: []Text{{Value: "France--History--1789-1799--Fiction"}}},
		{URI: lcsh + "2", Texts: []Text{{Value: "France"}}, Kind: Place},
		{URI: lcsh + "3", Texts: []Text{{Value: "Fiction"}}, Kind: Genre, Subdivision: true},
		{URI: lcsh + "4", Texts: []Text{{Value: "Fiction"}}},
	}}, Options{Lang: "en"})
	if err != nil {
		t.Fatal(err)
	}
	want := Heading{lcsh + "1", Scheme{"lcsh", "LCSH"}, "en", []Part{{"France", Place}, {"History", Topic}, {"1789-1799", Period}, {"Fiction", Genre}}}
	if got := v.Heading(0, "", "en"); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	if id, _ := v.Resolve("Fiction", "en"); id != 3 {
		t.Errorf("the label resolves to concept %d, and not to the main heading", id)
	}
}

// Whatever is built can be read back, finds each label, and refuses to open when it is cut short.
func TestRandomVocabularies(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 0))
	words := strings.Fields("bee Honey of the ÉTÉ (x) C++ -- 42 والمكتبة 学习 a, \x00 \xff straße UK <b>")
	for range 40 {
		source, n := &Source{}, 1+random.IntN(30)
		uri := func(i int) string { return fmt.Sprintf("urn:%02d", i) }
		parents := make([]int, n)
		for i := range n {
			label := fmt.Sprintf("w%dx", i)
			for range random.IntN(5) {
				label += " " + words[random.IntN(len(words))]
			}
			parents[i] = random.IntN(n)
			source.Drafts = append(source.Drafts, Draft{URI: uri(i), Texts: []Text{{Value: label, Lang: []string{"", "en", "de"}[i%3]}}, Broader: []string{uri(parents[i])}})
		}
		random.Shuffle(n, func(i, j int) { source.Drafts[i], source.Drafts[j] = source.Drafts[j], source.Drafts[i] })
		file, err := Build(source, Options{})
		v, openErr := Open(file)
		if err != nil || openErr != nil || v.Concepts != n {
			t.Fatal(err, openErr)
		}
		for id := range ID(n) {
			label, parent := v.Label(id, "en"), ID(parents[id])
			if found, ok := v.Resolve(label, "en"); !ok || found != id || v.URI(id) != uri(int(id)) || v.Complete(label, "en", 1)[0].ID != id {
				t.Fatalf("%q is not found as concept %d", label, id)
			}
			if parent != id && (!slices.Contains(v.Narrower(parent), id) || !v.Under(id, []ID{parent})) || v.Under(id, []ID{ID(n)}) {
				t.Fatalf("the links of concept %d are wrong", id)
			}
		}
		if _, err := Open(file[:random.IntN(len(file))]); !errors.Is(err, ErrDamaged) {
			t.Fatalf("a file that is cut short gives %v", err)
		}
	}
}

func TestVectors(t *testing.T) {
	v := listOf(t, "Steuerrecht", "Imkerei", "Atomphysik")
	block, err := v.EncodeBlock(t.Context(), 0, nil)
	texts, textsErr := meaning.Of(t.Context(), "atomic physics", "Imkerei")
	if err != nil || textsErr != nil || !IsSound(block) {
		t.Fatal(err, textsErr)
	}
	vectors := OpenVectors(v, block)
	if best := Best(vectors.Products(nil, texts[0].Unit()).Row(0), 2); len(best) != 2 || best[0] != 2 {
		t.Errorf("the nearest concepts to an English phrase are %v", best)
	}
	if fit := kernel.Dot(vectors.Unit(make([]float32, nn.Width), 1), texts[1].Unit()); fit < 0.999 {
		t.Errorf("a stored vector has the cosine %f with its label's", fit)
	}
	if block[100]++; IsSound(block) {
		t.Error("a changed block passes for sound")
	}
}

func BenchmarkComplete(b *testing.B) {
	random, labels := rand.New(rand.NewPCG(1, 0)), make([]string, 100_000)
	for i := range labels {
		labels[i] = fmt.Sprintf("%x %x@en", random.Uint32(), random.Uint32())
	}
	v := listOf(b, labels...)
	for i := 0; b.Loop(); i++ {
		v.Complete(labels[i%len(labels)][:1+i%4], "en", 10)
	}
}

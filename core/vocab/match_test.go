package vocab

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"catchword/core/lang"
	"catchword/core/phrase"
	"catchword/core/read"
)

// listOf makes a concept of each label, or of several that a bar parts. "@xx" gives the language.
func listOf(t testing.TB, labels ...string) *Vocabulary {
	t.Helper()
	source := &Source{}
	for i, all := range labels {
		d := Draft{URI: fmt.Sprintf("urn:t:%03d", i)}
		for j, label := range strings.Split(all, "|") {
			value, code, _ := strings.Cut(label, "@")
			d.Texts = append(d.Texts, Text{value, code, Role(min(j, 1))})
		}
		source.Drafts = append(source.Drafts, d)
	}
	v, err := New(source, Options{})
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func analyse(t testing.TB, code, text string) *phrase.Analysis {
	t.Helper()
	a, err := phrase.NewAnalyzer(lang.Bundled()).Analyse(t.Context(), (&read.Record{Text: text}).Document(), code)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func TestLabelsInText(t *testing.T) {
	for _, c := range []struct{ name, code, label, text, want string }{
		{"no language", "en", "Bees", "A bee visits each flower.", "bee"},
		{"no language, in French", "fr", "Abeilles", "Une abeille visite chaque fleur.", "abeille"},
		{"inflection", "en", "Solar panels@en", "A solar panel cracks. Solar panels age.", "solar panel|Solar panels"},
		{"a derivation", "en", "Pollution@en", "The river is polluted.", "polluted"},
		{"a stem too short to tell", "fr", "Logement@fr", "Les logs des serveurs sont lus dans les logements.", "logements"},
		{"an alternative label", "en", "Automobiles@en|Cars@en", "We drove a car.", "car"},
		{"an inverted label", "en", "Anemia, Sickle Cell@en", "Children with sickle cell anemia suffer.", "sickle cell anemia"},
		{"word order", "en", "Water pollution@en", "We study the pollution of the water.", "pollution of the water"},
		{"across punctuation", "en", "Bread cheese@en", "We sell bread, and cheese.", ""},
		{"across a conjunction", "en", "Bread cheese@en", "We sell bread and cheese.", ""},
		{"a label's own conjunction", "en", "Research and development@en", "They fund research & development.", "research & development"},
		{"a short label", "en", "UK@en", "Farms in the UK are small.", "UK"},
		{"an acronym that is a word", "en", "WHO@en", "Those who farm are few.", ""},
		{"an acronym's plural", "en", "SVM@en", "We compare SVMs with trees.", "SVMs"},
		{"a word that is an acronym", "en", "Aid@en", "Many people in Africa have AIDS.", ""},
		{"a homograph", "en", "Reading (England)@en", "Children in England lack reading skills.", ""},
		{"a homograph that opens a sentence", "en", "Reading (England)@en", "Reading skills matter in school.", ""},
		{"the name itself", "en", "Reading (England)@en", "The train stops at Reading and at Oxford.", "Reading"},
		{"a qualifier that is no name", "en", "Cells (Biology)@en", "Each cell divides.", "cell"},
		{"a preposition that opens a label", "en", "Down syndrome@en", "This syndrome is rare.", ""},
		{"a letter", "en", "Vitamin A@en", "Carrots have vitamin A and no vitamin D.", "vitamin A"},
		{"technical tokens", "en", "C++@en", "We use C, C# and C++.", "C++"},
		{"hyphens", "en", "COVID-19@en", "After Covid-19 came COVID 19 tests.", "Covid-19|COVID 19"},
		{"one word for two", "en", "Data sets@en", "The dataset is large.", "dataset"},
		{"two words for one", "en", "Datasets@en", "The data set is large.", "data set"},
		{"elision", "fr", "Analyse des données@fr", "Il fait l'analyse de données.", "analyse de données"},
		{"a German head", "de", "Reform@de", "Die Steuerreformen scheitern.", "Steuerreformen"},
		{"a German modifier", "de", "Recht@de", "Die Rechtsgeschichte lebt.", "Rechtsgeschichte"},
		{"German hyphens", "de", "Finite-Volumen-Methode@de", "Wir nutzen die Finite Volumen Methode.", "Finite Volumen Methode"},
		{"Finnish cases", "fi", "kirjastot@fi", "Olin eilen kirjastossa.", "kirjastossa"},
		{"a Finnish compound", "fi", "neuvolat@fi", "Kävimme lastenneuvolassa.", "lastenneuvolassa"},
		{"no compounds in English", "en", "Port@en", "We report on transport.", ""},
		{"Arabic clitics", "ar", "مكتبة رقمية@ar", "الكتب مفيدة. والمكتبة الرقمية تنمو.", "المكتبة الرقمية"},
		{"Romanian commas", "ro", "Științe@ro", "Despre ştiinţe se scrie mult.", "ştiinţe"},
		{"no spaces", "zh", "机器学习@zh", "机器学习改变医学。", "机器学习"},
		{"a borrowed term", "en", "Data Mining@de", "We teach data mining.", "data mining"},
	} {
		t.Run(c.name, func(t *testing.T) {
			a := analyse(t, c.code, c.text)
			var found []string
			for _, m := range NewMatcher().Find(listOf(t, c.label, "Zebra"), a) {
				for _, o := range m.Occurrences {
					span := a.Span(o.Occurrence)
					found = append(found, a.Doc.Text[span.Start:span.End])
				}
			}
			if got := strings.Join(found, "|"); got != c.want {
				t.Errorf("%q in %q: found %q, want %q", c.label, c.text, got, c.want)
			}
		})
	}
}

func TestMatchesKnowOfEachOther(t *testing.T) {
	v := listOf(t, "Energy", "Solar energy", "Mercury (Planet)", "Mercury (Element)")
	matches := NewMatcher().Find(v, analyse(t, "en", "There is solar energy on the planet called Mercury."))
	if len(matches) != 4 {
		t.Fatalf("found %+v", matches)
	}
	if !matches[0].Occurrences[0].Nested || matches[1].Occurrences[0].Nested {
		t.Errorf("only the shorter label is nested: %+v", matches[:2])
	}
	if matches[2].Unconfirmed || !matches[3].Unconfirmed || matches[2].Occurrences[0].Rivals != 1 {
		t.Errorf("the text confirms the planet alone: %+v", matches[2:])
	}
}

func TestCapitalsMarkNoAcronymWhereAllLabelsHaveThem(t *testing.T) {
	v := listOf(t, "BEES", "HONEY PRODUCTION", "POLLINATION")
	matches := NewMatcher().Find(v, analyse(t, "en", "A bee is at work."))
	if !slices.ContainsFunc(matches, func(m Match) bool { return v.Label(m.ID, "en") == "BEES" && len(m.Occurrences) == 1 }) {
		t.Errorf("found %+v", matches)
	}
}

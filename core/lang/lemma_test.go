package lang

import "testing"

func TestLemmasComeFromFormsAndThenFromEndings(t *testing.T) {
	var sentences []Sentence
	add := func(form, lemma string) {
		sentences = append(sentences, Sentence{Text: form, Words: []TaggedWord{{End: len(form), Tag: Noun, Lemma: lemma}}})
	}
	add("الدروس", "دَرس")
	for _, letter := range "بتثجحخدذ" {
		add("مكت"+string(letter)+"ات", "مكت"+string(letter)+"ة")
	}
	lemmas, v := Bundled().TrainLemmas("ar", sentences), Bundled().NewVocabulary("ar")
	for form, want := range map[string]string{"دروس": "درس", "الجامعات": "جامعة", "المدرس": "مدرس"} {
		if got := lemmas.Of(v.whole(form)); got != want {
			t.Errorf("the lemma of %s is %s, want %s", form, got, want)
		}
	}
}

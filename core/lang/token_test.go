package lang_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"catchword/core/lang"
)

func tokenise(code, text string) []lang.Token {
	return lang.Bundled().NewVocabulary(code).AppendParagraph(nil, text, 0, len(text))
}

// written joins the tokens as they stand in the text, with ¶ before each later sentence.
func written(text string, tokens []lang.Token) string {
	var parts []string
	for i, token := range tokens {
		if i > 0 && token.At(lang.OpensSentence) {
			parts = append(parts, "¶")
		}
		parts = append(parts, text[token.Start:token.End])
	}
	return strings.Join(parts, " ")
}

func TestTokensAndSentences(t *testing.T) {
	for _, c := range [][3]string{
		{"en", "We use C++, C# and .NET. R&D on TCP/IP and/or Node.js costs 3,000.50.", "We use C++ , C# and .NET . ¶ R&D on TCP/IP and / or Node.js costs 3,000.50 ."},
		{"en", "Dr. Lee grew E. coli in the U.S. today. It needs vitamin D. The end.", "Dr. Lee grew E. coli in the U.S. today . ¶ It needs vitamin D . ¶ The end ."},
		{"en", "Mail a.b@c.org (see https://c.org/x?y=1). Kim's CD4+ cells don't.", "Mail a.b@c.org ( see https://c.org/x?y=1 ) . ¶ Kim 's CD4+ cells don't ."},
		{"en", "It was lost.The next came. \"Why?\" Nobody knew.", "It was lost . ¶ The next came . ¶ \" Why ? \" ¶ Nobody knew ."},
		{"fr", "Aujourd'hui l’analyse qu'il fait", "Aujourd'hui l’ analyse qu' il fait"},
		{"it", "storia dell'arte", "storia dell' arte"},
		{"tr", "Türkiye'nin başkenti", "Türkiye 'nin başkenti"},
		{"ar", "وَالمكتبة للطلاب. مدينتها", "وَ المكتبة ل لطلاب . ¶ مدينت ها"},
		{"zh", "我们学习历史。他们使用GPU。", "我们 学习 历史 。 ¶ 他们 使用 GPU 。"},
		{"ja", "東京の大学で研究する。", "東京 の 大学 で 研究 する 。"},
	} {
		if got := written(c[1], tokenise(c[0], c[1])); got != c[2] {
			t.Errorf("%s:\n got %s\nwant %s", c[0], got, c[2])
		}
	}
}

func TestTags(t *testing.T) {
	for _, c := range [][3]string{
		{"en", "They book a new book.", "PRON VERB DET ADJ NOUN PUNCT"},
		{"it", "La porta della casa rossa è aperta", "DET NOUN ADP NOUN ADJ AUX ADJ"},
		{"pt", "Ela comprou um livro novo", "PRON VERB DET NOUN ADJ"},
		{"ro", "Ea citește o carte bună", "PRON VERB DET NOUN ADJ"},
		{"ar", "في المدينة القديمة", "ADP NOUN ADJ"},
		{"xx", "ka lumbara, 7", "DET NOUN PUNCT NUM"},
	} {
		var tags []string
		for _, token := range tokenise(c[0], c[1]) {
			tags = append(tags, token.Tag.String())
		}
		if got := strings.Join(tags, " "); got != c[2] {
			t.Errorf("%q is tagged %s, want %s", c[1], got, c[2])
		}
	}
}

func TestTokensTileAnyText(t *testing.T) {
	bits := strings.Split("a|B|NET|é|e\u0301|ﬁ|7|.|,|'|’|s|l|-|+|#|@|://|/|(| | |\u00a0|\u00ad|و|ل|ال|كتب|ها|َ|ـ|ﻻ|ﷺ|机器|の|。|İ|\xff|😀", "|")
	random := rand.New(rand.NewPCG(1, 1))
	for _, code := range []string{"en", "fr", "ar", "zh", "tr", "xx"} {
		vocabulary := lang.Bundled().NewVocabulary(code)
		for range 5000 {
			var text strings.Builder
			for range random.IntN(12) {
				text.WriteString(bits[random.IntN(len(bits))])
			}
			checkTiling(t, text.String(), vocabulary.AppendParagraph(nil, text.String(), 0, text.Len()))
		}
	}
}

// checkTiling checks that tokens are in order and leave out nothing but space.
func checkTiling(t *testing.T, text string, tokens []lang.Token) {
	t.Helper()
	at := int32(0)
	for _, token := range tokens {
		if token.Start < at || token.End <= token.Start || strings.TrimSpace(text[at:token.Start]) != "" {
			t.Fatalf("%q is cut into %q", text, written(text, tokens))
		}
		at = token.End
	}
	if strings.TrimSpace(text[at:]) != "" {
		t.Fatalf("the end of %q is lost", text)
	}
}

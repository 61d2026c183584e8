package unigram_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"catchword/core/nn"
	"catchword/core/nn/unigram"
)

func TestPiecesAreTheReferenceTokenizers(t *testing.T) {
	tokenizer := nn.Bundled().Pieces.NewTokenizer()
	for _, c := range []struct {
		text  string
		ids   []int32
		spans string
	}{
		{"", nil, ""},
		{"  Two\twords \r\n", []int32{32964, 34153}, "Two|words"},
		{"ﬁne café, cafe\u0301", []int32{5885, 26216, 4, 26216}, "ﬁne|café|,|cafe\u0301"},
		{"ＡＢＣ ½ ㍿", []int32{47457, 78660, 6, 93743}, "ＡＢＣ|½||㍿"},
		{"a\u200bb\u00adc\ad", []int32{10, 876, 231, 71574}, "a|b|\u00ad|c\ad"},
		{"x 𓀀𓀁 y", []int32{1022, 6, unigram.Unknown, 113}, "x||𓀀𓀁|y"},
		{"a▁b ▁ ▁▁c", []int32{10, 876, 501}, "a|b|c"},
		{"👩\u200d🔬 C++", []int32{6, 244785, 6, 245928, 313, 37223}, "|👩||🔬|C|++"},
		{"a\ufffdb", []int32{10, 876}, "a|b"},
		{"a\xffb", []int32{10, 876}, "a|b"},
	} {
		var ids []int32
		var spans []string
		for _, p := range tokenizer.Append(nil, c.text) {
			ids, spans = append(ids, p.ID), append(spans, c.text[p.Start:p.End])
		}
		if !slices.Equal(ids, c.ids) || strings.Join(spans, "|") != c.spans {
			t.Errorf("%q gives %v %q, want %v %q", c.text, ids, spans, c.ids, c.spans)
		}
	}
}

func TestTextCannotSpellASpecialPiece(t *testing.T) {
	for _, p := range nn.Bundled().Pieces.NewTokenizer().Append(nil, "<s> <pad> </s> <unk> <mask>") {
		if p.ID <= unigram.Unknown || p.ID == 250001 {
			t.Errorf("piece %+v is special", p)
		}
	}
}

func TestABrokenCharacterDoesNotJoinTheWhiteSpaceBeforeIt(t *testing.T) {
	tokenizer := nn.Bundled().Pieces.NewTokenizer()
	if alone, after := tokenizer.Append(nil, "\xe0\x00"), tokenizer.Append(nil, "\n\xe0\x00"); len(alone) != len(after) {
		t.Errorf("alone it gives %v, and after a line break %v", alone, after)
	}
}

func TestAnyBytesGiveOrderedSpansAndWordsAreIndependent(t *testing.T) {
	tokenizer := nn.Bundled().Pieces.NewTokenizer()
	anyText := rapid.OneOf(rapid.String(), rapid.Map(rapid.SliceOf(rapid.Byte()), func(b []byte) string { return string(b) }))
	rapid.Check(t, func(t *rapid.T) {
		a, b := anyText.Draw(t, "a")+"\n", anyText.Draw(t, "b")
		whole, parts := tokenizer.Append(nil, a+b), tokenizer.Append(tokenizer.Append(nil, a), b)
		if !slices.EqualFunc(whole, parts, func(x, y unigram.Piece) bool { return x.ID == y.ID }) {
			t.Fatalf("whole %v, in parts %v", whole, parts)
		}
		var last unigram.Piece
		for _, p := range whole {
			if p.Start < last.Start || p.End < last.End || p.End < p.Start || p.End > len(a+b) {
				t.Fatalf("%+v follows %+v", p, last)
			}
			last = p
		}
	})
}

func BenchmarkAppend(b *testing.B) {
	tokenizer := nn.Bundled().Pieces.NewTokenizer()
	text := strings.Repeat("Librarians file reports under established subject headings. Извлечение ключевых слов. ", 100)
	var pieces []unigram.Piece
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		pieces = tokenizer.Append(pieces[:0], text)
	}
}

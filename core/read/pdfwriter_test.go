package read_test

import (
	"bytes"
	"crypto/md5"
	"crypto/rc4"
	"fmt"
	"strings"
)

// The fonts of a test's PDF. unmapped has codes that stand for no characters.
const (
	regular  = "R"
	bold     = "B"
	italic   = "I"
	arabic   = "A"
	unmapped = "U"
)

// sheet is the content of one A4 page. Its y grows downwards.
type sheet struct{ strings.Builder }

// put draws ASCII text. Octal escapes reach the rest of Adobe's standard encoding.
func (s *sheet) put(font string, size, x, y float64, text string) *sheet {
	text = strings.NewReplacer("(", `\(`, ")", `\)`).Replace(text)
	fmt.Fprintf(s, "BT /%s %g Tf %g %g Td (%s) Tj ET\n", font, size, x, 842-y, text)
	return s
}

// column draws lines of body text, and returns the y of the line after them.
func (s *sheet) column(x, y float64, lines ...string) float64 {
	for _, line := range lines {
		s.put(regular, 10, x, y, line)
		y += 12
	}
	return y
}

// wrap cuts text into lines of at most so many bytes.
func wrap(text string, width int) (lines []string) {
	for len(text) > width {
		cut := strings.LastIndexByte(text[:width+1], ' ')
		lines, text = append(lines, text[:cut]), text[cut+1:]
	}
	return append(lines, text)
}

type pdfFile struct {
	pages []*sheet
	// info and catalog are entries for those dictionaries.
	info, catalog string
	xmp           string
	// encrypted files use the standard handler's revision 2.
	encrypted bool
	password  string
	// picture is a grey image, width by height, that "/P Do" draws.
	picture       []byte
	width, height int
}

func pdfOf(pages ...*sheet) string { return pdfFile{pages: pages}.String() }

// arabicCodes gives the meaning of the arabic font's codes from "a" on. The last
// is the ligature lam-alef.
var arabicCodes = []string{"0627", "0644", "0645", "0643", "062A", "0628", "0629", "0633", "0642", "0646", "0648", "06440627"}

func (f pdfFile) String() string {
	const firstPage = 7
	owner, user, key := f.keys()
	var objects []string
	stream := func(dictionary string, data []byte) {
		if f.encrypted {
			number := len(objects) + 1
			sum := md5.Sum(append(bytes.Clone(key), byte(number), byte(number>>8), 0, 0, 0))
			data = rc4Of(sum[:10], data)
		}
		objects = append(objects, fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", dictionary, len(data), data))
	}
	var kids, characterMap strings.Builder
	for i := range f.pages {
		fmt.Fprintf(&kids, "%d 0 R ", firstPage+2*i)
	}
	for i, code := range arabicCodes {
		fmt.Fprintf(&characterMap, "<%02X> <%s>\n", 'a'+i, code)
	}
	font := func(name, base, more string) string {
		return "/" + name + "<</Type/Font/Subtype/Type1/BaseFont/" + base + more + ">>"
	}
	fonts := font(regular, "Times-Roman", "") + font(bold, "Times-Bold", "") + font(italic, "Times-Italic", "") + font(arabic, "Courier", "/ToUnicode 4 0 R") +
		font(unmapped, "Courier-Oblique", "/Encoding<</Differences[1"+strings.Repeat("/g1", 8)+"]>>")
	objects = append(objects, "<</Type/Catalog/Pages 2 0 R/Metadata 5 0 R"+f.catalog+">>",
		fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d/MediaBox[0 0 595 842]/Resources<</Font<<%s>>/XObject<</P 6 0 R>>>>>>", &kids, len(f.pages), fonts),
		"<<"+f.info+">>")
	stream("", fmt.Appendf(nil, "begincmap\n1 begincodespacerange\n<00> <FF>\nendcodespacerange\n%d beginbfchar\n%sendbfchar\nendcmap", len(arabicCodes), &characterMap))
	stream("/Type/Metadata", []byte(f.xmp))
	stream(fmt.Sprintf("/Subtype/Image/Width %d/Height %d/ColorSpace/DeviceGray/BitsPerComponent 8", f.width, f.height), f.picture)
	for _, page := range f.pages {
		objects = append(objects, fmt.Sprintf("<</Type/Page/Parent 2 0 R/Contents %d 0 R>>", len(objects)+2))
		stream("", []byte(page.String()))
	}
	var out, table strings.Builder
	out.WriteString("%PDF-1.4\n")
	for i, object := range objects {
		fmt.Fprintf(&table, "%010d 00000 n \n", out.Len())
		fmt.Fprintf(&out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	security := ""
	if f.encrypted {
		security = fmt.Sprintf("/Encrypt<</Filter/Standard/V 1/R 2/P -64/O<%x>/U<%x>>>/ID[(id)(id)]", owner, user)
	}
	fmt.Fprintf(&out, "xref\n0 %d\n0000000000 65535 f \n%strailer\n<</Size %[1]d/Root 1 0 R/Info 3 0 R%[3]s>>\nstartxref\n%d\n%%%%EOF\n",
		len(objects)+1, &table, security, out.Len())
	return out.String()
}

// keys follows ISO 32000-1, 7.6.3.
func (f pdfFile) keys() (owner, user, key []byte) {
	const padding = "\x28\xBF\x4E\x5E\x4E\x75\x8A\x41\x64\x00\x4E\x56\xFF\xFA\x01\x08\x2E\x2E\x00\xB6\xD0\x68\x3E\x80\x2F\x0C\xA9\xFE\x64\x53\x69\x7A"
	padded := (f.password + padding)[:32]
	ownerKey := md5.Sum([]byte(("owner" + padding)[:32]))
	owner = rc4Of(ownerKey[:5], []byte(padded))
	sum := md5.Sum([]byte(padded + string(owner) + "\xC0\xFF\xFF\xFFid"))
	return owner, rc4Of(sum[:5], []byte(padding)), sum[:5]
}

func rc4Of(key, data []byte) []byte {
	cipher, _ := rc4.NewCipher(key)
	out := make([]byte, len(data))
	cipher.XORKeyStream(out, data)
	return out
}

package ocr

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"catchword/core/read/draft"
	"catchword/core/read/layout"
)

// result is one reading of an image.
type result struct {
	pages []layout.Page
	words int
	// confidence is the mean over characters.
	confidence float32
}

func (r result) text() string {
	var text strings.Builder
	for _, page := range r.pages {
		for _, line := range page.Lines {
			text.WriteString(line.Text + " ")
		}
	}
	return text.String()
}

// hocrReader follows Tesseract's report, whose elements carry their geometry in
// attributes such as title="bbox 10 20 300 45; x_size 25".
type hocrReader struct {
	result
	scale float32 // points in a pixel

	line           layout.Line
	lineText       []byte
	lineConfidence float32
	wordConfidence float32
	inWord         bool
	// quarters is how far the current line is turned, and turns the same for each
	// line of the page.
	quarters int
	turns    []int
	// paragraph is the place of the current paragraph's first line.
	paragraph  int
	characters int
}

func parseHOCR(hocr string, dpi float64) result {
	r := hocrReader{scale: float32(72 / dpi)}
	tokens := html.NewTokenizer(strings.NewReader(hocr))
	for tokens.Next() != html.ErrorToken {
		token := tokens.Token()
		if token.Type == html.TextToken && r.inWord {
			r.addWord(draft.Clean(token.Data))
		}
		r.inWord = false
		if token.Type == html.StartTagToken {
			r.start(token, dpi)
		}
	}
	r.endPage()
	r.confidence /= float32(max(r.characters, 1))
	for i := range r.pages {
		evenOutSizes(r.pages[i].Lines, 0.22)
	}
	return r.result
}

func (r *hocrReader) start(token html.Token, dpi float64) {
	var class, title string
	for _, attribute := range token.Attr {
		switch attribute.Key {
		case "class":
			class = attribute.Val
		case "title":
			title = attribute.Val
		}
	}
	box := property(title, "bbox")
	switch class {
	case "ocr_page":
		r.endPage()
		if dpi == 0 {
			const heightOfA4 = 842
			r.scale = heightOfA4 / max(box[2], box[3], 1)
		}
		r.pages, r.paragraph = append(r.pages, layout.Page{Width: box[2] * r.scale, Height: box[3] * r.scale}), 0
	case "ocr_par":
		r.endParagraph()
	case "ocr_line", "ocr_header", "ocr_caption", "ocr_textfloat":
		r.endLine()
		r.startLine(box, title)
	case "ocrx_word":
		r.inWord, r.wordConfidence = true, property(title, "x_wconf")[0]
	}
}

func (r *hocrReader) startLine(box [4]float32, title string) {
	if len(r.pages) == 0 {
		return
	}
	page := &r.pages[len(r.pages)-1]
	left, top, right, bottom := box[0]*r.scale, box[1]*r.scale, box[2]*r.scale, box[3]*r.scale
	r.line = layout.Line{Left: left, Right: right, Uniform: true}
	r.line.Size = max(property(title, "x_size")[0]*r.scale, 1)
	slope := property(title, "baseline")
	r.line.Baseline = bottom + slope[1]*r.scale + slope[0]*(right-left)/2
	switch r.quarters = int(property(title, "textangle")[0]) / 90 & 3; r.quarters {
	case 1:
		r.line.Left, r.line.Right, r.line.Baseline = page.Height-bottom, page.Height-top, right
	case 2:
		r.line.Left, r.line.Right, r.line.Baseline = page.Width-right, page.Width-left, page.Height-top
	case 3:
		r.line.Left, r.line.Right, r.line.Baseline = top, bottom, page.Width-left
	}
}

// property returns the numbers after a name in a title attribute.
func property(title, name string) (values [4]float32) {
	for item := range strings.SplitSeq(title, "; ") {
		if rest, found := strings.CutPrefix(item, name+" "); found {
			for i, field := range strings.SplitN(rest, " ", len(values)) {
				value, _ := strconv.ParseFloat(field, 32)
				values[i] = float32(value)
			}
		}
	}
	return values
}

func (r *hocrReader) addWord(word string) {
	if word == "" {
		return
	}
	if len(r.lineText) == 0 && (word == "¢" || word == "®" || word == "«" || word == "°") {
		word = "•"
	}
	if n := len(r.lineText); n > 0 && r.lineText[n-1] == '-' {
		r.lineText = append(append(r.lineText, ' '), word...)
	} else {
		r.lineText = draft.JoinLine(r.lineText, word)
	}
	r.words++
	r.characters += len(word)
	r.confidence += r.wordConfidence * float32(len(word))
	r.lineConfidence += r.wordConfidence * float32(len(word)+1)
}

func (r *hocrReader) endLine() {
	// Below this, a line is the grain of a photograph.
	const noise = 30
	if len(r.lineText) > 0 && len(r.pages) > 0 && r.lineConfidence > noise*float32(len(r.lineText)) {
		page := &r.pages[len(r.pages)-1]
		r.line.Text = string(r.lineText)
		page.Lines, r.turns = append(page.Lines, r.line), append(r.turns, r.quarters)
	}
	r.lineText, r.lineConfidence = r.lineText[:0], 0
}

func (r *hocrReader) endParagraph() {
	r.endLine()
	if len(r.pages) > 0 {
		lines := r.pages[len(r.pages)-1].Lines
		evenOutSizes(lines[r.paragraph:], 0.4)
		r.paragraph = len(lines)
	}
}

// endPage turns the page as most of its text is turned. Other lines are the
// labels of axes and the like.
func (r *hocrReader) endPage() {
	r.endParagraph()
	if len(r.turns) == 0 {
		return
	}
	page := &r.pages[len(r.pages)-1]
	var amounts [4]int
	for i, quarters := range r.turns {
		amounts[quarters] += len(page.Lines[i].Text)
	}
	main := slices.Index(amounts[:], slices.Max(amounts[:]))
	for i, quarters := range r.turns {
		page.Lines[i].Turned = quarters != main
	}
	if main%2 == 1 {
		page.Width, page.Height = page.Height, page.Width
	}
	r.turns = r.turns[:0]
}

// evenOutSizes gives the median size to the lines within a share of it, because
// Tesseract's sizes vary with the letters that a line happens to have.
func evenOutSizes(lines []layout.Line, share float32) {
	var sizes []float32
	for _, line := range lines {
		for range 1 + len(line.Text)/20 {
			sizes = append(sizes, line.Size)
		}
	}
	if len(sizes) == 0 {
		return
	}
	slices.Sort(sizes)
	median := sizes[len(sizes)/2]
	for i := range lines {
		if size := lines[i].Size; size > median*(1-share) && size < median*(1+share) {
			lines[i].Size = median
		}
	}
}

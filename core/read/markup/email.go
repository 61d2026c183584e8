package markup

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"catchword/core/read/cue"
	"catchword/core/read/draft"
	"catchword/core/read/plain"
)

// Email reads a message's subject, sender and body. Attachments are named in a
// warning.
func Email(data []byte) (*draft.Draft, error) {
	if bytes.IndexByte(data, '\n') < 0 {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	message, err := mail.ReadMessage(bytes.NewReader(bytes.TrimLeft(data, "\ufeff\r\n")))
	if err != nil {
		return nil, draft.ErrDamaged
	}
	r := emailReader{words: mime.WordDecoder{CharsetReader: charset.NewReaderLabel}}
	d := &draft.Draft{}
	d.Add(draft.Title, withoutReplyMarks(r.decoded(message.Header.Get("Subject"))))
	d.Add(draft.Author, r.decoded(message.Header.Get("From")))
	if from, err := (&mail.AddressParser{WordDecoder: &r.words}).Parse(message.Header.Get("From")); err == nil && from.Name != "" {
		d.Authors = []string{draft.Clean(from.Name)}
	}
	if date, err := message.Header.Date(); err == nil {
		d.Year = date.Year()
	}
	d.Blocks = append(d.Blocks, r.part(textproto.MIMEHeader(message.Header), message.Body, 0)...)
	if len(r.attachments) > 0 {
		d.Warnings = append(d.Warnings, "attachments are not read: "+draft.Clean(strings.Join(r.attachments, ", ")))
	}
	if r.damaged {
		d.Warnings = append(d.Warnings, "part of the message is damaged or missing")
	}
	return d, nil
}

type emailReader struct {
	words       mime.WordDecoder
	attachments []string
	damaged     bool
}

func (r *emailReader) decoded(header string) string {
	if text, err := r.words.DecodeHeader(header); err == nil {
		header = text
	}
	text, _ := plain.Decode([]byte(header), "")
	return text
}

func withoutReplyMarks(subject string) string {
	for {
		mark, rest, found := strings.Cut(subject, ":")
		if !found || !slices.Contains([]string{"re", "fw", "fwd", "aw", "wg", "r", "res", "enc", "tr", "sv"}, strings.ToLower(strings.TrimSpace(mark))) {
			return subject
		}
		subject = rest
	}
}

func (r *emailReader) part(header textproto.MIMEHeader, body io.Reader, depth int) []draft.Block {
	const deepest = 16
	kind, parameters, _ := mime.ParseMediaType(header.Get("Content-Type"))
	disposition, about, _ := mime.ParseMediaType(header.Get("Content-Disposition"))
	switch strings.ToLower(strings.TrimSpace(header.Get("Content-Transfer-Encoding"))) {
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	case "quoted-printable":
		body = quotedprintable.NewReader(body)
	}
	switch {
	case depth > deepest:
	case strings.HasPrefix(kind, "multipart/"):
		return r.parts(multipart.NewReader(body, parameters["boundary"]), kind == "multipart/alternative", depth)
	case kind == "message/rfc822":
		if inner, err := mail.ReadMessage(body); err == nil {
			return r.part(textproto.MIMEHeader(inner.Header), inner.Body, depth+1)
		}
		// Apple Mail sends documents inline. Inline pictures are mostly logos.
	case disposition == "attachment", about["filename"] != "" && strings.HasPrefix(kind, "application/"):
		r.attachments = append(r.attachments, r.decoded(cmp.Or(about["filename"], parameters["name"], kind)))
	case kind == "text/html" || kind == "text/plain" || kind == "":
		data, err := io.ReadAll(body)
		text, undecodable := plain.Decode(data, parameters["charset"])
		r.damaged = r.damaged || err != nil || undecodable != nil
		if kind == "text/html" {
			return readHTML(text).Blocks
		}
		return messageBlocks(text)
	}
	return nil
}

// parts reads all parts, or the first of some alternatives that has text.
func (r *emailReader) parts(reader *multipart.Reader, alternatives bool, depth int) (blocks []draft.Block) {
	for !alternatives || len(blocks) == 0 {
		part, err := reader.NextRawPart()
		if err != nil {
			r.damaged = r.damaged || err != io.EOF // a wrapped EOF is a message cut short
			break
		}
		blocks = append(blocks, r.part(part.Header, part, depth+1)...)
	}
	return blocks
}

// messageBlocks takes the marks off quoted lines, and sets the signature apart.
func messageBlocks(text string) []draft.Block {
	body, signature := cutSignature(text)
	var unquoted strings.Builder
	for line := range strings.Lines(body) {
		if strings.HasPrefix(line, ">") {
			line = strings.TrimLeft(line, "> ")
		}
		unquoted.WriteString(line)
	}
	blocks := plain.Blocks(unquoted.String())
	for i, block := range blocks {
		if strings.HasSuffix(block.Text, ":") && strings.Contains(block.Text, "@") || strings.HasSuffix(block.Text, " wrote:") {
			blocks[i].Role = draft.Author
		}
	}
	for _, block := range plain.Blocks(signature) {
		blocks = append(blocks, draft.Block{Text: block.Text, Role: draft.Author})
	}
	return blocks
}

var signatureMark = regexp.MustCompile(`\n--[ \t]*\n`)

// cutSignature knows that many programs drop the space after the two dashes. Without
// it they may be only a rule, so they count only near the end.
func cutSignature(text string) (body, signature string) {
	const longestSignature = 300
	for _, at := range signatureMark.FindAllStringIndex(text, -1) {
		if at[1]-at[0] > len("\n--\n") || len(text)-at[1] <= longestSignature && !cue.IsProse(strings.TrimSpace(text[at[1]:])) {
			return text[:at[0]], text[at[1]:]
		}
	}
	return text, ""
}

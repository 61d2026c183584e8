package parse

import (
	"cmp"
	"errors"
	"io"
	"strings"

	"catchword/core/marc"
	"catchword/core/vocab"
)

// headingKinds are by the last two digits of a heading's tag, in MARC 21 for authority data.
// Those from 80 are subdivisions.
var headingKinds = map[string]vocab.Kind{
	"00": vocab.Person, "10": vocab.Body, "11": vocab.Meeting, "30": vocab.Title, "47": vocab.Meeting, "48": vocab.Period,
	"50": vocab.Topic, "51": vocab.Place, "55": vocab.Genre, "62": vocab.Topic,
	"80": vocab.Topic, "81": vocab.Place, "82": vocab.Period, "85": vocab.Genre,
}

func authorities(in io.Reader) (*vocab.Source, error) {
	source, others := &vocab.Source{Format: "MARC authority records"}, 0
	for record, err := range marc.Read(in) {
		switch {
		case err != nil:
			return nil, err
		case len(source.Drafts) > vocab.MaxConcepts:
			return nil, vocab.ErrTooLarge
		case record.Type() != 'z':
			others++
			continue
		}
		source.Scheme = cmp.Or(source.Scheme, schemeOf(record))
		source.Drafts = append(source.Drafts, authority(record))
	}
	if len(source.Drafts) == 0 && others > 0 {
		return nil, errors.New(`it holds bibliographic records and no authority record; "import" reads those`)
	}
	linkByLabel(source.Drafts)
	return source, nil
}

// schemeOf reads 008/11, and 040 $f where that says "other".
func schemeOf(record *marc.Record) vocab.Scheme {
	const thesaurusAt = 11
	code := strings.TrimSpace(record.First("040").Get('f'))
	if fixed := record.Control("008"); len(fixed) > thesaurusAt {
		code = cmp.Or(map[byte]string{'a': "lcsh", 'c': "mesh", 'r': "aat", 's': "sears", 'v': "rvm"}[fixed[thesaurusAt]], code)
	}
	if published := vocab.SchemeOf(uriOf(record)); code == "" || published.Code == "gnd" {
		return published
	}
	return vocab.SchemeWithCode(code)
}

// authority gives links as headings, which are looked up when all records are read.
func authority(record *marc.Record) vocab.Draft {
	d := vocab.Draft{Deprecated: record.Deleted()}
	for i := range record.Fields {
		f := &record.Fields[i]
		if len(f.Tag) != 3 {
			continue
		}
		kind, isHeading := headingKinds[f.Tag[1:]]
		switch control := f.Get('w') + " "; {
		case f.Tag == "680" || f.Tag == "677":
			d.Texts = append(d.Texts, vocab.Text{Value: strings.Join(f.Values("ia"), " "), Role: vocab.ScopeNote})
		case f.Tag == "053" || f.Tag == "083" || f.Tag == "072":
			d.Texts = append(d.Texts, vocab.Text{Value: strings.Join(f.Values("ax"), ""), Role: vocab.Notation})
		case !isHeading:
		case f.Tag[0] == '1':
			d.Texts = append([]vocab.Text{{Value: heading(f)}}, d.Texts...)
			d.Kind, d.Subdivision = kind, f.Tag[1] == '8'
		case f.Tag[0] == '4':
			d.Texts = append(d.Texts, vocab.Text{Value: heading(f), Role: vocab.Alternative})
		case f.Tag[0] == '5' && (control[0] == 'g' || strings.HasPrefix(f.Get('4'), "ob")): // GND's code for "Oberbegriff"
			d.Broader = append(d.Broader, heading(f))
		case f.Tag[0] == '5' && control[0] == 'h':
			d.Narrower = append(d.Narrower, heading(f))
		case f.Tag[0] == '5':
			d.Related = append(d.Related, heading(f))
		}
	}
	// 008/09 marks the records that only refer to other headings.
	const kindAt = 9
	if fixed := record.Control("008"); len(fixed) > kindAt && strings.ContainsRune("bce", rune(fixed[kindAt])) {
		d.Texts = nil
	}
	if d.URI = uriOf(record); d.URI == "" && len(d.Texts) > 0 {
		d.URI = vocab.LocalURI(d.Texts[0].Value)
	}
	return d
}

var nonFilingMarks = strings.NewReplacer("\u0098", "", "\u009c", "")

func heading(f *marc.Field) string {
	var text strings.Builder
	for _, s := range f.Subfields {
		value := nonFilingMarks.Replace(strings.TrimSpace(s.Value))
		switch {
		case s.Code < 'a' || s.Code == 'w' || s.Code == 'i' || value == "":
		case text.Len() == 0:
			text.WriteString(value)
		case strings.IndexByte("vxyz", s.Code) >= 0:
			text.WriteString(vocab.Separator + value)
		case s.Code == 'g' && value[0] != '(':
			text.WriteString(" (" + value + ")")
		default:
			text.WriteString(" " + value)
		}
	}
	return text.String()
}

// uriOf returns the URI that a record states, or that its number is published under.
func uriOf(record *marc.Record) string {
	for f := range record.All("024") {
		for _, value := range f.Values("0a1") {
			if strings.HasPrefix(value, "http") && (f.Get('2') == "uri" || f.Get('2') == "gnd" || vocab.SchemeOf(value).Code != "") {
				return strings.TrimSpace(value)
			}
		}
	}
	for f := range record.All("035") {
		if number, found := strings.CutPrefix(f.Get('a'), "(DE-588)"); found {
			return vocab.PublishedURI("DE-588", number)
		}
	}
	own, agency := strings.TrimSpace(record.Control("001")), strings.TrimSpace(record.Control("003"))
	uri := cmp.Or(vocab.PublishedURI("OCoLC", own), vocab.PublishedURI("DLC", record.First("010").Get('a')))
	switch {
	case strings.HasPrefix(own, "D") && (agency == "DNLM" || record.First("040").Get('a') == "DNLM"):
		return vocab.PublishedURI("DNLM", own)
	case uri == "" && own != "":
		return vocab.LocalURI(agency + "/" + own)
	}
	return uri
}

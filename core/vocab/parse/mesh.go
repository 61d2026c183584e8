package parse

import (
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"catchword/core/vocab"
)

const meshURI = "http://id.nlm.nih.gov/mesh/"

// descriptor is what we keep of a record of the National Library of Medicine's descriptor file.
type descriptor struct {
	Class    string   `xml:"DescriptorClass,attr"`
	ID       string   `xml:"DescriptorUI"`
	Name     string   `xml:"DescriptorName>String"`
	Trees    []string `xml:"TreeNumberList>TreeNumber"`
	Related  []string `xml:"SeeRelatedList>SeeRelatedDescriptor>DescriptorReferredTo>DescriptorUI"`
	Concepts []struct {
		Preferred string `xml:"PreferredConceptYN,attr"`
		ScopeNote string
		Terms     []struct {
			Permuted string `xml:"IsPermutedTermYN,attr"`
			String   string
		} `xml:"TermList>Term"`
	} `xml:"ConceptList>Concept"`
}

func mesh(decoder *xml.Decoder) (*vocab.Source, error) {
	source, code, atTree := &vocab.Source{Format: "MeSH XML"}, "en", map[string]string{}
	for {
		element, err := rootOf(decoder)
		var d descriptor
		switch {
		case errors.Is(err, io.EOF):
			linkTrees(source.Drafts, atTree)
			return source, nil
		case err != nil:
			return nil, err
		case len(source.Drafts) > vocab.MaxConcepts:
			return nil, vocab.ErrTooLarge
		case element.Name.Local != "DescriptorRecord":
			if stated, found := syntax(element, "LanguageCode"); found {
				code = languages{}.code(stated)
			}
			continue
		}
		if err := decoder.DecodeElement(&d, &element); err != nil {
			return nil, err
		}
		draft := d.draft(code)
		for _, tree := range d.Trees {
			atTree[strings.TrimSpace(tree)] = draft.URI
		}
		source.Drafts = append(source.Drafts, draft)
	}
}

func (d *descriptor) draft(code string) vocab.Draft {
	draft := vocab.Draft{
		URI: meshURI + strings.TrimSpace(d.ID), Texts: []vocab.Text{{Value: d.Name, Lang: code}},
		Kind: map[string]vocab.Kind{"2": vocab.Genre, "4": vocab.Place}[d.Class],
	}
	for _, concept := range d.Concepts {
		if concept.Preferred == "Y" {
			draft.Texts = append(draft.Texts, vocab.Text{Value: concept.ScopeNote, Lang: code, Role: vocab.ScopeNote})
		}
		for _, term := range concept.Terms {
			role := vocab.Alternative
			if term.Permuted == "Y" {
				role = vocab.Hidden
			}
			draft.Texts = append(draft.Texts, vocab.Text{Value: term.String, Lang: code, Role: role})
		}
	}
	for _, tree := range d.Trees {
		draft.Texts = append(draft.Texts, vocab.Text{Value: strings.TrimSpace(tree), Role: vocab.Notation})
	}
	for _, id := range d.Related {
		draft.Related = append(draft.Related, meshURI+strings.TrimSpace(id))
	}
	return draft
}

// linkTrees finds broader descriptors by tree numbers: C15.378 is above C15.378.071.
func linkTrees(drafts []vocab.Draft, atTree map[string]string) {
	for i := range drafts {
		for _, text := range drafts[i].Texts {
			if cut := strings.LastIndexByte(text.Value, '.'); text.Role == vocab.Notation && cut > 0 && atTree[text.Value[:cut]] != "" {
				drafts[i].Broader = append(drafts[i].Broader, atTree[text.Value[:cut]])
			}
		}
	}
}

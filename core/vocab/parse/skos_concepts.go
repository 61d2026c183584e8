package parse

import (
	"strings"

	"catchword/core/vocab"
)

// source takes for concepts the nodes that are typed so. Where few are, as in
// MADS/RDF and FAST, it takes all that have a preferred label and are nothing else.
func (g *graph) source(format string) (*vocab.Source, error) {
	var typed, labelled []*node
	source, live := &vocab.Source{Format: format}, 0
	for _, n := range g.nodes {
		if g.gatherTexts(n); n.typed {
			live++
		}
		switch {
		case n.typed || n.Deprecated && !n.other && len(n.forms) == 0:
			typed = append(typed, n)
		case !n.other && !isBlank(n.URI) && prefers(n.Texts):
			labelled = append(labelled, n)
		}
	}
	if 2*len(labelled) > live {
		typed = append(typed, labelled...)
	}
	concepts := mostOfOneScheme(typed)
	for _, n := range concepts {
		if !prefers(n.Texts) {
			n.Texts = append(n.names, n.Texts...)
		}
	}
	for _, n := range concepts {
		d := n.Draft
		d.URI, d.Subdivision = g.uri(d.URI), d.Subdivision && !n.authorised
		for _, links := range [][]string{d.Broader, d.Narrower, d.Related} {
			for i := range links {
				links[i] = g.uri(links[i])
			}
		}
		source.Drafts = append(source.Drafts, d)
	}
	return source, g.err
}

// mostOfOneScheme drops the other schemes' concepts that a published one describes for the sake of its mappings.
func mostOfOneScheme(nodes []*node) (kept []*node) {
	counts, main := map[vocab.Scheme]int{}, vocab.Scheme{}
	for _, n := range nodes {
		if !n.mapped {
			counts[vocab.SchemeOf(n.URI)]++
		}
	}
	for scheme, count := range counts {
		if count > counts[main] || count == counts[main] && scheme.Code < main.Code {
			main = scheme
		}
	}
	for _, n := range nodes {
		if n.typed && !n.mapped || main.Code == "" || vocab.SchemeOf(n.URI) == main {
			kept = append(kept, n)
		}
	}
	return kept
}

func prefers(texts []vocab.Text) bool {
	for _, text := range texts {
		if text.Role == vocab.Preferred {
			return true
		}
	}
	return false
}

func (g *graph) gatherTexts(n *node) {
	const mostForms = 50 // A label has one, or one for each language, and any number of concepts may share it.
	for _, via := range n.via {
		if holder := g.nodes[via.node]; holder != nil && !holder.Deprecated {
			for _, text := range holder.forms[:min(len(holder.forms), mostForms)] {
				text.Role = via.role
				n.Texts = append(n.Texts, text)
			}
		}
	}
}

// uri makes one up for a blank node, from its label, since its name differs from one file to the next.
func (g *graph) uri(name string) string {
	if n := g.nodes[name]; isBlank(name) && n != nil && len(n.Texts) > 0 {
		return vocab.LocalURI(n.Texts[0].Value)
	}
	if !strings.HasPrefix(name, "http") && !absolute.MatchString(name) {
		return vocab.LocalURI(name)
	}
	return name
}

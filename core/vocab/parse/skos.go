package parse

import (
	"errors"
	"strconv"
	"strings"

	"catchword/core/vocab"
)

// The namespaces.
const (
	rdf    = "http://www.w3.org/1999/02/22-rdf-syntax-ns#"
	rdfs   = "http://www.w3.org/2000/01/rdf-schema#"
	owl    = "http://www.w3.org/2002/07/owl#"
	skos   = "http://www.w3.org/2004/02/skos/core#"
	skosXL = "http://www.w3.org/2008/05/skos-xl#"
	mads   = "http://www.loc.gov/mads/rdf/v1#"
	gnd    = "https://d-nb.info/standards/elementset/gnd#"
	fast   = "http://id.worldcat.org/fast/ontology/1.0/#facet-"
	schema = "http://schema.org/"
	// The Library of Congress marks subdivisions and main headings by collections with these endings.
	subdivisions, headings = "collection_Subdivisions", "AuthorizedHeadings"
)

const maxDepth = 200

var errTooDeep = errors.New("its statements are nested more than 200 deep")

// object is a literal with its language tag, or else a URI or a blank node.
type object struct {
	value, lang string
	literal     bool
}

// node is what has been said of a URI or a blank node.
type node struct {
	vocab.Draft
	// Typed nodes are stated to be concepts, and other ones to be something else that has labels.
	typed, other bool
	// A mapped node is another's match, and an authorised one may serve as a main heading.
	mapped, authorised bool
	// forms are the wordings of a label or a note that is a node of its own, and via leads to those.
	forms []vocab.Text
	via   []indirect
	// names are rdfs:labels, which serve a concept that has no better.
	names []vocab.Text
}

type indirect struct {
	node string
	role vocab.Role
}

// graph gathers the statements that bear on concepts, in any order, and drops the rest.
type graph struct {
	nodes     map[string]*node
	last      *node
	languages languages
	blanks    int
	// bytes bounds the memory that a small compressed file can take.
	bytes int
	err   error
}

func newGraph() *graph { return &graph{nodes: map[string]*node{}, languages: languages{}} }

func (g *graph) blank() string {
	g.blanks++
	return "_: " + strconv.Itoa(g.blanks) // No stated name has a space.
}

func blankNamed(name string, part int) string { return "_:" + name + " " + strconv.Itoa(part) }

var roles = map[string]vocab.Role{
	skos + "prefLabel": vocab.Preferred, skosXL + "prefLabel": vocab.Preferred, mads + "authoritativeLabel": vocab.Preferred,
	skos + "altLabel": vocab.Alternative, skosXL + "altLabel": vocab.Alternative, mads + "hasVariant": vocab.Alternative,
	skos + "hiddenLabel": vocab.Hidden, skosXL + "hiddenLabel": vocab.Hidden, mads + "hasHiddenVariant": vocab.Hidden,
	skos + "scopeNote": vocab.ScopeNote, mads + "scopeNote": vocab.ScopeNote,
	skos + "definition": vocab.Definition, skos + "note": vocab.Definition, mads + "note": vocab.Definition, gnd + "definition": vocab.Definition,
	skos + "notation": vocab.Notation, mads + "code": vocab.Notation,
	gnd + "preferredNameForTheSubjectHeading": vocab.Preferred, gnd + "variantNameForTheSubjectHeading": vocab.Alternative,
	gnd + "preferredNameForThePlaceOrGeographicName": vocab.Preferred, gnd + "variantNameForThePlaceOrGeographicName": vocab.Alternative,
}

// kinds are told by a concept's type, or by the scheme that it is in.
var kinds = map[string]vocab.Kind{
	mads + "PersonalName": vocab.Person, mads + "FamilyName": vocab.Person, mads + "CorporateName": vocab.Body, mads + "ConferenceName": vocab.Meeting,
	mads + "Title": vocab.Title, mads + "Temporal": vocab.Period, mads + "GenreForm": vocab.Genre,
	mads + "Geographic": vocab.Place, mads + "HierarchicalGeographic": vocab.Place,
	fast + "Personal": vocab.Person, fast + "Corporate": vocab.Body, fast + "Meeting": vocab.Meeting, fast + "Event": vocab.Meeting,
	fast + "Title": vocab.Title, fast + "Chronological": vocab.Period, fast + "Geographic": vocab.Place, fast + "FormGenre": vocab.Genre,
	schema + "Person": vocab.Person, schema + "Organization": vocab.Body, schema + "Place": vocab.Place,
	gnd + "PlaceOrGeographicName": vocab.Place, gnd + "TerritorialCorporateBodyOrAdministrativeUnit": vocab.Place, gnd + "NaturalGeographicUnit": vocab.Place,
	"http://www.yso.fi/onto/yso/places": vocab.Place,
}

func (g *graph) node(name string) *node {
	if g.last == nil || g.last.URI != name {
		if g.last = g.nodes[name]; g.last == nil {
			g.last = &node{URI: name}
			g.nodes[name] = g.last
		}
	}
	return g.last
}

func (g *graph) add(subject, predicate string, o object) {
	const mostNodes, mostBytes = 8 * vocab.MaxConcepts, 2 << 30
	if len(g.nodes) > mostNodes || g.bytes > mostBytes {
		g.err = vocab.ErrTooLarge
		return
	}
	text := vocab.Text{Value: o.value, Lang: g.languages.code(o.lang)}
	role, isText := roles[predicate]
	switch text.Role = role; {
	case isText && o.literal:
		n := g.node(subject)
		n.Texts = append(n.Texts, text)
	case isText:
		n := g.node(subject)
		n.via = append(n.via, indirect{o.value, role})
	case o.literal && !g.addLiteral(subject, predicate, text), !o.literal && !g.addLink(subject, predicate, o.value):
		return
	}
	g.bytes += len(o.value) + len(predicate)
}

func (g *graph) addLiteral(subject, predicate string, text vocab.Text) (kept bool) {
	switch predicate {
	case skosXL + "literalForm", mads + "variantLabel", rdf + "value":
		n := g.node(subject)
		n.forms = append(n.forms, text)
	case rdfs + "label":
		if !isBlank(subject) {
			n := g.node(subject)
			n.names = append(n.names, text)
		}
	case owl + "deprecated":
		value := strings.TrimSpace(text.Value)
		g.node(subject).Deprecated = strings.EqualFold(value, "true") || value == "1"
	default:
		return false
	}
	return true
}

func (g *graph) addLink(subject, predicate, target string) (kept bool) {
	switch predicate {
	case skos + "broader", mads + "hasBroaderAuthority", gnd + "broaderTermGeneral", gnd + "broaderTermGeneric", gnd + "broaderTermInstantial":
		n := g.node(subject)
		n.Broader = append(n.Broader, target)
	case skos + "narrower", mads + "hasNarrowerAuthority":
		n := g.node(subject)
		n.Narrower = append(n.Narrower, target)
	case skos + "related", mads + "hasReciprocalAuthority", gnd + "relatedTerm":
		n := g.node(subject)
		n.Related = append(n.Related, target)
	case rdf + "type", skos + "inScheme", mads + "isMemberOfMADSCollection":
		g.classify(subject, target)
		return false
	case skos + "member", mads + "hasMADSCollectionMember":
		g.classify(target, subject)
		return false
	case skos + "exactMatch", skos + "closeMatch", skos + "broadMatch", skos + "narrowMatch", skos + "relatedMatch",
		mads + "hasExactExternalAuthority", mads + "hasCloseExternalAuthority", mads + "hasBroaderExternalAuthority", mads + "hasNarrowerExternalAuthority":
		g.node(target).mapped = true
	default:
		return false
	}
	return true
}

func (g *graph) classify(subject, class string) {
	if isBlank(subject) && class != skos+"Concept" {
		return
	}
	switch class {
	case skos + "Concept":
		g.node(subject).typed = true
	case mads + "DeprecatedAuthority", owl + "DeprecatedClass", "http://purl.org/finnonto/schema/skosext#DeprecatedConcept":
		g.node(subject).Deprecated = true
	case skos + "ConceptScheme", skos + "Collection", skos + "OrderedCollection", owl + "Ontology", rdf + "Property", owl + "ObjectProperty",
		owl + "DatatypeProperty", owl + "AnnotationProperty", owl + "Class", rdfs + "Class", mads + "MADSScheme", mads + "MADSCollection",
		"http://purl.org/iso25964/skos-thes#ConceptGroup", "http://purl.org/iso25964/skos-thes#ThesaurusArray":
		g.node(subject).other = true
	default:
		if kind, known := kinds[class]; known {
			g.node(subject).Kind = kind
		} else if strings.HasSuffix(class, subdivisions) {
			g.node(subject).Subdivision = true
		} else if strings.HasSuffix(class, headings) {
			g.node(subject).authorised = true
		}
	}
}

func isBlank(name string) bool { return strings.HasPrefix(name, "_:") }

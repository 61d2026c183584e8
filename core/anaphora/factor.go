package anaphora

// factor is something that speaks for or against an antecedent.
type factor uint8

const (
	salience factor = iota
	sameSentence
	sentencesAway
	mentionsAway
	isSubject
	isObject
	isOblique
	isPossessor
	ownsInClause // it is the subject of a possessive's clause
	parallel     // it has the pronoun's role
	inNestedClause
	isPronominal // which makes up for a chain's counting once for each link
	sexAgrees
	nameless     // a common noun for he or she
	ordinaryName // a name that is an everyday word, such as Poland, for he or she
	nameForIt
	groupForThey
	follows
	binds      // it is the subject of a reflexive's clause
	coargument // it is the subject of a plain object pronoun's clause
	factors
)

// Factors holds a value or a weight for each factor.
type Factors [factors]float64

// Fitted is how many factors have weights that come from data. The rest are rules of grammar.
const Fitted = int(binds)

// Bundled are the weights of a log-linear choice among a pronoun's antecedents, rounded.
// The experiment "weights" fits them afresh, and compares the two sets.
var Bundled = Factors{
	salience: 0.3, sameSentence: 1.2, sentencesAway: -0.4, mentionsAway: -0.6, isSubject: 1.6, isObject: 0.5, isOblique: -0.2,
	isPossessor: 1.5, ownsInClause: 0.8, parallel: 0.3, inNestedClause: -0.2, isPronominal: -1.1, sexAgrees: 0.4, nameless: -1.9,
	ordinaryName: -0.9, nameForIt: -0.7, groupForThey: 0.7, follows: -0.9, binds: 5, coargument: -3,
}

// Choice is a pronoun with the antecedents that agree with it.
type Choice struct {
	Pronoun Mention
	Options []Option
}

// Option is a mention that a pronoun may stand for.
type Option struct {
	// Antecedent is the mention itself, or the noun phrase that it stands for in turn.
	Antecedent Mention
	Entity     int
	Factors    Factors
}

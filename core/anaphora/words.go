package anaphora

import "strings"

type pronoun struct {
	traits
	kind   Kind
	person person
}

var pronouns = func() map[string]*pronoun {
	table := make(map[string]*pronoun)
	add := func(words string, p pronoun) {
		for word := range strings.FieldsSeq(words) {
			table[word] = &p
		}
	}
	for _, forms := range []struct {
		personal, possessive, reflexive string
		traits
	}{
		{"he him", "his", "himself", traits{nature: human, sex: male}},
		{"she her", "hers", "herself", traits{nature: human, sex: female}},
		{"it", "its", "itself", traits{nature: thing}},
		{"they them", "their theirs", "themselves", traits{plural: true, nature: unknown}},
	} {
		add(forms.personal, pronoun{traits: forms.traits, kind: Personal})
		add(forms.possessive, pronoun{traits: forms.traits, kind: Possessive})
		add(forms.reflexive, pronoun{traits: forms.traits, kind: Reflexive})
	}
	add("these those", pronoun{plural: true, nature: unknown, kind: Demonstrative})
	add("who whom", pronoun{nature: human, kind: Relative})
	add("which", pronoun{nature: thing, kind: Relative})
	add("that whose", pronoun{nature: unknown, kind: Relative})
	add("i me we us you", pronoun{kind: Personal, person: speaking})
	add("my our your", pronoun{kind: Possessive, person: speaking})
	return table
}()

func setOf(words string) map[string]bool {
	set := make(map[string]bool)
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

func bySex(males, females, both string) map[string]sex {
	table := make(map[string]sex)
	for i, words := range []string{both, males, females} {
		for word := range strings.FieldsSeq(words) {
			table[word] = either + sex(i)
		}
	}
	return table
}

var (
	nominatives      = setOf("i we he she they")
	definites        = setOf("the this these that those")
	copulas          = setOf("is are was were 's be been being became become becomes remains remained")
	locatives        = setOf("in at near into throughout across")
	nameParticles    = setOf("de del della di da van von der bin ibn al la le du")
	irregularPlurals = setOf("people men women children data media criteria phenomena police feet teeth mice bacteria")

	groupNouns = setOf(`academy administration agency army association band bank board bureau church club college commission
		committee company congress corporation council couple court crew department family federation firm foundation government
		group inc inc. institute institution league ltd ministry museum navy organisation organization parliament party school
		senate society staff team union university`)
	placeNouns = setOf(`avenue award bay building center centre city county cup district empire festival hall hospital house island
		islands kingdom lake mountain ocean park prize province republic river road sea square state states street theatre town valley war`)
	timeNouns = setOf("time times year years month months week weeks day days hour hours century example addition fact order")

	personNouns = bySex(
		`mr sir lord king prince duke emperor earl baron count pope bishop father dad son brother husband uncle nephew
		grandfather grandson boy boyfriend man men gentleman guy monk priest`,
		`mrs ms miss madame dame lady queen princess duchess empress countess baroness mother mum mom daughter sister wife aunt
		niece grandmother granddaughter girl girlfriend woman women widow actress nun mistress`,
		`dr prof professor doctor president minister senator governor mayor judge captain colonel general officer secretary
		chairman director manager leader chief founder owner member author writer poet editor reporter teacher student pupil
		researcher scholar engineer architect designer developer programmer lawyer singer composer painter actor player coach
		producer friend colleague partner cousin parent child children baby person people user customer buyer seller bidder
		reader speaker participant patient worker employee candidate citizen resident soldier victim visitor attacker expert
		librarian historian philosopher ambassador spokesperson assistant nurse`)

	givenNames = bySex(
		`aaron adam ahmed alan albert alexander alfred ali andrew andy anthony antonio arthur ben benjamin bernard bill billy bob
		brian bruce carl carlos charles charlie christopher craig dan daniel danny dave david dennis donald douglas edmund edward
		eric ernest eugene francesco francis frank fred frederick friedrich gary geoffrey george gerald giovanni gordon graham greg
		hans harold harry henri henry herbert howard hugh ian isaac ivan jack jacob jacques jake james jason jeff jeremy jerry jim
		jimmy joe johann john johnny jonathan jose josé joseph josh juan karl keith ken kenneth kevin larry lawrence leo leonard
		louis luis luke marco mario mark martin matt matthew max michael mike mohammed muhammad nathan neil nicholas nick oliver
		otto patrick paul pedro peter phil philip pierre ralph ray raymond richard rick robert roger ronald roy ryan samuel scott
		sean simon stanley stephen steve steven ted thomas tim timothy todd tom tony victor vincent vladimir walter wilhelm william`,
		`abby ada agnes alexandra alice alison amanda amy ana andrea angela ann anna anne annie barbara beatrice beth betty carol
		caroline catherine charlotte chloe christina christine claire clara deborah diana diane donna dorothy edith eleanor elena
		elisabeth elizabeth ella ellen emily emma eva eve fatima fiona florence frances grace hannah harriet heather helen helena
		holly irene isabel isabella jane janet jennifer jenny jessica jill joan joanna josephine joyce judith judy julia julie karen
		kate katherine kathleen katie laura lauren lily linda lisa liz louise lucy maggie margaret maria marie marilyn marion martha
		mary megan melissa michelle molly monica nancy natalie natasha nicole nina olga olivia pamela patricia paula rachel rebecca
		rita rosa rose ruth sally samantha sandra sara sarah sharon sophia sophie stephanie susan sylvia teresa tina victoria virginia`,
		"")
)

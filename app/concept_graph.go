package app

import (
	"context"

	"catchword/core/method"
	"catchword/core/vocab"
)

// thesaurus shows the vocabularies in use as one graph. It returns nil if there are none.
func (d *Desk) thesaurus(context.Context) (method.Thesaurus, error) {
	terms, err := d.Terms()
	if err != nil || terms.Empty() {
		return nil, err
	}
	vocabularies := make([]*vocab.Vocabulary, terms.used)
	for i := range vocabularies {
		vocabularies[i] = terms.all[i].Vocabulary
	}
	return method.ThesaurusOf(vocabularies...), nil
}

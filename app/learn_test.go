package app

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	"catchword/library"
)

func importText(t *testing.T, desk *Desk, text string) library.ID {
	t.Helper()
	return importPaths(t, desk, write(t, t.TempDir(), "a.txt", text))[0].ID
}

func importBill(t *testing.T, desk *Desk, i int) library.ID {
	t.Helper()
	return importText(t, desk, fmt.Sprintf("Your %[1]s statement\n\nThe amount due on your %[1]s account this quarter is %[2]d euros. "+
		"The payment will be taken by direct debit on the due date.\n", []string{"gas", "water", "telephone", "electricity"}[i%4], 40+i))
}

// deskWithBills has three documents with the tag "paperwork", which none of them mentions.
func deskWithBills(t *testing.T) (desk *Desk, tagged []library.ID) {
	desk = newDesk(t)
	for i := range 3 {
		if _, err := desk.Retrain(t.Context(), func(int, int) {}); !errors.Is(err, ErrTooFewDecisions) {
			t.Fatalf("%d tagged documents gave %v", i, err)
		}
		tagged = append(tagged, importBill(t, desk, i))
		_, err := desk.Tag(tagged[i], []string{"paperwork"}, nil)
		check(t, err)
	}
	return desk, tagged
}

func retrain(t *testing.T, desk *Desk) Training {
	t.Helper()
	training, err := desk.Retrain(t.Context(), func(int, int) {})
	check(t, errors.Join(err, desk.Refine(t.Context(), func([]Refined, int, int) {})))
	return training
}

func suggested(t *testing.T, desk *Desk, id library.ID) []library.Suggestion {
	t.Helper()
	doc, err := desk.Get(id)
	check(t, err)
	return doc.Offers.Suggestions
}

func offersPaperwork(t *testing.T, desk *Desk, id library.ID) bool {
	t.Helper()
	return slices.ContainsFunc(suggested(t, desk, id), func(s library.Suggestion) bool { return s.Phrase == "paperwork" })
}

func TestRetrainingRefreshesTheUnreviewedAndRollsBack(t *testing.T) {
	desk, _ := deskWithBills(t)
	waiting, reviewed, unrelated := importBill(t, desk, 3), importBill(t, desk, 4), importText(t, desk, bread)
	_, err := desk.MarkReviewed([]library.ID{reviewed}, true)
	check(t, err)
	before := suggested(t, desk, waiting)

	if got := retrain(t, desk); !got.Switched || got.Number != 1 || got.Documents != 3 || got.After <= got.Before {
		t.Fatalf("retraining gave %+v", got)
	}
	for id, want := range map[library.ID]bool{waiting: true, importBill(t, desk, 5): true, reviewed: false, unrelated: false} {
		if offersPaperwork(t, desk, id) != want {
			t.Errorf("document %d has %v", id, suggested(t, desk, id))
		}
	}
	if got := retrain(t, desk); got.Switched {
		t.Errorf("with no new decision, retraining gave %+v", got)
	}

	now, err := desk.Rollback()
	check(t, errors.Join(err, desk.Refine(t.Context(), func([]Refined, int, int) {})))
	if after := suggested(t, desk, waiting); now.Number != 0 || !reflect.DeepEqual(after, before) {
		t.Errorf("the rollback gave %+v and %v", now, after)
	}
	if _, err := desk.Rollback(); !errors.Is(err, library.ErrNoModel) {
		t.Errorf("a second rollback gave %v", err)
	}
}

func TestCancelledRetrainingChangesNothing(t *testing.T) {
	desk, _ := deskWithBills(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := desk.Retrain(ctx, func(done, _ int) {
		if done >= 2 {
			cancel()
		}
	})
	if models, _ := desk.Library.Models(); !errors.Is(err, context.Canceled) || len(models) > 0 {
		t.Errorf("got %v and the models %v", err, models)
	}
}

func TestAModelForgetsRemovedDocuments(t *testing.T) {
	desk, tagged := deskWithBills(t)
	retrain(t, desk)
	check(t, desk.Remove(tagged))
	if id := importBill(t, desk, 3); offersPaperwork(t, desk, id) {
		t.Errorf("a new bill has %v", suggested(t, desk, id))
	}
}

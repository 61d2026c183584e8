package app

import (
	"fmt"
	"slices"
	"testing"

	"catchword/library"
)

func TestTopicsAreSharesOfEachYear(t *testing.T) {
	o := newOffice(t, "digital library; noise", "digital libraries; big data", "big data; noise", "big data; digital libraries", "big data")
	o.did(o.CorrectAll([]library.ID{1}, library.Facts{Year: 2006}))
	o.did(o.CorrectAll([]library.ID{2, 3, 4}, library.Facts{Year: 2014}))
	o.tag(3, "", "big data")
	o.did(o.Block("noise"))
	insights, err := o.Insights(t.Context(), View{}, 5)
	got := fmt.Sprint(insights.Documents, insights.Undated, insights.Years)
	for _, topic := range insights.Topics {
		got += fmt.Sprintf(" %s:%d%.2f", topic.Label, topic.Count, topic.Shares)
	}
	if want := "5 1 [{2006 1} {2014 3}] big data:3[0.00 0.67] digital libraries:3[1.00 0.67]"; err != nil || got != want {
		t.Fatalf("got %s, %v\nwant %s", got, err, want)
	}
	for view, want := range map[View][]library.ID{
		{Topic: insights.Topics[1].Key, Year: 2014, Order: Oldest}: {2, 4},
		{Order: ByYear}:                {2, 3, 4, 1, 5},
		{Order: ByYear, Reverse: true}: {1, 4, 3, 2, 5},
		{Order: LeastSure}:             {5, 1, 2, 3, 4},
	} {
		if got := list(t, o.Shelf(), view).IDs; !slices.Equal(got, want) {
			t.Errorf("%+v: got %v, want %v", view, got, want)
		}
	}
}

func TestRelatedDocumentsShareTopics(t *testing.T) {
	o := newOffice(t, "wild bees; green roofs; cost of living", "rye bread; loss of yeast", "bees; pollen", "wild bee; green roof", "wild bees")
	check(t, o.Library.UpdateIndex(t.Context()))
	check(t, o.Remove([]library.ID{5}))
	related, err := o.Related(t.Context(), 1, 5)
	if err != nil || len(related) == 0 || related[0].Entry.ID != 4 || !slices.Equal(related[0].Shared, []string{"wild bees", "green roofs"}) ||
		slices.ContainsFunc(related, func(r Related) bool { return r.Entry.ID != 3 && r.Entry.ID != 4 }) {
		t.Errorf("got %+v, %v", related, err)
	}
}

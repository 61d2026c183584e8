package app

import (
	"cmp"
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"catchword/core/read/draft"
	"catchword/core/read/plain"
	"catchword/library"
)

// sharedReview is a line of a decisions file. It names a document by what another
// library can know of it, and never by its path.
type sharedReview struct {
	Reviewer string           `json:"reviewer"`
	SHA256   string           `json:"sha256,omitempty"`
	Record   string           `json:"record,omitempty"`
	DOI      string           `json:"doi,omitempty"`
	Title    string           `json:"title,omitempty"`
	Year     int              `json:"year,omitempty"`
	Tags     []sharedDecision `json:"tags"`
}

type sharedDecision struct {
	Phrase string        `json:"phrase"`
	State  library.State `json:"state"`
	URI    string        `json:"uri,omitempty"`
	Time   int64         `json:"time,omitempty"`
}

// ownDecisions leaves out what rules, folders and merges have put there.
func ownDecisions(e *library.Entry) []library.Decision {
	return slices.DeleteFunc(slices.Clone(e.Decisions), func(d library.Decision) bool { return d.Auto || d.Merged })
}

// ExportDecisions writes the user's own decisions, rejections too, under a name.
// It writes to a file, or to the stream if there is no path, and counts the documents.
func (d *Desk) ExportDecisions(ctx context.Context, reviewer, path string, stream io.Writer) (int, error) {
	if reviewer = library.Tidy(reviewer); reviewer == "" {
		return 0, errors.New("the reviewer needs a name")
	}
	entries, err := d.where(func(e *library.Entry) bool { return len(ownDecisions(e)) > 0 })
	if err != nil {
		return 0, err
	}
	return len(entries), d.writeOut(path, stream, func(w io.Writer) error {
		for _, e := range entries {
			line := sharedReview{Reviewer: reviewer, SHA256: hex.EncodeToString(e.Source.Digest[:]), Record: e.RecordSource().Record, Title: e.Title, Year: e.Year}
			for _, d := range ownDecisions(e) {
				line.Tags = append(line.Tags, sharedDecision{d.Phrase, d.State, d.URI, d.Time})
			}
			if line.DOI, err = d.doiOf(e); err == nil {
				_, err = w.Write(JSONLine(line))
			}
			if err := cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
		}
		return nil
	})
}

// DecisionsImported says what became of a decisions file.
type DecisionsImported struct {
	// Reviewers are the names in it.
	Reviewers []string
	// Matched counts the reviews that were stored.
	Matched int
	// Unmatched names the documents that this library lacks, or has more than one of.
	Unmatched []string
	// Bad has an error for each line that could not be read.
	Bad []error
}

// ImportDecisions stores other people's decisions beside the user's, which do not
// change. They replace what the same person said of the same documents before.
// A name, if given, stands in for that in the file.
func (d *Desk) ImportDecisions(ctx context.Context, path, name string) (result DecisionsImported, err error) {
	defer collector.working()()
	lines, bad, err := readReviews(d.Engine.Abs(path), library.Tidy(name))
	if err != nil {
		return result, withoutPath(err)
	}
	owners, err := d.ownersOf(ctx, lines)
	if err != nil {
		return result, err
	}
	result.Bad = bad
	var ids []library.ID
	reviews := map[library.ID][]library.Review{}
	for i, line := range lines {
		if !slices.Contains(result.Reviewers, line.Reviewer) {
			result.Reviewers = append(result.Reviewers, line.Reviewer)
		}
		if owners[i] == 0 {
			result.Unmatched = append(result.Unmatched, cmp.Or(line.Title, line.Record, line.DOI, line.SHA256))
			continue
		} else if reviews[owners[i]] == nil {
			ids = append(ids, owners[i])
		}
		reviews[owners[i]] = append(reviews[owners[i]], line.review())
		result.Matched++
	}
	return result, d.reviseAll(ctx, ids, func(doc *library.Document) bool {
		for _, review := range reviews[doc.ID] {
			doc.Reviews = append(withoutReviewer(doc.Reviews, review.Reviewer), review)
		}
		return true
	})
}

func withoutReviewer(reviews []library.Review, name string) []library.Review {
	return slices.DeleteFunc(slices.Clone(reviews), func(r library.Review) bool { return strings.EqualFold(r.Reviewer, name) })
}

func (line *sharedReview) review() library.Review {
	review := library.Review{Reviewer: line.Reviewer}
	for _, tag := range line.Tags {
		if phrase := library.Tidy(tag.Phrase); phrase != "" && tag.State != library.Suggested {
			review.Decisions = append(review.Decisions, library.Decision{Phrase: phrase, State: tag.State, URI: tag.URI, Time: tag.Time})
		}
	}
	return review
}

var errNoDecisions = errors.New("it is not a file of decisions that a reviewer has exported")

func readReviews(path, name string) (lines []sharedReview, bad []error, err error) {
	if info, err := os.Stat(path); err == nil && info.Size() > draft.MaxHeld {
		return nil, nil, draft.TooLarge("a file of decisions", draft.MaxHeld)
	}
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, nil, err
	}
	text, err := plain.Decode(data, "")
	if err != nil {
		return nil, nil, err
	}
	number := 0
	for source := range strings.Lines(text) {
		if number++; strings.TrimSpace(source) == "" {
			continue
		}
		if line, err := parseReview(source, name); err != nil {
			bad = append(bad, fmt.Errorf("line %d: %w", number, err))
		} else {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 && len(bad) > 0 {
		return nil, nil, fmt.Errorf("%w (%w)", errNoDecisions, bad[0])
	}
	return lines, bad, nil
}

func parseReview(source, name string) (line sharedReview, err error) {
	if json.Unmarshal([]byte(source), &line) != nil || line.Tags == nil {
		return line, errors.New(`not a JSON object with a list of "tags"`)
	}
	if line.Reviewer = cmp.Or(name, library.Tidy(line.Reviewer)); line.Reviewer == "" {
		return line, errors.New("it names no reviewer")
	}
	for _, tag := range line.Tags {
		if !tag.State.Kept() && tag.State != library.Rejected && tag.State != library.Suggested {
			return line, fmt.Errorf("%q is no state of a tag", tag.State)
		}
	}
	return line, nil
}

package cli

import (
	"context"
	"errors"
	"fmt"

	"catchword/app"
)

type trainCommand struct {
	Rollback bool `help:"Return to the model before the one in use, and delete that one."`
	computing
}

func (c *trainCommand) Run(s *session) error {
	c.apply(s)
	ctx, change := s.interruptible(), retrain
	if c.Rollback {
		change = rollBack
	}
	return s.withDesk(func(desk *app.Desk) error {
		if changed, err := change(ctx, s, desk); err != nil || !changed {
			return err
		}
		return errors.Join(s.out.Flush(), refine(ctx, s, desk))
	})
}

func retrain(ctx context.Context, s *session, desk *app.Desk) (switched bool, err error) {
	bar := newProgress(s.Stderr, "Retraining")
	training, err := desk.Retrain(ctx, bar.set)
	bar.clear()
	if errors.Is(err, app.ErrTooFewDecisions) {
		s.printf("The model stays as it is: %s.\n", err)
		return false, nil
	} else if err != nil {
		return false, err
	}
	s.print(fmt.Appendf(nil, "Learned from %s.\nAgreement with your decisions, cross-validated, out of 100: %.1f before, %.1f after.\n",
		counted(training.Documents, "document"), training.Before, training.After))
	if training.Switched {
		s.printf("Model %d is now in use. \"catchword train --rollback\" undoes that.\n", training.Number)
	} else {
		s.printf("The new model is not clearly better, so the one in use stays.\n")
	}
	return training.Switched, nil
}

func rollBack(_ context.Context, s *session, desk *app.Desk) (bool, error) {
	now, err := desk.Rollback()
	switch {
	case err != nil:
		return false, err
	case now.Number == 0:
		s.printf("The bundled model is in use again.\n")
	default:
		s.printf("Model %d, learned from %s, is in use again.\n", now.Number, counted(now.Documents, "document"))
	}
	return true, nil
}

package stream

import (
	"context"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/labstack/echo/v4"

	"dicepad/api/internal/access"
	"dicepad/api/internal/reply"
	"dicepad/models/domain"
)

// ServeHousehold streams every game that the caller reaches, until the reader leaves or the key ends.
func (h *Hub) ServeHousehold(c echo.Context, caller access.Caller, ready reply.Ready) error {
	return h.serve(c, caller, allGames, &householdFeed{caller: caller, ready: ready, passedOver: map[string]bool{}})
}

type householdFeed struct {
	caller access.Caller
	ready  reply.Ready
	// reach leads from each game of a tied key to its rematch. It is nil for a key that is not tied.
	reach map[string]string
	// passedOver are games that were beyond the key when they changed.
	passedOver map[string]bool
	missed     bool // one of those turned out to be within it
}

func (f *householdFeed) checkReach(ctx context.Context) error {
	if f.caller.Key.GameID == "" {
		return nil
	}
	games, err := f.caller.Scope.ReachOf(ctx, f.caller.Key)
	if err != nil {
		return err
	}
	f.reach = map[string]string{}
	for _, game := range games {
		f.reach[game.ID] = game.NextGame
		f.missed = f.missed || f.passedOver[game.ID]
	}
	clear(f.passedOver)
	return nil
}

func (f *householdFeed) begin(context.Context) ([]byte, error) {
	data, err := json.Marshal(f.ready)
	return fmt.Appendf(nil, "event: ready\ndata: %s\n\n", data), err
}

func (f *householdFeed) send(ctx context.Context, n news, out *eventWriter) error {
	if n.refresh && !n.checkKey { // a rematch may be among what was dropped
		if err := f.checkReach(ctx); err != nil {
			return err
		}
	}
	for _, frame := range n.frames {
		reached, err := f.reaches(ctx, frame.game)
		if err == nil && reached {
			err = out.send(frame)
		}
		if err != nil {
			return err
		}
	}
	if !n.refresh && !f.missed {
		return nil
	}
	f.missed = false
	return out.write([]byte("event: refresh\ndata: {}\n\n"))
}

// reaches asks the database only when one of a following key's games gets a rematch.
func (f *householdFeed) reaches(ctx context.Context, game *domain.Game) (bool, error) {
	next, reached := f.reach[game.ID]
	switch {
	case f.reach == nil:
		return true, nil
	case !f.caller.Key.Follows:
		return reached, nil
	case reached && next != game.NextGame:
		return true, f.checkReach(ctx)
	case !reached:
		if len(f.passedOver) >= maxVersionsKept {
			clear(f.passedOver)
		}
		f.passedOver[game.ID] = true
	}
	return reached, nil
}

package stream

import (
	"context"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/access"
)

// ServeGame streams a game until it is deleted, the reader leaves or the key no longer reaches it.
func (h *Hub) ServeGame(c echo.Context, caller access.Caller, gameID string) error {
	if gameID == allGames {
		return echo.ErrNotFound
	}
	return h.serve(c, caller, gameID, &gameFeed{caller: caller, id: gameID})
}

type gameFeed struct {
	caller access.Caller
	id     string
	sent   int // the newest version so far
}

func (f *gameFeed) checkReach(ctx context.Context) error { return f.caller.CheckReaches(ctx, f.id) }

func (f *gameFeed) begin(ctx context.Context) ([]byte, error) {
	game, err := f.caller.Scope.Game(ctx, f.id)
	if err != nil {
		return nil, err
	}
	f.sent = game.Version
	return newFrame(game).encode()
}

func (f *gameFeed) send(_ context.Context, n news, out *eventWriter) error {
	for _, frame := range n.frames {
		if frame.game.Version <= f.sent {
			continue
		}
		if err := out.send(frame); err != nil {
			return err
		}
		if frame.game.Deleted {
			return errStreamOver
		}
		f.sent = frame.game.Version
	}
	return nil
}

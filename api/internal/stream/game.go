package stream

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/access"
	"dicepad/models"
	"dicepad/models/domain"
)

// MediaType is the content type of a stream.
const MediaType = "text/event-stream"

// outageRetry is how soon a stream asks again when the database is out of reach.
const outageRetry = time.Second

// ServeGame streams a game until it is deleted, the reader leaves or the key is revoked.
func (h *Hub) ServeGame(c echo.Context, caller access.Caller, gameID string) error {
	ctx := c.Request().Context()
	// Subscribing comes before reading, so that no change or revocation can fall between the two.
	sub, err := h.subscribe(caller.Scope.HouseholdID(), gameID)
	if err != nil {
		return err
	}
	defer h.unsubscribe(sub)
	if err := caller.CheckAgain(ctx); err != nil {
		return err
	}
	game, err := caller.Scope.Game(ctx, sub.game)
	if err != nil {
		return err
	}

	header := c.Response().Header()
	header.Set(echo.HeaderContentType, MediaType)
	header.Set("X-Accel-Buffering", "no") // or nginx holds the events back
	c.Response().WriteHeader(http.StatusOK)
	out := &eventWriter{to: c.Response().Writer, control: http.NewResponseController(c.Response().Writer)}
	defer out.extendDeadline() // for the bytes that close the stream
	defer context.AfterFunc(h.stopping, out.hurry)()

	if err = out.send(newFrame(game)); err == nil {
		err = h.follow(ctx, caller, sub, out)
	}
	if errors.Is(err, errStreamOver) {
		return nil
	}
	return err
}

func (h *Hub) follow(ctx context.Context, caller access.Caller, sub *subscriber, out *eventWriter) error {
	heartbeat := time.NewTicker(h.Heartbeat)
	defer heartbeat.Stop()
	var retry <-chan time.Time
	for h.stopping.Err() == nil {
		select {
		case <-ctx.Done():
			return nil
		case <-heartbeat.C:
			if err := out.write([]byte(": still here\n\n")); err != nil {
				return err
			}
		case <-sub.wake:
		case <-retry:
		case <-h.stopping.Done():
		}

		newest, stale := h.take(sub)
		if stale || retry != nil {
			game, err := reread(ctx, caller, sub.game)
			if domain.HasCode(err, domain.Unavailable) {
				retry = time.After(outageRetry)
				continue
			} else if err != nil {
				return err
			}
			newest, retry = newFrame(game), nil
		}
		if err := out.send(newest); err != nil {
			return err
		}
	}
	return nil
}

// reread returns the game as it now stands, unless the stream's key has been revoked.
func reread(ctx context.Context, caller access.Caller, gameID string) (*models.Game, error) {
	if err := caller.CheckAgain(ctx); err != nil {
		return nil, err
	}
	return caller.Scope.GameEvenIfDeleted(ctx, gameID)
}

package stream

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"dicepad/api/internal/access"
	"dicepad/scoring/problem"
)

// MediaType is the content type of a stream.
const MediaType = "text/event-stream"

// A feed is what one kind of stream makes of its news.
type feed interface {
	// checkReach is for a key that is still good, but may reach other games by now.
	checkReach(ctx context.Context) error
	// begin returns the first event.
	begin(ctx context.Context) ([]byte, error)
	send(ctx context.Context, n news, out *eventWriter) error
}

// check refuses a caller who may no longer read a feed.
func check(ctx context.Context, caller access.Caller, f feed) error {
	if err := caller.CheckAgain(ctx); err != nil {
		return err
	}
	return f.checkReach(ctx)
}

func (h *Hub) serve(c echo.Context, caller access.Caller, game string, f feed) error {
	ctx := c.Request().Context()
	// Subscribing comes before reading, so that no change or revocation can fall between the two.
	sub, err := h.subscribe(caller.Scope, caller.Key.ID, game)
	if err != nil {
		return err
	}
	defer h.unsubscribe(sub)
	if err := check(ctx, caller, f); err != nil {
		return err
	}
	first, err := f.begin(ctx)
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

	if err = out.write(first); err == nil {
		err = h.follow(ctx, caller, sub, f, out)
	}
	if errors.Is(err, errStreamOver) {
		return nil
	}
	return err
}

func (h *Hub) follow(ctx context.Context, caller access.Caller, sub *subscriber, f feed, out *eventWriter) error {
	heartbeat := time.NewTicker(h.Heartbeat)
	defer heartbeat.Stop()
	var expiry, retry <-chan time.Time
	if left, expires := caller.TimeLeft(); expires {
		expiry = time.After(left)
	}
	var waiting news
	for h.stopping.Err() == nil {
		select {
		case <-ctx.Done():
			return nil
		case <-expiry:
			return nil
		case <-heartbeat.C:
			if err := out.write([]byte(": still here\n\n")); err != nil {
				return err
			}
		case <-sub.wake:
		case <-retry:
		case <-h.stopping.Done():
		}
		if left, expires := caller.TimeLeft(); expires && left <= 0 { // the clock may have been set forward
			return nil
		}

		waiting.add(h.take(sub))
		if waiting.checkKey {
			if err := check(ctx, caller, f); problem.CodeOf(err) == problem.Unavailable {
				retry = time.After(outageRetry)
				continue
			} else if err != nil {
				return err
			}
		}
		if err := cmp.Or(f.send(ctx, waiting, out), waiting.failure); err != nil {
			return err
		}
		waiting = news{}
	}
	return nil
}

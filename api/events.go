package api

import (
	"context"
	"errors"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/labstack/echo/v4"

	"dicepad/models"
)

const (
	mimeEventStream = "text/event-stream"

	defaultHeartbeat = 15 * time.Second
	// readerPatience is how long a reader may leave an event unread before it is dropped.
	readerPatience = 10 * time.Second
	// stopPatience replaces readerPatience once the server is stopping.
	stopPatience = 200 * time.Millisecond
	// outageRetry is how soon a stream asks again when the database is out of reach.
	outageRetry = time.Second
)

// streamEvents godoc
//
// @Summary     Follow a game live
// @Description Server-sent events named game, with the whole game as data and its version as id: one at once,
// @Description then one after each change. A slow reader may miss versions, but always gets the newest.
// @Description The stream ends after a game whose status is deleted. A comment every 15 s keeps it open.
// @ID      streamEvents
// @Tags    games
// @Produce text/event-stream
// @Param   id path string true "The game's id"
// @Param   key query string false "The key, for a client that cannot set headers"
// @Success 200 {string} string "The stream"
// @Failure 401,403,404,422,429,500,503 {object} problem
// @Security key
// @Router  /api/v1/games/{id}/events [get]
func (s *Server) streamEvents(c *call) error {
	// Subscribing comes before reading, so that no change or revocation can fall between the two.
	sub, err := s.hub.subscribe(c.data.HouseholdID(), c.param("id"))
	if err != nil {
		return err
	}
	defer s.hub.unsubscribe(sub)
	if err := s.checkKeyAgain(c); err != nil {
		return err
	}
	game, err := c.data.Game(c.ctx(), sub.game)
	if err != nil {
		return err
	}

	header := c.Response().Header()
	header.Set(echo.HeaderContentType, mimeEventStream)
	header.Set("X-Accel-Buffering", "no") // or nginx holds the events back
	c.Response().WriteHeader(http.StatusOK)
	out := &eventWriter{to: c.Response().Writer, control: http.NewResponseController(c.Response().Writer)}
	defer out.extendDeadline() // for the bytes that close the stream
	defer context.AfterFunc(s.stopping, out.hurry)()

	if err = out.send(newFrame(game)); err == nil {
		err = s.follow(c, sub, out)
	}
	if errors.Is(err, errStreamOver) {
		return nil
	}
	return err
}

// errStreamOver is the ordinary end of a stream: its game was deleted, or its reader is gone.
var errStreamOver = errors.New("the stream is over")

func (s *Server) follow(c *call, sub *subscriber, out *eventWriter) error {
	heartbeat := time.NewTicker(s.heartbeat)
	defer heartbeat.Stop()
	var retry <-chan time.Time
	for s.stopping.Err() == nil {
		select {
		case <-c.ctx().Done():
			return nil
		case <-heartbeat.C:
			if err := out.write([]byte(": still here\n\n")); err != nil {
				return err
			}
		case <-sub.wake:
		case <-retry:
		case <-s.stopping.Done():
		}

		newest, stale := s.hub.take(sub)
		if stale || retry != nil {
			game, err := s.reread(c, sub.game)
			if models.HasCode(err, models.Unavailable) {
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
func (s *Server) reread(c *call, gameID string) (*models.Game, error) {
	if err := s.checkKeyAgain(c); err != nil {
		return nil, err
	}
	return c.data.GameEvenIfDeleted(c.ctx(), gameID)
}

func (s *Server) checkKeyAgain(c *call) (err error) {
	if c.secret != "" {
		_, _, err = s.store.Authenticate(c.ctx(), c.secret)
	}
	return err
}

// eventWriter writes to one reader, and gives up on it if it stops reading.
type eventWriter struct {
	to      io.Writer
	control *http.ResponseController
	sent    int // the newest version so far

	mu      sync.Mutex
	hurried bool
}

func (w *eventWriter) send(f *frame) error {
	if f == nil || f.version <= w.sent {
		return nil
	}
	event, err := f.encode()
	if err != nil {
		return err
	}
	if err := w.write(event); err != nil || f.last {
		return errStreamOver
	}
	w.sent = f.version
	return nil
}

func (w *eventWriter) write(data []byte) error {
	w.extendDeadline()
	if _, err := w.to.Write(data); err != nil || w.control.Flush() != nil {
		return errStreamOver
	}
	return nil
}

func (w *eventWriter) extendDeadline() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.hurried {
		_ = w.control.SetWriteDeadline(time.Now().Add(readerPatience)) // if the connection is gone, the write says so
	}
}

// hurry keeps a reader that has stopped reading from holding up the server's stop.
func (w *eventWriter) hurry() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.hurried = true
	_ = w.control.SetWriteDeadline(time.Now().Add(stopPatience))
}

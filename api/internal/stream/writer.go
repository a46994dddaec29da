package stream

import (
	"errors"
	"io"
	"net/http"
	"sync"
	"time"
)

const (
	// readerPatience is how long a reader may leave an event unread before it is dropped.
	readerPatience = 10 * time.Second
	// stopPatience replaces readerPatience once the server is stopping.
	stopPatience = 200 * time.Millisecond
)

// errStreamOver is the ordinary end of a stream: its game was deleted, its reader is gone, or it made room.
var errStreamOver = errors.New("the stream is over")

// eventWriter writes to one reader, and gives up on it if it stops reading.
type eventWriter struct {
	to      io.Writer
	control *http.ResponseController

	mu      sync.Mutex
	hurried bool
}

func (w *eventWriter) send(f *frame) error {
	event, err := f.encode()
	if err != nil {
		return err
	}
	return w.write(event)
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
		// If the connection is gone, the write says so.
		_ = w.control.SetWriteDeadline(time.Now().Add(readerPatience))
	}
}

// hurry keeps a reader that has stopped reading from holding up the server's stop.
func (w *eventWriter) hurry() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.hurried = true
	_ = w.control.SetWriteDeadline(time.Now().Add(stopPatience))
}

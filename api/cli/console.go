package cli

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	// consoleRoom holds some 30,000 lines of the log.
	consoleRoom = 4 << 20
	// consolePatience is how long a stop waits for the last lines to be read.
	consolePatience = time.Second
)

// console never makes its writers wait, as a window does while text in it is selected, or a pipe that nobody reads.
// What does not fit meanwhile is dropped, and counted.
type console struct {
	wake, done chan struct{}

	mu      sync.Mutex
	waiting []byte
	dropped int
	closed  bool
}

func newConsole(out io.Writer) *console {
	c := &console{wake: make(chan struct{}, 1), done: make(chan struct{})}
	go c.passOn(out)
	return c
}

func (c *console) Write(line []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.dropped > 0 || len(c.waiting)+len(line) > consoleRoom {
		c.dropped++
	} else {
		c.waiting = append(c.waiting, line...)
	}
	c.nudge()
	return len(line), nil
}

func (c *console) nudge() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

func (c *console) passOn(out io.Writer) {
	defer close(c.done)
	for closed := false; !closed; {
		<-c.wake
		var text []byte
		if text, closed = c.take(); len(text) > 0 {
			_, _ = out.Write(text) // there is nowhere to report that a window has been closed
		}
	}
}

func (c *console) take() (text []byte, closed bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if text = c.waiting; c.dropped > 0 {
		text = fmt.Appendf(text, "(%d lines were dropped here, because nothing was reading them)\n", c.dropped)
	}
	c.waiting, c.dropped = nil, 0
	return text, c.closed
}

// Close waits a moment for what is left to be written.
func (c *console) Close() {
	c.mu.Lock()
	c.closed = true
	c.nudge()
	c.mu.Unlock()
	select {
	case <-c.done:
	case <-time.After(consolePatience):
	}
}

package cli

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"
)

func TestAConsoleThatIsNotReadKeepsWhatFitsAndCountsTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		window, out := io.Pipe()
		c := newConsole(out)
		_, _ = io.WriteString(c, "first\n")
		synctest.Wait()
		line := strings.Repeat("x", 1023) + "\n"
		for range consoleRoom/len(line) + 7 {
			_, _ = io.WriteString(c, line)
		}
		c.Close() // which gives up

		go func() {
			<-c.done
			_ = out.Close()
		}()
		text, _ := io.ReadAll(window)
		want := "first\n" + strings.Repeat(line, consoleRoom/len(line)) + "(7 lines were dropped"
		if !strings.HasPrefix(string(text), want) {
			t.Errorf("got %d bytes, ending in %q", len(text), text[len(text)-80:])
		}
	})
}

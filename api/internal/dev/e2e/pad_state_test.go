//go:build unix

package e2e

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
)

func TestThePadsState(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("node"); err != nil {
		apitest.Lacks(t, "Node.js: on Debian, apt-get install nodejs")
	}
	files := must(filepath.Glob("../../pad/test/*.test.js"))
	if len(files) == 0 {
		t.Fatal("found no tests")
	}
	db := apitest.SQLite(t)
	s := serve(t, db, "--signup")
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	node := exec.CommandContext(ctx, "node", append([]string{"--test"}, files...)...)
	node.Cancel = func() error { return node.Process.Signal(os.Interrupt) } // so that it ends its workers too
	node.WaitDelay = time.Second
	node.Env = append(os.Environ(), "DICEPAD_URL="+s.URL, "DICEPAD_KEY="+ownerKey(t, db))
	if printed, err := node.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, printed)
	}
}

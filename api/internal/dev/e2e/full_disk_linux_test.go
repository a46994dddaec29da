package e2e

import (
	"os"
	"testing"

	"golang.org/x/sys/unix"

	"dicepad/api/internal/dev/apitest"
)

func TestAFullDiskStopsOnlyWritesAndOnlyWhileItLasts(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	s := serve(t, db)
	game := s.Start(`{"players":["Ann"]}`)
	before := game.Play("", "12346", "ones")
	players := startCrowd(t, s.Client, 8)
	players.waitFor(20)

	var usual unix.Rlimit
	must(0, unix.Prlimit(s.command.Process.Pid, unix.RLIMIT_FSIZE, nil, &usual))
	// No file can be written past its first page.
	onePage := unix.Rlimit{Cur: uint64(os.Getpagesize()), Max: usual.Max}
	must(0, unix.Prlimit(s.command.Process.Pid, unix.RLIMIT_FSIZE, &onePage, nil))
	keyed := s.With("Idempotency-Key", "k").Table(game.ID)
	for range 3 {
		if keyed.Offer("", "12346", "twos").Refused(503, "unavailable", "full").Header.Get("Retry-After") == "" {
			t.Error("no Retry-After")
		}
		game.Game().Has("@this", apitest.JSON(before.Body))
		s.Get("leaderboard").Want(200)
	}

	must(0, unix.Prlimit(s.command.Process.Pid, unix.RLIMIT_FSIZE, &usual, nil))
	keyed.Play("", "12346", "twos").Has("version", 3)
	players.waitFor(20)
	s.Delete(game.Path).Want(204)
	wantExactlyWhatWasAcknowledged(t, players, s)
	if verdict := apitest.Query(t, db, "PRAGMA integrity_check"); verdict != "ok" {
		t.Error(verdict)
	}
}

package models

import (
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"
)

func TestDailyBackupsAreMadeOnlyOfChangesAndTheNewestFourteenStay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path, folder := newPath(t), filepath.Join(t.TempDir(), "new", "backups [1]")
		start := func() *Store {
			store := openAt(t, path)
			must(0, store.BackUpDaily(t.Context(), folder, slog.New(slog.DiscardHandler)))
			return store
		}
		wantFiles := func(days, count int) (names []string) {
			t.Helper()
			time.Sleep(time.Duration(days) * 24 * time.Hour)
			synctest.Wait()
			for _, file := range must(os.ReadDir(folder)) {
				names = append(names, file.Name())
			}
			if len(names) != count {
				t.Fatalf("the folder holds %v, want %d files", names, count)
			}
			return names
		}
		must(0, start().Close())
		const killed = ".dicepad-backup-1.partial"
		for _, name := range []string{"dicepad-by-hand.db", killed, killed + "-journal"} {
			must(0, os.WriteFile(filepath.Join(folder, name), nil, 0o600))
		}
		home := start().Home()
		wantFiles(3, 2)

		var names []string
		for day := range 15 {
			startGame(home, "Ann")
			names = wantFiles(1, 1+min(14, day+2))
		}
		if names[0] != "dicepad-by-hand.db" || names[1] != "dicepad-"+home.household+"-2000-01-06T000000.000Z.db" {
			t.Errorf("the folder holds %v", names)
		}
		newest := openAt(t, filepath.Join(folder, names[14])).Home()
		games, _, err := newest.Games(t.Context(), GameFilter{}, Place{}, 50)
		if len(games) != 15 {
			t.Errorf("the newest backup has %d games: %v", len(games), err)
		}
	})
}

func TestDailyBackupsPushOutOnlyTheirOwnOlderCopies(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder, quiet := t.TempDir(), slog.New(slog.DiscardHandler)
		namesake, store := openAt(t, newPath(t)), openAt(t, newPath(t))
		named := func(stamp string) string { return filepath.Join(folder, "dicepad-"+store.home+"-"+stamp+".000Z.db") }
		must(0, namesake.BackUpDaily(t.Context(), folder, quiet))
		must(0, os.MkdirAll(filepath.Join(named("1999-01-01T000000"), "cannot be removed"), 0o700))
		must(0, os.WriteFile(named("2999-01-01T000000"), nil, 0o600))
		must(0, store.BackUpDaily(t.Context(), folder, quiet))
		for range 15 * 4 {
			startGame(store.Home(), "Ann")
			time.Sleep(6 * time.Hour)
			synctest.Wait()
		}
		daily := must(filepath.Glob(named("2000-01-*T000000")))
		if all := must(os.ReadDir(folder)); len(daily) != 14 || len(all) != 14+3 {
			t.Errorf("the folder holds %v", all)
		}
	})
}

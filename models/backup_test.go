package models

import (
	"log/slog"
	"os"
	"path/filepath"
	"slices"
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
		if names[0] != "dicepad-2000-01-06T000000.000Z.db" || !slices.Contains(names, "dicepad-by-hand.db") {
			t.Errorf("the folder holds %v", names)
		}
		newest := openAt(t, filepath.Join(folder, names[13])).Home()
		games, _, err := newest.Games(t.Context(), GameFilter{}, Place{}, 50)
		if len(games) != 15 {
			t.Errorf("the newest backup has %d games: %v", len(games), err)
		}
	})
}

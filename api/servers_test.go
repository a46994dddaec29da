package api

import (
	"testing"

	"dicepad/api/internal/dev/apitest"
)

func TestWhatAServerCommittedReachesTheOthersStreamsEvenIfItNeverTellsThem(t *testing.T) {
	t.Parallel()
	db := apitest.Postgres(t)
	other := newRig(t, db, Config{})
	game, key := other.Start(`{"players":["Ann"]}`), newKey(other.Client, "watch", "")
	watcher := other.As(key.Text("key"))
	ofTheGame, ofAll := watcher.Table(game.ID).Follow(""), watcher.FollowAll("")
	ofTheGame.Next().Has("version", 1)

	// While this lasts, nobody can take a notice out: it is as if each writer died just after its commit.
	apitest.Exec(t, db, "CREATE RULE stuck AS ON DELETE TO notices DO INSTEAD NOTHING")
	dying := newRig(t, db, Config{})
	dying.Table(game.ID).Play("Ann", "12345", "ones")
	dying.stop()
	apitest.Exec(t, db, "DROP RULE stuck ON notices")
	ofTheGame.Next().Has("version", 2)
	ofAll.Next().Has("version", 2)

	newRig(t, db, Config{}).Delete("keys/" + key.Text("id")).Want(204)
	ofTheGame.WantEnd()
	ofAll.WantEnd()
}

func TestAnImportWhoseServerLosesItsLockGivesWayToAnothers(t *testing.T) {
	t.Parallel()
	db := apitest.Postgres(t)
	first, second := newRig(t, db, Config{}), newRig(t, db, Config{})
	const games = 1000
	file, statuses := manyGames(games, "Ann,Bo"), make(chan int)
	go func() { statuses <- first.Post("imports", file).Status }()
	apitest.Eventually(t, "the first games are in", func() bool {
		return first.Get("games?limit=1").At("items.#").Int() > 0
	})
	apitest.Exec(t, db, `SELECT pg_terminate_backend(pid, 5000) FROM pg_locks WHERE locktype = 'advisory'
		AND (classid::bigint << 32 | objid::bigint) =
		(SELECT hashtextextended(current_schema() || id, 0) FROM households)`)

	second.Post("imports", file).Want(200)
	if status := <-statuses; status != 409 && status != 200 { // it may have been through already
		t.Errorf("the first import got %d", status)
	}
	second.Get("manifest").Has("games.#", games)
}

func TestACopyInAnotherSchemaImportsAtTheSameTime(t *testing.T) {
	t.Parallel()
	for range 2 {
		r := serveReleasedDatabase(t, release3+"postgres.sql")
		unlock, err := r.store.Home().LockImports(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer unlock()
	}
}

package api

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"dicepad/api/internal/dev/apitest"
	"dicepad/models"
)

func TestMigratedGamesCanBeSearchedAndKeepTheirOrder(t *testing.T) {
	t.Parallel()
	for _, database := range []string{release1 + "second.sqlite", release1 + "postgres.sql"} {
		t.Run(database, func(t *testing.T) {
			t.Parallel()
			location := storeReleasedDatabase(t, database)
			// As after an import of an export: on one day, a later game was created earlier.
			apitest.Exec(t, location, `UPDATE games SET played_on = '2000-01-01', name = 'ÉTÉ ' || seq,
				created_at = (SELECT MIN(created_at) FROM games) WHERE seq IN (2, 3, 4);
				UPDATE games SET created_at = (SELECT MAX(created_at) FROM games) WHERE seq = 3`)
			key := gjson.Get(readReleased(t, releasedDatabases[database]), "owner_key").Str
			owner := newRig(t, location, Config{}).As(key)
			const list = "games?updated_since=2000-01-01T00:00:00Z&q=%C3%A9t%C3%A9"
			owner.Get(list).Has("items.#.name", []string{"ÉTÉ 4", "ÉTÉ 3", "ÉTÉ 2"})
			cursor := base64.RawURLEncoding.EncodeToString([]byte("games 2000-01-01/4"))
			owner.Get(list+"&cursor="+cursor).Refused(422, "invalid_request", "cursor") // as release 1 gave them
			cursor = owner.Get(list + "&limit=1").Text("next_cursor")
			owner.Get(list+"&cursor="+cursor).Has("items.#.name", []string{"ÉTÉ 3", "ÉTÉ 2"})
		})
	}
}

func TestAnOlderFileIsCopiedBeforeItIsMigrated(t *testing.T) {
	t.Parallel()
	r := serveReleasedDatabase(t, release1+"second.sqlite")
	const state = "SELECT (SELECT MAX(version_id) FROM dicepad_migrations) || ', ' || (SELECT COUNT(*) FROM games)"
	first := r.store.OlderCopy
	kept, migrated := apitest.Query(t, first, state), apitest.Query(t, r.location, state)
	if first != r.location+".format-1.backup" || kept != "1"+strings.TrimPrefix(migrated, "3") {
		t.Errorf("the copy at %s has %s, and the database %s", first, kept, migrated)
	}
	if !strings.Contains(r.log.String(), filepath.Base(first)) { // a start that then fails prints no start-up text
		t.Errorf("the log does not name the copy: %s", &r.log)
	}
	if r.restart(); r.store.OlderCopy != "" {
		t.Errorf("a second start made %s", r.store.OlderCopy)
	}

	// Someone goes back to release 1 for a while, and upgrades again.
	r.stop()
	if err := os.WriteFile(r.location, []byte(readReleased(t, release1+"database.sqlite")), 0o600); err != nil {
		t.Fatal(err)
	}
	if r.start(); r.store.OlderCopy != first+"-2" || apitest.Query(t, first, state) != kept {
		t.Errorf("the second copy is %s", r.store.OlderCopy)
	}
}

func TestAnOlderFileIsNotMigratedWhileItIsInUse(t *testing.T) {
	t.Parallel()
	path := storeReleasedDatabase(t, release1+"database.sqlite")
	release := apitest.HoldWrites(t, path)
	defer release()
	_, err := models.Open(t.Context(), models.Settings{Location: path, Clock: time.Now, Log: slog.Default()})
	if !strings.Contains(fmt.Sprint(err), "stop its server") {
		t.Errorf("got %v", err)
	}
}

func TestAMigrationThatFailsLeavesTheFileAsItWasAndNoCopy(t *testing.T) {
	t.Parallel()
	path := storeReleasedDatabase(t, release1+"database.sqlite")
	apitest.Exec(t, path, "CREATE INDEX games_by_house_rules ON games (id)") // a name that the migration needs
	_, err := models.Open(t.Context(), models.Settings{Location: path, Clock: time.Now, Log: slog.Default()})
	if err == nil {
		t.Fatal("it opened")
	}
	tables := apitest.Query(t, path, "SELECT COUNT(*) FROM sqlite_master WHERE name = 'rule_sets'")
	if files, _ := filepath.Glob(path + "*"); len(files) != 1 || tables != "0" {
		t.Errorf("it left %v, with %s new tables", files, tables)
	}
}

func TestAFollowingKeyOfTheSecondReleaseStopsAtAnotherDay(t *testing.T) {
	t.Parallel()
	for _, database := range []string{"database.sqlite", "postgres.sql"} {
		for day, status := range map[string]int{"played_on": 200, "'2020-01-01'": 403} {
			t.Run(database+" "+day, func(t *testing.T) {
				t.Parallel()
				location := storeReleasedDatabase(t, release2+database)
				game := apitest.Query(t, location, "SELECT id FROM games WHERE next_game <> ''")
				next := apitest.Query(t, location, "SELECT next_game FROM games WHERE next_game <> ''")
				hash := fmt.Sprintf("x'%x'", sha256.Sum256([]byte("known")))
				if models.IsPostgres(location) {
					hash = `'\x` + hash[2:]
				}
				apitest.Exec(t, location, fmt.Sprintf(`
					UPDATE access_keys SET hash = %s, game_id = '%s', expires_at = NULL WHERE follows;
					UPDATE games SET created_at = '2020-01-01 00:00:00+00:00', played_on = '2019-01-01';
					UPDATE games SET played_on = %s WHERE id = '%s'`, hash, game, day, next))
				guest := newRig(t, location, Config{}).As("known")
				guest.Get("games/" + game).Want(200)
				guest.Get("games/" + next).Want(status)
			})
		}
	}
}

func TestAMergeOfAnEarlierReleaseGivesBackOnlyTheNameAndItsOldGamesAreClosed(t *testing.T) {
	t.Parallel()
	for database, answers := range releasedDatabases {
		t.Run(database, func(t *testing.T) {
			t.Parallel()
			r := serveReleasedDatabase(t, database)
			r.setClock(time.Date(2027, 6, 1, 0, 0, 0, 0, time.UTC))
			owner := r.As(gjson.Get(readReleased(t, answers), "owner_key").Str)
			games := owner.Get("games?player=Noah").At("items.#").Int()
			owner.Delete("players/Noah/merged/"+owner.Get("players/Noah").Text("merged.0.id")).Has("name", "Noé")
			owner.Get("games?player=Noah").Has("items.#", games)
			owner.Get("games?player=Noé").Has("items.#", 0)

			guest := r.As(newKey(owner, "play", "").Text("key"))
			for _, id := range owner.Get("games?status=finished").At("items.#.id").Array() {
				guest.Patch("games/"+id.Str, `{"note":"Mine"}`).Want(403)
			}
		})
	}
}

func TestAnImportedGameThatAnEarlierReleaseChangedOutlastsItsImport(t *testing.T) {
	t.Parallel()
	for database, answers := range releasedDatabases {
		t.Run(database, func(t *testing.T) {
			t.Parallel()
			location, expected := storeReleasedDatabase(t, database), gjson.Parse(readReleased(t, answers))
			id := expected.Get("import").Str
			// Its players have been renamed and merged too.
			apitest.Exec(t, location, `UPDATE games SET name = 'Changed', version = version + 1
				WHERE seq = (SELECT MIN(seq) FROM games WHERE import_id = '`+id+`')`)
			owner := newRigWithNoKey(t, location, Config{}).As(expected.Get("owner_key").Str)
			owner.Get("imports").Has(`items.#(id=="`+id+`").changed`, 1)
			owner.Delete("imports/" + id).Want(204)
			owner.Get("games?from=2021-01-01&to=2021-12-31").Has("items.#.name", []string{"Changed"})
		})
	}
}

package api

import (
	"encoding/base64"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"dicepad/api/internal/dev/apitest"
)

// These hold what each release wrote and answered. Their files must never be made anew.
const (
	release1 = "testdata/release-1/"
	release2 = "testdata/release-2/"
	release3 = "testdata/release-3/"
)

func readReleased(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// releasedDatabases names each stored database, and the file of what the release answered from it.
var releasedDatabases = map[string]string{
	release1 + "database.sqlite": release1 + "expected.json",
	release1 + "second.sqlite":   release1 + "second-expected.json",
	release1 + "postgres.sql":    release1 + "postgres-expected.json",
}

func storeReleasedDatabase(t testing.TB, name string) (location string) {
	t.Helper()
	if strings.HasSuffix(name, ".sql") {
		schema := apitest.Postgres(t)
		apitest.Exec(t, schema, readReleased(t, name))
		return schema
	}
	path := apitest.SQLite(t)
	if err := os.WriteFile(path, []byte(readReleased(t, name)), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func serveReleasedDatabase(t testing.TB, name string) *rig {
	t.Helper()
	return newRigWithNoKey(t, storeReleasedDatabase(t, name), Config{})
}

// wantAtLeast compares two replies, allowing for fields that were added since.
func wantAtLeast(t testing.TB, path string, got, want gjson.Result) {
	t.Helper()
	switch {
	case want.IsObject():
		for name, field := range want.Map() {
			wantAtLeast(t, path+"."+name, got.Map()[name], field)
		}
	case want.IsArray() && len(got.Array()) == len(want.Array()):
		items := got.Array()
		for i, item := range want.Array() {
			wantAtLeast(t, fmt.Sprint(path, ".", i), items[i], item)
		}
	case want.IsArray() || !got.Exists() || got.Value() != want.Value():
		t.Errorf("%s is %.200s, want %.200s", path, got.Raw, want.Raw)
	}
}

// isOutdated knows the cursors that are refused now: a count of players, and a game's place without a time.
func isOutdated(cursor string) bool {
	place, _ := base64.RawURLEncoding.DecodeString(cursor)
	return regexp.MustCompile(`^players \d+$`).Match(place) || strings.Count(string(place), "/") == 1
}

func wantReleasedReplies(c apitest.Client, replies gjson.Result) {
	c.T.Helper()
	if len(replies.Map()) == 0 {
		c.T.Fatal("nothing is expected")
	}
	for path, want := range replies.Map() {
		if list, cursor, _ := strings.Cut(path, "&cursor="); isOutdated(cursor) {
			c.Get(path).Refused(422, "invalid_request", "cursor")
			for path = list; c.Get(path).Text("items.0.id") != want.Get("items.0.id").Str; {
				if cursor = c.Get(path).Text("next_cursor"); cursor == "" {
					c.T.Fatalf("no page of %s begins as the released one did", list)
				}
				path = list + "&cursor=" + cursor
			}
		}
		wantAtLeast(c.T, path, c.Get(path).Want(200).At("@this"), want)
	}
}

func TestTheFirstReleasesDatabasesOpenWhole(t *testing.T) {
	t.Parallel()
	for database, answers := range releasedDatabases {
		t.Run(database, func(t *testing.T) {
			t.Parallel()
			r := serveReleasedDatabase(t, database)
			expected := gjson.Parse(readReleased(t, answers))
			owner := r.As(expected.Get("owner_key").Str)
			game := owner.Table(expected.Get("game").Str)

			wantReleasedReplies(owner, expected.Get("replies"))
			for key, replies := range expected.Get("replies_to_other_keys").Map() {
				wantReleasedReplies(r.As(key), replies)
			}
			r.As(expected.Get("tied_key").Str).Get("me").Has("game", game.ID)

			repeat := owner.With("Idempotency-Key", "kept").Table(game.ID).Offer("Bo", "33531", "threes")
			wantReplay(r, repeat, 201, v1+"/"+game.Path+"/turns/1")
			// Turn 2 was undone, and its id stays used.
			game.Play("Ann", "12345", "ones").Has("last_turn.id", 3)
			game.Finish("23456").Has("status", "finished")

			// Since the import, Mia was renamed Maria, and Noé was merged into Noah.
			owner.Post("imports", twoNights).Has(counts, []int{0, 3, 0})
			owner.Post("imports?dry_run", twoNights+"05.06.2021;150;;\n").Has("preview.3.players.0.name", "Maria")
			owner.Start(`{"players":["Maria","Noé"]}`).Game().Has("players.#.name", []string{"Maria", "Noah"})
			owner.Delete("imports/" + expected.Get("import").Str).Want(204)
			owner.Get("games?from=2021-01-01&to=2021-12-31").Has("items.#", 0)

			// New rows must not collide with the stored ones.
			key := owner.Post("keys", `{"role":"play"}`).Want(201).Text("key")
			r.As(key).With("Idempotency-Key", "new").Start(`{"players":["Ann"]}`)
		})
	}
}

func TestEachReleasesExportImportsWhole(t *testing.T) {
	const updated, colour = `"updated_at":"[^"]*"`, `|"colour":\d+`
	notExported := map[string]string{release1: updated + colour, release2: updated + colour, release3: updated}
	for release, fields := range notExported {
		t.Run(release, func(t *testing.T) {
			scenario(t, func(r *rig) {
				source := serveReleasedDatabase(r.T, release+"database.sqlite")
				if made := gjson.Get(readReleased(r.T, release+"expected.json"), "made_at"); made.Exists() {
					r.setClock(made.Time()) // an import takes a time after now as now
				}
				r.Post("imports", readReleased(r.T, release+"export.json")).Want(200).Has("warnings", raw(`[]`))
				ignored := regexp.MustCompile(fields)
				got := ignored.ReplaceAllString(everythingOf(r.Client), "")
				if want := ignored.ReplaceAllString(everythingOf(source.homeOwner()), ""); got != want {
					r.T.Errorf("got\n%s\nwant\n%s", got, want)
				}
			})
		})
	}
}

// onDatabasesOf serves each of a release's databases. One that says when it was made is served at that time,
// since codes expire and games close.
func onDatabasesOf(t *testing.T, release string, test func(*rig, apitest.Client, func(string) gjson.Result)) {
	t.Helper()
	t.Parallel()
	databases := map[string]string{"database.sqlite": "expected.json", "postgres.sql": "postgres-expected.json"}
	for database, answers := range databases {
		t.Run(database, func(t *testing.T) {
			t.Parallel()
			r := serveReleasedDatabase(t, release+database)
			expected := gjson.Parse(readReleased(t, release+answers))
			if made := expected.Get("made_at"); made.Exists() {
				r.setClock(made.Time())
			}
			test(r, r.As(expected.Get("owner_key").Str), expected.Get)
		})
	}
}

func TestTheSecondReleasesDatabasesOpenWhole(t *testing.T) {
	onDatabasesOf(t, release2, func(r *rig, owner apitest.Client, of func(string) gjson.Result) {
		for key, replies := range of("replies").Map() {
			wantReleasedReplies(r.As(key), replies)
		}
		game := owner.Table(of("game").Str)
		const kept = `{"player":"Ann","points":9,"box":"threes"}`
		repeat := owner.With("Idempotency-Key", "kept").Post(game.Path+"/turns", kept)
		wantReplay(r, repeat, 201, v1+"/"+game.Path+"/turns/1")
		game.Finish("23456").Has("status", "finished")
		rules := owner.Get("games?client_id=phone-7/12").Text("items.0.rules")
		owner.Post("games", `{"players":["Ann","Bo"],"client_id":"phone-7/12","rules":"`+rules+`"}`).
			Want(200).Has("next_game", game.ID)

		// Since the import, Mia was renamed Maria, and Noé was merged into Noah.
		owner.Post("imports", "Date,Mia,Noé\n2021-05-14,206,263\n2022-01-01,150,160\n").Has(counts, []int{1, 1, 0})
		owner.Get("games?from=2022-01-01&to=2022-01-01").Has("items.0.players.#.name", []string{"Maria", "Noah"})
		owner.Delete("imports/" + of("import").Str).Want(204)
		owner.Get("games?from=2021-01-01&to=2021-12-31").Has("items.#", 0)
		owner.Post("rules", `{"name":"New"}`).Want(201)
	})
}

func TestTheThirdReleasesDatabasesOpenWhole(t *testing.T) {
	onDatabasesOf(t, release3, func(r *rig, owner apitest.Client, of func(string) gjson.Result) {
		for key, replies := range of("replies").Map() {
			wantReleasedReplies(r.As(key), replies)
		}
		game := owner.Table(of("game").Str)
		const kept = `{"player":"Ann","points":9,"box":"threes"}`
		repeat := owner.With("Idempotency-Key", "kept").Post(game.Path+"/turns", kept)
		wantReplay(r, repeat, 201, v1+"/"+game.Path+"/turns/1")
		game.Finish("23456").Has("status", "finished")
		owner.Post("games/"+of("deleted_game").Str+"/restore", "").Has("last_turn.points", 14)

		// New rows must not collide with the stored ones.
		owner.Post("players", `{"name":"New"}`).Want(201).Has("colour", 10)
		owner.Post("rules", `{"name":"New"}`).Want(201)
		r.As(newKey(owner, "play", "").Text("key")).With("Idempotency-Key", "new").Start(`{"players":["Ann"]}`)
	})
}

func TestTheThirdReleasesMistakesCanBeTakenBack(t *testing.T) {
	onDatabasesOf(t, release3, func(_ *rig, owner apitest.Client, of func(string) gjson.Result) {
		// One revision has a player who was deleted since, and another has such a rule set.
		for _, game := range []string{"games/" + of("game").Str, "games/" + of("past_game").Str} {
			for _, revision := range owner.Get(game + "/revisions").At("items").Array() {
				owner.Post(game+"/revisions/"+revision.Get("version").Raw+"/restore", "").Want(200).
					Has("players.#.name", raw(revision.Get("players.#.name").Raw)).
					Has("players.#.totals.total", raw(revision.Get("players.#.total").Raw))
			}
		}
		owner.Get("games/"+of("game").Str).Has("players.#.name", []string{"Ann", "Bo", "Cy"})
		owner.Get("rules/"+owner.Get("games/"+of("past_game").Str).Text("rules")).Has("upper_bonus", 40)

		// Nono was merged into Noé, and then Noé into Noah.
		noe := owner.Get("players/Noah").Text(`merged.#(name=="Noé").id`)
		back := owner.Delete("players/Noah/merged/"+noe).Has("merged.#.name", []string{"Nono"})
		owner.Delete("players/" + noe + "/merged/" + back.Text("merged.0.id")).Want(200)
		for player, games := range map[string]int{"Nono": 1, "Noé": 3, "Noah": 1} {
			owner.Get("games?player="+player).Has("items.#", games)
		}

		owner.Delete("imports/" + of("import").Str).Want(204)
		owner.Get("games?from=2021-01-01&to=2021-12-31").Has("items.#.note", []string{"Changed since its import"})
	})
}

func TestTheThirdReleasesImportsAreRemembered(t *testing.T) {
	onDatabasesOf(t, release3, func(r *rig, owner apitest.Client, of func(string) gjson.Result) {
		// The sheet's Mum was to be Mia, who is now Maria.
		owner.Post("imports", of("sheet").Str+"08/09/2021,150,160,99\n").
			Has(counts, []int{1, 3, 0}).Has("remembered", of("import").Str)
		owner.Get("games?from=2021-09-08&to=2021-09-08&rules=kniffel").
			Has("items.0.players.#.name", []string{"Maria", "Noah"})

		// Åke came in a guest's game, and is Axel here. Only his id says that he is the Bertil of the next.
		neighbour := r.As(of("other_key").Str)
		neighbour.Patch("players/Åke", `{"name":"Bertil"}`).Want(200)
		next := neighbour.Start(`{"players":["Bertil"]}`)
		next.Finish("23456")
		owner.Post("imports", neighbour.Get(next.Path+"/export").Body).Has(counts, []int{1, 0, 0})
		owner.Get("games?player=Axel").Has("items.#", 2)
		owner.Post("imports", neighbour.Get("games/"+of("other_game").Str+"/export").Body).Has(counts, []int{0, 1, 0})
	})
}

func TestTheThirdReleasesKeysAndCodesReachWhatTheyDid(t *testing.T) {
	onDatabasesOf(t, release3, func(r *rig, owner apitest.Client, of func(string) gjson.Result) {
		for _, key := range of("revoked_keys").Array() {
			r.As(key.Str).Get("me").Want(401)
		}
		r.As(of("following_key").Str).Get("games/" + of("beyond_its_reach").Str).Want(403)
		r.Post("invitations/redeem", `{"code":`+of("used_code").Raw+`}`).Want(401)
		guest := r.Post("invitations/redeem", `{"code":`+of("code").Raw+`}`).Want(201).Has("game", of("game").Str).
			Has("[role,label,follows,expires_at]", raw(`["play","Guest",true,"2036-01-01T00:00:00Z"]`))
		owner.Delete("keys/" + guest.Text("created_by")).Want(204)
		r.As(guest.Text("key")).Get("me").Want(401)

		got := apitest.Query(r.T, r.location, "SELECT id FROM erased_households")
		if got != of("erased_household").Str {
			r.T.Errorf("the erased household is %s", got)
		}
	})
}

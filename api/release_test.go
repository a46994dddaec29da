package api

import (
	"fmt"
	"os"
	"testing"

	"github.com/tidwall/gjson"

	"dicepad/api/internal/apitest"
)

// released holds what the first release wrote and answered. Its files must never be made anew.
const released = "testdata/release-1/"

func readReleased(t testing.TB, name string) string {
	t.Helper()
	content, err := os.ReadFile(released + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func serveReleasedDatabase(t testing.TB) (r *rig, expected gjson.Result) {
	t.Helper()
	path := apitest.SQLite(t)
	if err := os.WriteFile(path, []byte(readReleased(t, "database.sqlite")), 0o600); err != nil {
		t.Fatal(err)
	}
	return newRig(t, path, Config{}), gjson.Parse(readReleased(t, "expected.json"))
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

func TestTheFirstReleasesDatabaseOpensWhole(t *testing.T) {
	t.Parallel()
	r, expected := serveReleasedDatabase(t)
	owner := r.As(expected.Get("owner_key").Str)
	replies := expected.Get("replies").Map()
	if len(replies) == 0 {
		t.Fatal("nothing is expected")
	}
	for path, want := range replies {
		wantAtLeast(t, path, owner.Get(path).At("@this"), want)
	}

	game := owner.Table(expected.Get("game").Str)
	r.As(expected.Get("tied_key").Str).Get("me").Has("game", game.ID)
	wantReplay(r, owner.With("Idempotency-Key", "kept").Table(game.ID).Offer("Bo", "33531", "threes"), 201, v1+"/"+game.Path+"/turns/1")
	game.Play("Ann", "12345", "ones").Has("last_turn.id", 3)
	owner.Post("imports", twoNights).Has(counts, []int{0, 3, 0})
	owner.Delete("imports/" + expected.Get("import").Str).Want(204)
}

func TestTheFirstReleasesExportImportsWhole(t *testing.T) {
	scenario(t, func(r *rig) {
		source, _ := serveReleasedDatabase(r.T)
		r.Post("imports", readReleased(r.T, "export.json")).Want(200).Has("warnings", raw(`[]`))
		if got, want := everythingOf(r.Client), everythingOf(source.Client); got != want {
			r.T.Errorf("got\n%s\nwant\n%s", got, want)
		}
	})
}

//go:build unix

package e2e

import (
	"bytes"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"dicepad/api/internal/dev/apitest"
)

func backUp(t *testing.T, db string) (backup string) {
	t.Helper()
	backup = apitest.SQLite(t)
	if _, stderr, status := run(t, "backup", "--db", db, backup); status != 0 {
		t.Fatal(stderr)
	}
	return backup
}

func restore(t *testing.T, db, backup string) (printed string) {
	t.Helper()
	stdout, stderr, status := run(t, "restore", "--db", db, backup)
	if status != 0 {
		t.Fatal(stderr)
	}
	return stdout
}

func TestTheManualsRestoreSteps(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	s := serve(t, db)
	id := s.Start(`{"players":["Ann"]}`).ID
	s.signal(syscall.SIGTERM)
	backup := copyOf(t, newestBackupOf(db))
	s = serve(t, db)

	seen := map[string]bool{}
	for _, box := range []string{"ones", "twos"} {
		game := s.Table(id)
		game.Game().Has("last_turn", nil)
		tag := game.Play("", "12346", box).Header.Get("ETag")
		if seen[tag] {
			t.Errorf("%s stands for two states of the game", tag)
		}
		seen[tag] = true
		s.signal(syscall.SIGKILL) // which leaves the turn in the -wal file

		steps := blockOf(t, "docs/running.md", "dicepad restore ")
		steps = regexp.MustCompile(`dicepad.db.backups/\S+`).ReplaceAllLiteralString(steps, backup)
		shell(t, filepath.Dir(db), "PATH="+filepath.Dir(binary)+"; "+steps)
		s = serve(t, db)
		s.With("If-Match", tag).Table(id).Offer("", "12346", "chance").Want(412)
	}
}

func TestARestoreTakesOnlyASoundBackupAndKeepsWhatItReplaces(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	db := filepath.Join(folder, "family.db")
	s := serve(t, db)
	s.Start(`{"players":["Ann"]}`)
	backup, broken := backUp(t, db), backUp(t, db)
	apitest.Exec(t, broken, "DELETE FROM players")
	wantFailure(t, "stop its server first", "restore", "--db", db, backup)
	s.Start(`{"players":["Bo"]}`)
	s.signal(syscall.SIGKILL)

	wantFailure(t, "there is no database", "restore", "--db", db, backup+"x")
	wantFailure(t, "not a dicepad database", "restore", "--db", db, binary)
	wantFailure(t, "failed its check", "restore", "--db", db, broken)
	wantFailure(t, "the database itself", "restore", "--db", db, db)
	wantFailure(t, "is a folder", "restore", "--db", folder, backup)
	wantFailure(t, "pg_restore", "restore", "--db", "postgres://localhost/dicepad", backup)

	printed := restore(t, db, backup)
	replaced := must(filepath.Glob(filepath.Join(folder, "replaced-*", "family.db")))[0]
	wantText(t, printed, filepath.Base(filepath.Dir(replaced)), "new version: 1.")
	serve(t, replaced).Get("games").Has("items.#", 2)

	must(0, os.WriteFile(db, []byte(strings.Repeat("damaged", 1000)), 0o600))
	another := apitest.SQLite(t)
	ownerKey(t, another)
	for _, location := range []string{db, filepath.Join(folder, "new.db"), another} {
		wantText(t, restore(t, location, backup), "The keys are the copy's")
		sameKey := s.Client
		sameKey.URL = start(t, location).URL
		sameKey.Get("games").Has("items.#.players.0.name", []string{"Ann"})
	}
}

func TestARestoreRestoresNoAccess(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	s := serve(t, db)
	s.Patch("server", `{"lan":true}`).Want(200)
	s.signal(syscall.SIGTERM)
	s = serve(t, db, "--signup")
	signUp := func(name string) (key, id string) {
		signedUp := s.Post("households", `{"name":"`+name+`"}`).Want(201)
		return signedUp.Text("key"), signedUp.Text("household.id")
	}
	erased, erasedID := signUp("Zebedee")
	forgotten, forgottenID := signUp("Forgotten")
	lostPhone, code := s.Post("keys", `{"role":"play"}`), s.Post("invitations", `{"role":"owner"}`).Text("code")
	s.As(erased).Start(`{"players":["Zebedee"]}`)
	backup := backUp(t, db)

	s.Delete("keys/" + lostPhone.Text("id")).Want(204)
	newPhone := s.Post("invitations/redeem", `{"code":"`+code+`"}`).Want(201).Text("key")
	s.As(erased).Delete("household?confirm=" + erasedID).Want(204)
	s.As(forgotten).Delete("household?confirm=" + forgottenID).Want(204)
	newcomer, _ := signUp("Newcomer")
	s.signal(syscall.SIGTERM)
	apitest.Exec(t, db, "UPDATE server_settings SET lan = FALSE")
	apitest.Exec(t, db, "DELETE FROM erased_households WHERE id = '"+forgottenID+"'") // as release 2 would leave it

	wantText(t, restore(t, db, backup), "Keys and links stay as they were",
		"But Forgotten ("+forgottenID+") was only in the copy", "stay so: 1.", "not in it: 1.")
	restore(t, db, backup) // what was erased is still known the next time
	if bytes.Contains(must(os.ReadFile(db)), []byte("Zebedee")) {
		t.Error("the erased household is in the file")
	}
	s = start(t, db)
	for key, status := range map[string]int{
		newPhone: 200, forgotten: 200, lostPhone.Text("key"): 401, erased: 401, newcomer: 401,
	} {
		s.As(key).Get("me").Want(status)
	}
	s.Post("invitations/redeem", `{"code":"`+code+`"}`).Want(401)
	s.As(newPhone).Get("server").Has("lan", false)
}

func TestAnEarlierReleasesFilesAreRestoredAndRestoredOver(t *testing.T) {
	t.Parallel()
	for _, release := range []string{"release-1", "release-2", "release-3"} {
		folder := filepath.Join(root, "api/testdata", release)
		db, backup := copyOf(t, folder+"/database.sqlite"), copyOf(t, folder+"/database.sqlite")
		apitest.Exec(t, db, "DELETE FROM access_keys WHERE role <> 'owner'")
		wantText(t, restore(t, db, backup), "Keys and links stay as they were")
		expected := gjson.ParseBytes(must(os.ReadFile(folder + "/expected.json")))
		owner := start(t, db).As(expected.Get("owner_key").Str)
		owner.Get("games/" + expected.Get("game").Str).Want(200)
		owner.Get("keys").Has(`items.#(role!="owner")#`, apitest.JSON("[]"))
	}
}

func TestAKilledRestoreHasDoneAllOrNothing(t *testing.T) {
	t.Parallel()
	db, random := apitest.SQLite(t), rand.New(rand.NewPCG(1, 1))
	s := serve(t, db, "--backups", "off")
	s.Post("imports", "Ann\n"+strings.Repeat("200\n", 1000)).Want(200)
	backup := backUp(t, db)
	s.Start(`{"players":["Bo"]}`)
	s.signal(syscall.SIGTERM)
	began := time.Now()
	restore(t, copyOf(t, db), backup)
	took := time.Since(began)

	for range 10 {
		present := copyOf(t, db)
		restoring := launch(t, exec.Command(binary, "restore", "--db", present, backup))
		time.Sleep(time.Duration(random.Float64() * float64(took)))
		restoring.signal(syscall.SIGKILL)
		state := apitest.Query(t, present, "SELECT COUNT(*) || ' games, ' || SUM(version < 1000) || ' old' FROM games")
		untouched := state == "1001 games, 1001 old" && !strings.Contains(restoring.stdout.String(), "Restored")
		if !untouched && state != "1000 games, 0 old" {
			t.Errorf("it left %s, having printed %q", state, &restoring.stdout)
		}
	}
}

//go:build unix

package e2e

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/gofrs/flock"

	"dicepad/api/internal/dev/apitest"
)

// copyOf copies a file alone, as a person would.
func copyOf(t *testing.T, file string) (path string) {
	path = apitest.SQLite(t)
	must(0, os.WriteFile(path, must(os.ReadFile(file)), 0o600))
	return path
}

func wantGames(t *testing.T, db string, count int) {
	t.Helper()
	if got := apitest.Query(t, copyOf(t, db), "SELECT COUNT(*) FROM games"); got != fmt.Sprint(count) {
		t.Errorf("%s alone holds %s games, want %d", db, got, count)
	}
}

func backupsOf(db string) []string { return must(filepath.Glob(db + ".backups/*.db")) }

func newestBackupOf(db string) string { return backupsOf(db)[len(backupsOf(db))-1] }

func (s *server) awaitLog(pattern string) []string {
	s.T.Helper()
	line := regexp.MustCompile(pattern)
	apitest.Eventually(s.T, "the log has "+pattern, func() bool { return line.MatchString(s.stderr.String()) })
	return line.FindStringSubmatch(s.stderr.String())
}

func awaitEmptyLog(t *testing.T, db string) {
	t.Helper()
	apitest.Eventually(t, "the log is empty", func() bool { return must(os.Stat(db+"-wal")).Size() == 0 })
}

func TestEveryWayOfStoppingLeavesOneWholeFileAndABackupOfTheEvening(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	for evening, signal := range []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM, syscall.SIGQUIT} {
		s := serve(t, db)
		wantText(t, s.stdout.String(), "Backups: "+db+".backups (the last was made on ")
		s.Start(`{"players":["Ann"]}`)
		must(0, s.command.Process.Signal(signal))
		// A window that closes sends one from the shell and one from the system.
		if status := s.signal(syscall.SIGHUP); status != 0 {
			t.Errorf("%v: exit status %d", signal, status)
		}
		if files := must(filepath.Glob(db + "-*")); len(files) > 0 {
			t.Errorf("%v left %v", signal, files)
		}
		wantGames(t, db, evening+1)
		wantGames(t, newestBackupOf(db), evening+1)
	}
	before := backupsOf(db)
	for range 3 {
		start(t, db).signal(syscall.SIGTERM)
	}
	if after := backupsOf(db); len(before) > 3 || fmt.Sprint(before) != fmt.Sprint(after) {
		t.Errorf("restarts turned %v into %v", before, after)
	}
}

func TestUnderNohupAClosedWindowStopsNothing(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	s := launch(t, exec.Command("nohup", binary, "--db", db)).ready()
	must(0, s.command.Process.Signal(syscall.SIGHUP))
	s.signIn(db).Start(`{"players":["Ann"]}`)
}

func TestSoonAfterTheLastWriteTheFileAloneIsWhole(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	s := serve(t, db)
	s.Start(`{"players":["Ann"]}`)
	awaitEmptyLog(t, db)
	s.signal(syscall.SIGKILL)
	wantGames(t, db, 1)
}

func TestNoDatabaseIsMadeBesideALogThatHoldsData(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	s := serve(t, db)
	release := apitest.HoldSnapshot(t, db) // so that the log cannot be emptied
	s.Start(`{"players":["Ann"]}`)
	s.signal(syscall.SIGKILL)
	log := must(os.ReadFile(db + "-wal"))
	away := copyOf(t, db)
	release()
	must(0, os.Remove(db))
	must(0, os.WriteFile(db+"-wal", log, 0o600))

	for range 2 { // with no file, and then with an empty one
		wantFailure(t, "still holds part of it", "--db", db)
		wantFailure(t, "still holds part of it", "key", "--db", db)
		must(0, os.WriteFile(db, nil, 0o600))
	}
	must(0, os.Rename(away, db))
	serve(t, db).Get("games").Has("items.#", 1)
}

func TestOneServerServesAFile(t *testing.T) {
	t.Parallel()
	db, link := apitest.SQLite(t), apitest.SQLite(t)
	s := serve(t, db)
	must(0, os.Symlink(db, link))
	for _, name := range []string{db, link} {
		wantFailure(t, "stop its server first", "--db", name)
	}
	for _, command := range [][]string{{"key"}, {"households"}, {"backup", apitest.SQLite(t)}} {
		if _, stderr, status := run(t, append(command, "--db", db)...); status != 0 {
			t.Errorf("%v: %s", command, stderr)
		}
	}
	s.signal(syscall.SIGKILL)
	start(t, link)
}

func TestAFileThatIsTakenFromUnderItsServerIsRescued(t *testing.T) {
	t.Parallel()
	for name, accident := range map[string]string{
		"deleted":              "rm dicepad.db",
		"deleted by a pattern": "rm -r dicepad.db*",
		"deleted with all":     `rm -r "$PWD"`,
		"its log deleted":      "rm dicepad.db-wal",
		"its index deleted":    "rm dicepad.db-shm",
		"renamed":              "mv dicepad.db renamed.db",
		"replaced":             "cp dicepad.db.backups/*-00001-* other.db && mv other.db dicepad.db",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			db := apitest.SQLite(t)
			command := exec.Command(binary, "--db", db)
			command.Env = append(os.Environ(), "TMPDIR="+t.TempDir())
			s := launch(t, command).ready()
			key := ownerKey(t, db)
			s.Client = s.As(key)
			game := s.Start(`{"players":["Ann"]}`)
			game.Play("", "12346", "ones")
			shell(t, filepath.Dir(db), accident)

			game.Offer("", "12346", "twos").Want(503)
			s.Get("/healthz").Want(503)
			rescued := s.awaitLog(`rescued: stop dicepad, .* run dicepad restore --db \S+ (\S+)"`)[1]
			if name != "deleted with all" {
				wantFailure(t, "stop its server first", "restore", "--db", db, rescued)
			}
			if status := s.signal(syscall.SIGTERM); status == 0 {
				t.Error("it stopped as if nothing had happened")
			}
			switch name {
			case "renamed":
				wantGames(t, filepath.Join(filepath.Dir(db), "renamed.db"), 1)
			case "replaced":
				wantGames(t, db, 0)
			}

			if name == "deleted with all" {
				wantFailure(t, "mount its disk, or make it", "restore", "--db", db, rescued)
				must(0, os.Mkdir(filepath.Dir(db), 0o700))
			}
			restore(t, db, rescued)
			start(t, db).As(key).Get(game.Path).Has("last_turn.box", "ones") // with a key that is in no older copy
		})
	}
}

func TestAnIdleServerNoticesByItselfAndANewDatabaseNamesTheOld(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	s := serve(t, db)
	s.Start(`{"players":["Ann"]}`)
	must(0, os.Remove(db))
	s.awaitLog("is rescued")
	wantFailure(t, "stop its server first", "key", "--db", db)
	s.signal(syscall.SIGKILL)
	rescued := newestBackupOf(db)
	wantGames(t, rescued, 1)
	ownerKey(t, db) // which makes a new database
	for range 2 {
		s = serve(t, db)
		wantText(t, s.stdout.String(), "There was a database of this name before", rescued)
		s.signal(syscall.SIGTERM)
	}
	must(0, os.WriteFile(db, []byte("ruined"), 0o600))
	wantFailure(t, "If the newest backup lacks games, try "+rescued, "--db", db)
}

func TestAFileThatIsCopiedOverIsNoLongerServedOrWritten(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	s := serve(t, db)
	game := s.Start(`{"players":["Ann"]}`)
	awaitEmptyLog(t, db)
	ownerKey(t, db) // emptying the log once more shows that the server has seen the file at rest
	awaitEmptyLog(t, db)
	shell(t, filepath.Dir(db), "sleep 0.1; touch dicepad.db")
	s.Get("/healthz").Want(200)
	backup := newestBackupOf(db)
	shell(t, filepath.Dir(db), "sleep 0.1; cp "+backup+" dicepad.db")
	game.Offer("", "12346", "ones").Want(503)
	s.awaitLog("another program wrote over .*" + filepath.Base(backup))
	if s.signal(syscall.SIGTERM); !bytes.Equal(must(os.ReadFile(db)), must(os.ReadFile(backup))) {
		t.Error("the server wrote into the other file")
	}
}

func TestAnEarlierCopyOfTheSameSizeIsNotTakenForTheFile(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	s := serve(t, db)
	game := s.Start(`{"players":["Ann"]}`)
	awaitEmptyLog(t, db)
	earlier := copyOf(t, db)
	game.Play("", "12346", "ones")
	awaitEmptyLog(t, db)
	shell(t, filepath.Dir(db), "sleep 0.1; cp "+earlier+" dicepad.db")
	s.Get("/healthz").Want(503)
}

func TestALinkToAMissingFileIsGuardedAsThatFileIs(t *testing.T) {
	t.Parallel()
	db, link := apitest.SQLite(t), apitest.SQLite(t)
	must(0, os.Symlink(must(filepath.Rel(filepath.Dir(link), db)), link))
	s := serve(t, link)
	wantFailure(t, "stop its server first", "--db", link)
	s.Start(`{"players":["Ann"]}`)
	s.signal(syscall.SIGTERM)

	must(0, os.Remove(db))
	must(0, os.WriteFile(db+"-wal", []byte("data"), 0o600))
	wantFailure(t, "still holds part of it", "--db", link)
	restore(t, link, newestBackupOf(link))
	wantGames(t, db, 1)
}

func TestAdviceNamesALaterCopyThatHasADamagedGame(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "our games.db")
	s := serve(t, db)
	s.Start(`{"players":["Ann"]}`)
	apitest.Exec(t, db, "UPDATE games SET turns = 'damaged'")
	s.signal(syscall.SIGTERM)
	must(0, os.Remove(db))
	later := newestBackupOf(db)
	wantText(t, start(t, db).stdout.String(), "try '"+later, "-damaged.db' instead", "--db '"+db+"' '")
}

func TestAnErasedHouseholdLeavesNothingInTheFile(t *testing.T) {
	t.Parallel()
	db, random := apitest.SQLite(t), rand.New(rand.NewPCG(1, 1))
	s := serve(t, db, "--signup")
	signedUp := s.Post("households", `{"name":"Zebedee's cabin"}`)
	leaver := s.As(signedUp.Text("key"))
	for n := range 150 { // beside another's, and growing, so that rows move between pages
		for name, household := range map[string]apitest.Client{"Zebedee": leaver, "Ann": s.Client} {
			game := household.Start(fmt.Sprintf(`{"players":["%s %d"]}`, name, n))
			household.Patch(game.Path, `{"note":"`+strings.Repeat(name, 1+random.IntN(200))+`"}`).Want(200)
		}
	}
	apitest.Exec(t, db, "UPDATE games SET note = '', search_text = '' WHERE seq % 3 > 0") // unblanked, as by release 2
	leaver.Delete("household?confirm=" + signedUp.Text("household.id")).Want(204)
	s.signal(syscall.SIGTERM)
	for _, file := range []string{db, newestBackupOf(db)} {
		if left := bytes.Count(bytes.ToLower(must(os.ReadFile(file))), []byte("zebedee")); left > 0 {
			t.Errorf("%s has the name %d times", file, left)
		}
		wantGames(t, file, 150)
	}
}

func TestTheErrorForAMalformedFileNamesTheNewestCopy(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	s := serve(t, db)
	s.Start(`{"players":["Ann"]}`)
	s.signal(syscall.SIGTERM)
	whole, copies := must(os.ReadFile(db)), backupsOf(db)
	advice := fmt.Sprintf("dicepad restore --db %s %s", db, newestBackupOf(db))
	const page = 4096
	ruin := func(from, to int) []byte {
		ruined := bytes.Clone(whole)
		copy(ruined[from:to], bytes.Repeat([]byte{0xff}, to-from))
		return ruined
	}
	for _, content := range [][]byte{ruin(0, 100), ruin(100, page), whole[:3*page], whole[:100]} {
		must(0, os.WriteFile(db, content, 0o600))
		for _, command := range [][]string{{"serve"}, {"key"}, {"backup", apitest.SQLite(t)}} {
			wantFailure(t, advice, append(command, "--db", db)...)
		}
	}

	var games int
	must(0, os.WriteFile(db, whole, 0o600))
	must(fmt.Sscan(apitest.Query(t, db, "SELECT rootpage FROM sqlite_master WHERE name = 'games'"), &games))
	must(0, os.WriteFile(db, ruin((games-1)*page, games*page), 0o600))
	s = serve(t, db)
	wantText(t, s.stdout.String(), "BACKUPS ARE FAILING", advice)
	s.Get("games").Want(503)
	s.Get("/healthz").Want(503)
	s.awaitLog("request failed.*malformed.*dicepad restore")
	if s.signal(syscall.SIGTERM); fmt.Sprint(backupsOf(db)) != fmt.Sprint(copies) {
		t.Errorf("%v became %v", copies, backupsOf(db))
	}
}

func TestALogThatNobodyReadsHoldsNothingUp(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	window, log, _ := os.Pipe()
	command := exec.Command(binary, "--db", db, "--rate-limit", "0")
	command.Stderr = log
	s := launch(t, command).ready().signIn(db)
	must(0, log.Close())
	for range 1000 { // several times what a pipe holds
		s.Get("/" + strings.Repeat("x", 200)).Want(404)
	}
	must(0, window.Close())
	s.Start(`{"players":["Ann"]}`)
	if status := s.signal(syscall.SIGTERM); status != 0 {
		t.Errorf("exit status %d", status)
	}
	wantGames(t, db, 1)
}

func TestAStartThatWaitsForALockSaysSo(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	lock := flock.New(filepath.Dir(db), flock.SetFlag(os.O_RDONLY))
	must(0, lock.Lock())
	s := launch(t, exec.Command(binary, "--db", db))
	s.awaitLog("waiting for another process.*" + filepath.Dir(db))
	must(0, lock.Unlock())
	s.ready()
}

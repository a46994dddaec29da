//go:build linux && amd64 && slow

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

// randomForWine gives Wine before 8.15 the one function that Go needs of Windows 10 and that it lacks.
const randomForWine = `
int __stdcall SystemFunction036(void *buffer, unsigned long size);
__declspec(dllexport) int __stdcall ProcessPrng(void *buffer, unsigned long long size) {
	return SystemFunction036(buffer, size) & 1;
}`

// The released binaries take turns with this build at one file.
// Each scores a game, is killed, and reads all the others'.
func TestSlowArchives(t *testing.T) {
	folder, db := t.TempDir(), apitest.SQLite(t)
	shell(t, root, "go run ./api/internal/dev/release "+folder+" linux-amd64 linux-arm64 linux-arm windows-amd64")
	must(0, os.WriteFile(filepath.Join(folder, "random.c"), []byte(randomForWine), 0o600))
	t.Setenv("WINEPREFIX", filepath.Join(folder, "wine"))
	t.Setenv("WINEDEBUG", "-all")
	t.Setenv("WINEDLLOVERRIDES", "mscoree,mshtml=") // or it offers to download them
	shell(t, folder, `sha256sum --check SHA256SUMS
		for archive in *.tar.gz; do tar -xzf $archive; done
		unzip -q *.zip
		test -s dicepad-linux-arm/docs/running.md
		wineboot --init >/dev/null 2>&1
		dll=wine/drive_c/windows/system32/bcryptprimitives.dll
		[ -e $dll ] || x86_64-w64-mingw32-gcc -shared -o $dll random.c -ladvapi32`)
	stopWine := func() { _ = exec.Command("sh", "-c", "wineserver --kill; wineserver --wait").Run() } // of this prefix
	t.Cleanup(stopWine)

	released := func(system string) string { return filepath.Join(folder, "dicepad-"+system, "dicepad") }
	for games, line := range [][]string{
		{binary}, {released("linux-amd64")}, {"qemu-aarch64", released("linux-arm64")},
		{"qemu-arm", "-cpu", "arm1176", released("linux-arm")}, {"wine", released("windows-amd64") + ".exe"}, {binary},
	} {
		t.Log(strings.Join(line, " "))
		command := exec.Command(line[0], append(line[1:], "--addr", "127.0.0.1:0")...)
		command.Dir = filepath.Dir(db)
		s := launch(t, command).ready().signIn(db)
		game := s.Start(`{"players":["Zoë","Bo"]}`)
		game.Finish("23456").Has("players.0.totals.total", 110)
		s.Get("games").Has("items.0.id", game.ID)
		s.Get("leaderboard").Has("items.#.games", []int{games + 1, games + 1})
		wantText(t, s.Get("/").Body, "dicepad")
		s.awaitLog("backed up")

		second := exec.Command(line[0], append(line[1:], "--addr", strings.TrimPrefix(s.URL, "http://"))...)
		second.Dir = command.Dir
		printed, _ := second.CombinedOutput()
		wantText(t, string(printed), "is already in use")
		second = exec.Command(line[0], append(line[1:], "--addr", "127.0.0.1:0")...)
		second.Dir = command.Dir
		printed, _ = second.CombinedOutput()
		wantText(t, string(printed), "stop its server first")
		s.signal(syscall.SIGKILL)
		stopWine()
	}
	if verdict := apitest.Query(t, db, "PRAGMA integrity_check"); verdict != "ok" {
		t.Error(verdict)
	}
}

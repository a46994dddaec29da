//go:build unix && slow

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5/pgconn"

	"dicepad/api/internal/dev/apitest"
)

// proxies run the manual's recipes, with only the addresses changed, and with every log on standard error.
var proxies = map[string]func(t *testing.T, upstream string, port int) *exec.Cmd{
	"nginx": func(t *testing.T, upstream string, port int) *exec.Cmd {
		recipe := strings.ReplaceAll(blockOf(t, "docs/running.md", "proxy_pass"), "127.0.0.1:8080", upstream)
		command, accessLog := nginx(t, port, recipe)
		t.Cleanup(func() { wantNoKey(t, string(must(os.ReadFile(accessLog)))) })
		return command
	},
	"caddy": func(t *testing.T, upstream string, port int) *exec.Cmd {
		recipe := strings.NewReplacer(
			"127.0.0.1:8080", upstream, "dice.example.org", fmt.Sprint("http://127.0.0.1:", port),
		).Replace(blockOf(t, "docs/running.md", "reverse_proxy"))
		settings := configure(t, "caddy", strings.Replace(recipe, "{\n", "{\nadmin off\ndefault_bind 127.0.0.1\n", 1))
		caddy := exec.Command("caddy", "run", "--adapter", "caddyfile", "--config", settings)
		caddy.Env = []string{"HOME=" + filepath.Dir(settings)}
		return caddy
	},
}

func wantNoKey(t *testing.T, log string) {
	t.Helper()
	if strings.Contains(log, "dpk_") {
		t.Errorf("a key is in the log:\n%s", log)
	}
}

func TestSlowProxyRecipes(t *testing.T) {
	for name, command := range proxies {
		t.Run(name, func(t *testing.T) {
			port := freePort(t)
			public := apitest.Client{T: t, URL: fmt.Sprint("http://127.0.0.1:", port)}
			s := start(t, apitest.SQLite(t), "--signup", "--public-url", public.URL, "--trusted-proxy", "127.0.0.1")
			log := startListening(t, command(t, strings.TrimPrefix(s.URL, "http://"), port), port)

			public.Get("games").Want(401)
			key := public.Post("households", `{"name":"Us"}`).Want(201).Text("key")
			owner := public.As(key).With("Origin", public.URL)
			wantText(t, owner.Post("keys", `{"role":"play"}`).Text("url"), public.URL+"/#key=")
			owner.Post("imports", "Date,Ann\n2019-03-02,200"+strings.Repeat(" \n", 600_000)).Has("imported", 1)
			game := owner.Start(`{"players":["Ann"]}`)
			ofGame, ofAll := public.Table(game.ID).Follow("?key="+key), public.FollowAll("?key="+key)
			ofGame.Next()
			game.Play("", "12346", "ones")
			ofGame.Next().Has("version", 2)
			ofAll.Next().Has("version", 2)

			s.signal(syscall.SIGKILL)
			for _, path := range []string{"events?key=" + key, game.Path + "/events?key=" + key, "leaderboard"} {
				must(0, exec.Command("curl", "--silent", "--noproxy", "*", public.URL+"/api/v1/"+path).Run())
			}
			apitest.Eventually(t, "the failure is logged", func() bool {
				return strings.Contains(log.String(), "leaderboard")
			})
			wantNoKey(t, log.String())
		})
	}
}

func TestSlowPgBouncerInSessionMode(t *testing.T) {
	db, port := apitest.Postgres(t), freePort(t)
	config := must(pgconn.ParseConfig(db))
	settings := fmt.Sprintf("[databases]\n%s = host=%s port=%d user=%s\n"+
		"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = %d\nunix_socket_dir =\nauth_type = any\n"+
		"pool_mode = session\ndefault_pool_size = 40\n", config.Database, config.Host, config.Port, config.User, port)
	if os.Geteuid() == 0 {
		settings += "user = postgres\n"
	}
	startListening(t, exec.Command("pgbouncer", configure(t, "pgbouncer", settings)), port)

	first, second := servePair(t, withParameters(db, "host", "127.0.0.1", "port", fmt.Sprint(port)))
	stream := second.FollowAll("")
	playSideBySide(first)
	stream.Next().Has("players.#", 8)
	for _, s := range []*server{first, second} {
		s.Post("imports", "Date,Ann\n2019-03-02,200\n").Want(200)
	}
	if games := apitest.Query(t, db, "SELECT COUNT(*) FROM games"); games != "2" {
		t.Errorf("the schema has %s games", games)
	}
}

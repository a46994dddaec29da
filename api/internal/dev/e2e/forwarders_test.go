//go:build unix

package e2e

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

// forwarders make a visitor's request look as if it came from this machine.
var forwarders = map[string]func(t *testing.T, upstream string, port int) *exec.Cmd{
	"nginx": func(t *testing.T, upstream string, port int) *exec.Cmd {
		command, _ := nginx(t, port, "location / { proxy_pass http://"+upstream+"; }")
		return command
	},
	"socat": func(t *testing.T, upstream string, port int) *exec.Cmd {
		if _, err := exec.LookPath("socat"); err != nil {
			apitest.Lacks(t, "socat: on Debian, apt-get install socat")
		}
		return exec.Command("socat", fmt.Sprintf("TCP-LISTEN:%d,bind=127.0.0.1,fork", port), "TCP:"+upstream)
	},
}

func TestAForwarderInFrontOfADefaultServerLetsNobodyIn(t *testing.T) {
	t.Parallel()
	for name, command := range forwarders {
		t.Run(name, func(t *testing.T) {
			db, port := apitest.SQLite(t), freePort(t)
			startListening(t, command(t, strings.TrimPrefix(start(t, db).URL, "http://"), port), port)
			visitor := apitest.Client{T: t, URL: fmt.Sprint("http://127.0.0.1:", port)}.With("Host", "localhost")
			visitor.Get("export").Want(401)
			visitor.Post("keys", `{"role":"owner"}`).Want(401)
			visitor.Post("invitations", `{"role":"owner"}`).Want(401)
			visitor.Patch("server", `{"lan":true}`).Want(401)
			visitor.As(ownerKey(t, db)).Get("export").Want(200)
		})
	}
}

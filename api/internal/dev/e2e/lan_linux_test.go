package e2e

import (
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

// fromTheNetwork reaches a server at another loopback address, which it answers only if it listens on every interface.
func fromTheNetwork(s *server) apitest.Client {
	phone := s.Client
	phone.URL = strings.Replace(s.URL, "127.0.0.1", "127.0.0.2", 1)
	return phone
}

func wantShutOut(t *testing.T, phone apitest.Client) {
	t.Helper()
	if reply, err := phone.Try(http.MethodGet, "me", ""); err == nil {
		t.Errorf("the network got %d", reply.Status)
	}
}

func TestAnOwnerLetsTheNetworkInAndShutsItOut(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	s := serve(t, db)
	s.Get("server").Has("[lan,url,database]", []any{false, s.URL, db})
	wantShutOut(t, fromTheNetwork(s))
	game := s.Start(`{"players":["Ann"]}`)
	atTheLaptop := game.Follow("")
	atTheLaptop.Next()

	url := s.Patch("server", `{"lan":true}`).Want(200).Has("lan", true).Text("url")
	wantText(t, s.Post("keys", `{"role":"watch"}`).Text("url"), url+"/#key=")
	apitest.Eventually(t, "the link is printed", func() bool { return printedKey.MatchString(s.stdout.String()) })
	printed := printedKey.FindStringSubmatch(s.stdout.String())[1]
	fromTheNetwork(s).Stranger().Get("me").Want(401)
	fromTheNetwork(s).As(printed).Table(game.ID).Play("", "12345", "ones")
	atTheLaptop.Next().Has("version", 2)
	s.signal(syscall.SIGTERM)

	s = serve(t, db, "--addr", "127.0.0.1:0")
	s.Get("server").Has("lan", false)
	s.signal(syscall.SIGTERM)

	s = serve(t, db)
	wantText(t, s.stdout.String(), "every other interface", printed)
	atTheLaptop, onAPhone := s.Table(game.ID).Follow(""), fromTheNetwork(s).Table(game.ID).Follow("")
	atTheLaptop.Next()
	onAPhone.Next()
	fromTheNetwork(s).Patch("server", `{"lan":false}`).Want(200).Has("lan", false)
	s.Table(game.ID).Play("", "12345", "twos")
	atTheLaptop.Next().Has("version", 3)
	onAPhone.WantBreak()
	wantShutOut(t, fromTheNetwork(s))
	s.signal(syscall.SIGTERM)
	wantShutOut(t, fromTheNetwork(serve(t, db)))
}

func TestAPortThatIsTakenOnTheNetworkLeavesTheServerAsItWas(t *testing.T) {
	t.Parallel()
	s := serve(t, apitest.SQLite(t))
	other := must(net.Listen("tcp", strings.TrimPrefix(fromTheNetwork(s).URL, "http://")))
	defer other.Close()
	s.Patch("server", `{"lan":true}`).Refused(409, "conflict", "already in use")
	s.Get("server").Has("lan", false)
}

func TestFlagsAndPostgreSQLKeepAnOwnerFromChangingTheNetwork(t *testing.T) {
	t.Parallel()
	db := apitest.SQLite(t)
	s := serve(t, db)
	s.Patch("server", `{"lan":true}`).Want(200)
	s.signal(syscall.SIGTERM)
	for _, flag := range append(publicFlags, "--addr=127.0.0.1:0") {
		s := serve(t, db, flag)
		s.Patch("server", `{"lan":true}`).Refused(409, "conflict", "when it started")
		s.Get("server").Has("lan_fixed", true)
		wantShutOut(t, fromTheNetwork(s))
		s.signal(syscall.SIGTERM)
	}
	serve(t, db, "--lan").Patch("server", `{"lan":false}`).Want(409)
	serve(t, apitest.Postgres(t)).Patch("server", `{"lan":true}`).Want(409)
}

func TestInviteOffersToLetTheNetworkIn(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann"]}`)
	laptop := r.tab(r.device(), "401").openLink(r.server.URL + "/#key=" + r.key("owner", ""))
	laptop.visit("game/"+game.ID, "Ann")
	laptop.tap("Invite", "Link to play")
	laptop.see("dialog", "No phone can reach dicepad yet")
	laptop.inspect("let-in")
	laptop.doubleTap("Let this network in")

	origin, key, _ := strings.Cut(laptop.shown("input"), "/#key=")
	r.Get("server").Has("[lan,url]", []any{true, origin})
	phone := r.tab(r.device(), "401", netError).openLink(fromTheNetwork(r.server).URL + "/#key=" + key)
	phone.tap("threes", "9 points")
	laptop.tap("Close")
	laptop.seeTotals("9")

	laptop.tap("Play", "Links", "Shut the network out", "Shut the network out")
	phone.see(".status", "Offline")
	laptop.see(".notice", "No phone can reach dicepad yet")
}

//go:build unix && slow

package e2e

import (
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"dicepad/api/internal/dev/apitest"
)

// webKit is a window of the engine that every iPhone runs, driven by plain WebDriver.
type webKit struct {
	t   *testing.T
	url string
}

func openWebKit(t *testing.T) webKit {
	t.Helper()
	for _, program := range []string{"WebKitWebDriver", "xvfb-run"} {
		if _, err := exec.LookPath(program); err != nil {
			apitest.Lacks(t, "WebKit: on Debian, apt-get install webkit2gtk-driver xvfb xauth")
		}
	}
	port := freePort(t)
	driver := exec.Command("xvfb-run", "-a", "WebKitWebDriver", "--host=127.0.0.1", fmt.Sprint("--port=", port))
	driver.Env = append(driver.Environ(), "LANGUAGE=en_US", "no_proxy=127.0.0.1")
	startListening(t, driver, port)
	w := webKit{t, fmt.Sprintf("http://127.0.0.1:%d/session", port)}
	w.url += "/" + w.command("", `{"capabilities":{}}`).Get("sessionId").Str
	return w
}

func (w webKit) command(path, body string) gjson.Result {
	w.t.Helper()
	client := http.Client{Timeout: patience}
	response, err := client.Post(w.url+path, "application/json", strings.NewReader(body))
	if err != nil {
		w.t.Fatal(err)
	}
	defer response.Body.Close()
	value := gjson.GetBytes(must(io.ReadAll(response.Body)), "value")
	if response.StatusCode != http.StatusOK {
		w.t.Fatalf("%s: %s", path, value)
	}
	return value
}

func (w webKit) eval(expression string) gjson.Result {
	w.t.Helper()
	return w.command("/execute/sync", `{"args":[],"script":`+apitest.Encode("return ("+expression+")")+`}`)
}

func (w webKit) showIfFailed() {
	if w.t.Failed() {
		w.t.Log("the pad shows:\n" + w.eval("document.body.innerText").Str)
	}
}

func (w webKit) see(text string) {
	w.t.Helper()
	defer w.showIfFailed()
	apitest.Eventually(w.t, "the pad shows "+text, func() bool {
		return strings.Contains(w.eval("document.body.innerText").Str, text)
	})
}

// find returns the path of a control's commands.
func (w webKit) find(name string) (path string) {
	w.t.Helper()
	defer w.showIfFailed()
	apitest.Eventually(w.t, "there is "+name, func() bool {
		path = w.eval(`!document.querySelector(".working, [aria-busy]") && ` + control(name)).Get("element-*").Str
		return path != ""
	})
	return "/element/" + path
}

// tap waits before each tap, because WebDriver cannot say when one happened, and a quick second one is ignored.
func (w webKit) tap(names ...string) {
	w.t.Helper()
	for _, name := range names {
		time.Sleep(600 * time.Millisecond)
		w.command(w.find(name)+"/click", `{}`)
	}
}

func TestSlowGameInWebKit(t *testing.T) {
	s := serve(t, apitest.SQLite(t))
	network, pad := newWiFi(t, s.URL), openWebKit(t)
	key := s.Post("keys", `{"role":"play"}`).Want(201).Text("key")
	pad.command("/url", `{"url":"`+network.URL+`/#key=`+key+`"}`)
	pad.command(pad.find("New player")+"/value", `{"text":"Zoë"}`)
	pad.tap("Start game", "face 4", "face 4", "face 4", "face 4", "face 4", "yahtzee")
	pad.tap("fours", "Extra Yahtzee", "all 4")
	pad.see("170")

	game := s.Table(s.Get("games").Text("items.0.id"))
	apitest.Eventually(t, "both turns are scored", func() bool { return game.Game().Text("round") == "3" })
	game.Play("Zoë", "23456", "large_straight")
	pad.see("210") // by the stream

	network.cut()
	pad.tap("ones", "3 points", "Undo", "points", "ones", "4 points", "Scratch", "twos")
	pad.command("/refresh", `{}`)
	pad.see("2 turns are kept")
	network.down.Store(false)
	pad.tap("threes", "12 points", "fives", "15 points", "sixes", "18 points", "three_of_a_kind", "20 points")
	pad.tap("four_of_a_kind", "0 points", "full_house", "25 points")
	pad.tap("small_straight", "30 points", "chance", "22 points")
	pad.see("Zoë scored 391")
	apitest.Eventually(t, "the game is sent", func() bool { return game.Game().Text("status") == "finished" })
	game.Game().Has("players.0.totals.total", 391)
	pad.tap("History", "Leaders")
	pad.see("391.0")
}

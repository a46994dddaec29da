//go:build unix

package e2e

import (
	"context"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
	"github.com/go-rod/rod/lib/utils"

	"dicepad/api/internal/apitest"
)

// patience only ends a test that would otherwise hang.
const patience = 30 * time.Second

// padHost is not a secure context, like the address that a phone at the table uses.
const padHost = "pad.test"

// wifi stands between the browser and the server, and can fail.
type wifi struct {
	*httptest.Server
	down        atomic.Bool // the API is out of reach; the pad's files still load, as if from a cache
	loseReplies atomic.Bool // a turn arrives, and then the network goes down
	turnsSent   atomic.Int32
}

func (w *wifi) cut() {
	w.down.Store(true)
	w.CloseClientConnections()
}

func newWiFi(t *testing.T, server string) *wifi {
	t.Helper()
	w, proxy := &wifi{}, httputil.NewSingleHostReverseProxy(must(url.Parse(server)))
	proxy.ErrorLog = log.New(io.Discard, "", 0)
	w.Server = httptest.NewServer(http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		if w.down.Load() && strings.HasPrefix(r.URL.Path, "/api/") {
			panic(http.ErrAbortHandler)
		}
		if r.Method == http.MethodPost && strings.HasSuffix(r.URL.Path, "/turns") {
			if w.turnsSent.Add(1); w.loseReplies.Swap(false) {
				// The streams go first, or they would bring the news.
				w.cut()
				proxy.ServeHTTP(httptest.NewRecorder(), r.WithContext(context.WithoutCancel(r.Context())))
				panic(http.ErrAbortHandler)
			}
		}
		proxy.ServeHTTP(reply, r)
	}))
	t.Cleanup(func() {
		w.cut()
		w.Close()
	})
	return w
}

// room is a server, a browser and the network between them.
type room struct {
	apitest.Client
	*wifi
	t       *testing.T
	browser *rod.Browser
}

func newRoom(t *testing.T) *room {
	t.Helper()
	chromium, found := launcher.LookPath()
	if !found {
		apitest.Lacks(t, "Chromium or Chrome: on Debian, apt-get install chromium")
	}
	s := serve(t, apitest.SQLite(t), "--rate-limit", "0")
	r := &room{Client: s.Client, wifi: newWiFi(t, s.URL), t: t}

	start := launcher.New().Bin(chromium).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("host-resolver-rules", "MAP "+padHost+" 127.0.0.1, MAP * ~NOTFOUND").
		Set("no-proxy-server").Set("disable-gpu").Set("disable-quic").Set("disable-component-update")
	r.browser = rod.New().ControlURL(must(start.Launch())).NoDefaultDevice()
	t.Cleanup(func() {
		start.Kill()
		start.Cleanup()
	})
	must(0, r.browser.Connect())
	return r
}

func (r *room) key(role, game string) string {
	body := fmt.Sprintf(`{"role":%q,"label":"Kitchen tablet"}`, role)
	if game != "" {
		body = fmt.Sprintf(`{"role":%q,"game":%q}`, role, game)
	}
	return r.Post("keys", body).Want(201).Text("key")
}

// phone is a tab with storage of its own.
type phone struct {
	t    *testing.T
	page *rod.Page
	url  string

	mu     sync.Mutex
	errors []string
	// expected are the failed requests that the test causes. The browser logs each as an error.
	expected []string
}

func (r *room) phone(key string, expected ...string) *phone {
	r.t.Helper()
	p := &phone{t: r.t, url: strings.Replace(r.wifi.URL, "127.0.0.1", padHost, 1), expected: expected}
	p.page = must(must(r.browser.Incognito()).Page(proto.TargetCreateTarget{}))
	p.resize(360, 740)
	go p.page.EachEvent(
		func(e *proto.RuntimeExceptionThrown) { p.noteError(e.ExceptionDetails.Exception.Description) },
		func(e *proto.RuntimeConsoleAPICalled) { p.noteError(apitest.Encode(e.Args)) },
		func(e *proto.LogEntryAdded) {
			if e.Entry.Level == proto.LogLogEntryLevelError {
				p.noteError(e.Entry.Text + " " + e.Entry.URL)
			}
		})()
	r.t.Cleanup(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if len(p.errors) > 0 {
			r.t.Errorf("the console shows:\n%s", strings.Join(p.errors, "\n"))
		}
	})
	if key != "" {
		key = "#key=" + key
	}
	must(0, p.page.Navigate(p.url+"/"+key))
	p.waitUntil(`document.querySelector("main h1")`)
	return p
}

func (p *phone) noteError(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !slices.ContainsFunc(p.expected, func(cause string) bool { return strings.Contains(text, cause) }) {
		p.errors = append(p.errors, text)
	}
}

func (p *phone) resize(width, height int) {
	screen := proto.EmulationSetDeviceMetricsOverride{Width: width, Height: height, DeviceScaleFactor: 1, Mobile: true}
	must(0, p.page.SetViewport(&screen))
	must(0, proto.EmulationSetTouchEmulationEnabled{Enabled: true}.Call(p.page))
}

func (p *phone) eval(expression string) string {
	p.t.Helper()
	result, err := p.page.Timeout(patience).Eval("async () => String(await (" + expression + "))")
	if err != nil {
		p.t.Fatalf("%.200s: %v", expression, err)
	}
	return result.Value.Str()
}

func (p *phone) waitUntil(condition string) {
	p.t.Helper()
	if err := p.page.Timeout(patience).Sleeper(briskly).Wait(rod.Eval("() => Boolean(" + condition + ")")); err != nil {
		p.t.Fatalf("gave up waiting for %s: %v\n%s", condition, err, p.eval("document.body.innerText"))
	}
}

func briskly() utils.Sleeper {
	return utils.BackoffSleeper(5*time.Millisecond, 50*time.Millisecond, nil)
}

// see waits until some element that matches the selector shows the text.
func (p *phone) see(selector, text string) {
	p.t.Helper()
	const shown = `[...document.querySelectorAll(%s)].some((e) => e.innerText.includes(%s))`
	p.waitUntil(fmt.Sprintf(shown, apitest.Encode(selector), apitest.Encode(text)))
}

func control(name string) string {
	const topmost = `([...document.querySelectorAll("dialog[open]")].at(-1) ?? document)`
	return fmt.Sprintf(`[...%s.querySelectorAll("[data-name]")]
		.find((e) => e.dataset.name === %s && !e.disabled)`, topmost, apitest.Encode(name))
}

// tap touches the middle of each control in turn, so one that is covered does not work.
func (p *phone) tap(names ...string) {
	p.t.Helper()
	for _, name := range names {
		p.waitUntil(control(name))
		var point proto.Point
		must(fmt.Sscanf(p.eval(`((e) => {
			e.scrollIntoView({block: "center", inline: "center"});
			const box = e.getBoundingClientRect();
			return [box.x + box.width / 2, box.y + box.height / 2];
		})(`+control(name)+`)`), "%f,%f", &point.X, &point.Y))
		must(0, p.page.Mouse.MoveTo(point))
		must(0, p.page.Mouse.Click(proto.InputMouseButtonLeft, 1))
	}
}

func (p *phone) roll(dice string) {
	p.t.Helper()
	for _, face := range dice {
		p.tap("face " + string(face))
	}
	p.waitUntil(`[...document.querySelectorAll(".box:enabled b")].some((b) => b.textContent) ||
		document.querySelector(".note").textContent.includes("will follow")`)
}

func (p *phone) typeIn(name, text string) {
	p.t.Helper()
	p.tap(name)
	p.eval(control(name) + ".select()")
	must(0, p.page.InsertText(text))
}

func (p *phone) visit(path, heading string) {
	p.t.Helper()
	p.eval(`location.hash = "#/` + path + `"`)
	p.see("main h1", heading)
}

func (p *phone) reload() {
	p.t.Helper()
	must(0, p.page.Reload())
	p.waitUntil(`document.querySelector("main h1")`)
}

func (p *phone) choose(file, content string) {
	p.t.Helper()
	path := filepath.Join(p.t.TempDir(), file)
	must(0, os.WriteFile(path, []byte(content), 0o600))
	must(0, must(p.page.Element("input[type=file]")).SetFiles([]string{path}))
}

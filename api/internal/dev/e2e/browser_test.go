//go:build unix

package e2e

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/cdp"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"

	"dicepad/api/internal/dev/apitest"
)

// patience only ends a test that would otherwise hang.
const patience = 30 * time.Second

const (
	// padHost is not a secure context, like the address that a phone at the table uses.
	padHost = "pad.test"
	// secureHost is one, like an address behind TLS.
	secureHost = "pad.localhost"
	// The browser's words for a request that the network dropped.
	netError = "net::ERR_"
)

// room is a server, some devices and the network between them.
type room struct {
	apitest.Client
	*wifi
	server  *server
	t       testing.TB
	browser *rod.Browser
	host    string
	// language is the one that its devices ask for.
	language string
}

func newRoom(t *testing.T, flags ...string) *room {
	t.Helper()
	t.Parallel()
	return openRoom(t, flags...)
}

func openRoom(t testing.TB, flags ...string) *room {
	t.Helper()
	if _, found := launcher.LookPath(); !found {
		apitest.Lacks(t, "Chromium or Chrome: on Debian, apt-get install chromium")
	}
	s := serve(t, apitest.SQLite(t), flags...)
	r := &room{Client: s.Client, server: s, wifi: newWiFi(t, s.URL), t: t, host: padHost, language: "en-US"}
	// Each room has a connection of its own, or every tab would have to read the events of all.
	connection := &cdp.WebSocket{}
	must(0, connection.Connect(context.Background(), chromiumURL(), nil))
	t.Cleanup(func() { _ = connection.Close() })
	r.browser = rod.New().Client(cdp.New().Start(connection)).NoDefaultDevice()
	must(0, r.browser.Connect())
	return r
}

// device shares no storage with any other.
func (r *room) device() *rod.Browser {
	device := must(r.browser.Incognito())
	r.t.Cleanup(func() { must(0, device.Close()) })
	return device
}

// key makes a key, which follows the evening if it is tied to a game.
func (r *room) key(role, game string) string {
	body := fmt.Sprintf(`{"role":%q,"label":"Kitchen tablet"}`, role)
	if game != "" {
		body = fmt.Sprintf(`{"role":%q,"game":%q,"follows":true}`, role, game)
	}
	return r.Post("keys", body).Want(201).Text("key")
}

// phone is a tab.
type phone struct {
	t    testing.TB
	page *rod.Page
	url  string
	// displays are those that it is inspected on.
	displays []display

	mu     sync.Mutex
	errors []string
	// expected are the failed requests that the test causes. The browser logs each as an error.
	expected []string
}

// phone opens a link on a device of its own.
func (r *room) phone(key string, expected ...string) *phone {
	r.t.Helper()
	return r.tab(r.device(), expected...).open(key)
}

func (r *room) tab(device *rod.Browser, expected ...string) *phone {
	p := &phone{t: r.t, url: strings.Replace(r.wifi.URL, "127.0.0.1", r.host, 1), expected: expected}
	p.displays = displaysIn[r.language]
	p.page = must(device.Page(proto.TargetCreateTarget{}))
	p.resize(360, 740)
	must(0, proto.EmulationSetUserAgentOverride{UserAgent: "A phone", AcceptLanguage: r.language}.Call(p.page))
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
	return p
}

func (p *phone) open(key string) *phone {
	p.t.Helper()
	if key != "" {
		key = "#key=" + key
	}
	return p.openLink(p.url + "/" + key)
}

func (p *phone) openLink(url string) *phone {
	p.t.Helper()
	must(0, p.page.Navigate(url))
	p.waitUntil(`document.querySelector("main:not([aria-busy]) h1") && !/^#(key|code)=/.test(location.hash)`)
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

//go:build unix

package e2e

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

// waysIn gives a family ten years of history and an evening, and returns the links by which its phones open the pad.
func waysIn(r *room) map[string]string {
	random := rand.New(rand.NewPCG(7, 7))
	r.Post("imports", tenYears(random)).Want(200)
	playWell(r.Start(`{"players":["Ann","Bo","Zoë"]}`), 39, random)
	game := playWell(r.Start(`{"players":["Ann","Bo","Zoë"]}`), 18, random)
	return map[string]string{"household": r.key("play", ""), "guest": r.key("play", game.ID)}
}

// opening opens the pad in a new tab, over a slow network.
// It returns the milliseconds until a screen is drawn, and what is asked of the server until all is quiet.
func (r *room) opening(device *rod.Browser, fragment string) (milliseconds float64, requests []string) {
	const latency = 150 * time.Millisecond
	p := r.tab(device)
	defer p.page.Close()
	must(0, proto.NetworkEnable{}.Call(p.page))
	slow := proto.NetworkEmulateNetworkConditions{
		Latency: float64(latency.Milliseconds()), DownloadThroughput: 1.6e6 / 8, UploadThroughput: 750e3 / 8,
	}
	must(0, slow.Call(p.page))
	must(p.page.EvalOnNewDocument(`new MutationObserver(() => {
		if (document.querySelector("main h1")) window.drawnAt ??= performance.now();
	}).observe(document, {childList: true, subtree: true})`))

	r.takeRequests()
	p.openLink(p.url + "/" + fragment)
	p.waitUntil(`performance.getEntriesByType("resource").some(({name}) => name.includes("/api/v1/rules"))`)
	for {
		time.Sleep(4 * latency)
		more := r.takeRequests()
		if requests = append(requests, more...); len(more) == 0 {
			return must(strconv.ParseFloat(p.eval("drawnAt"), 64)), requests
		}
	}
}

func TestThePadOpensWithFewRequests(t *testing.T) {
	r := newRoom(t)
	for who, key := range waysIn(r) {
		device := r.device()
		if _, cold := r.opening(device, "#key="+key); len(cold) > 10 {
			t.Errorf("a %s's first opening asks for %q", who, cold)
		}
		game := r.Get("games").Text("items.0.id")
		for _, fragment := range []string{"", "#/game/" + game, "#key=" + key} {
			if _, later := r.opening(device, fragment); len(later) > 6 {
				t.Errorf("a %s's later opening of /%.12s asks for %q", who, fragment, later)
			}
		}
	}
}

// BenchmarkOpening times the pad at 150 ms and 1.6 Mbit/s, on an address that has no service worker.
func BenchmarkOpening(b *testing.B) {
	r := openRoom(b)
	for who, key := range waysIn(r) {
		b.Run(who, func(b *testing.B) {
			figures := map[string][]float64{}
			for b.Loop() {
				device := r.device()
				for _, visit := range [][2]string{{"cold", "#key=" + key}, {"later", ""}} {
					milliseconds, requests := r.opening(device, visit[1])
					figures[visit[0]+"-ms"] = append(figures[visit[0]+"-ms"], milliseconds)
					figures[visit[0]+"-requests"] = append(figures[visit[0]+"-requests"], float64(len(requests)))
				}
			}
			for unit, values := range figures {
				slices.Sort(values)
				b.ReportMetric(values[len(values)/2], unit)
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"dicepad/api/internal/dev/apitest"
)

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
	p.waitFor(condition, "document.body.innerText")
}

func (p *phone) waitFor(condition, clue string) {
	p.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		// It fails while the page is being replaced.
		result, err := p.page.Timeout(patience).Eval("async () => Boolean(" + condition + ")")
		if err == nil && result.Value.Bool() {
			return
		}
		if time.Now().After(deadline) {
			p.t.Fatalf("gave up waiting for %s: %v\n%s", condition, err, p.eval(clue))
		}
	}
}

// see waits until some element that matches the selector shows the text.
func (p *phone) see(selector, text string) {
	p.t.Helper()
	const shown = `[...document.querySelectorAll(%s)].some((e) => e.innerText.includes(%s))`
	p.waitUntil(fmt.Sprintf(shown, apitest.Encode(selector), apitest.Encode(text)))
}

// want waits until an expression has a value.
func (p *phone) want(expression, value string) {
	p.t.Helper()
	p.waitFor(fmt.Sprintf("String(%s) === %s", expression, apitest.Encode(value)), expression)
}

// seeTotals waits for a game's totals, both above the card and in it.
func (p *phone) seeTotals(totals string) {
	p.t.Helper()
	for _, selector := range []string{".seats b", ".card .total td:not(.left)"} {
		p.want(`[...document.querySelectorAll("`+selector+`")].map((e) => e.textContent)`, totals)
	}
}

// control finds what can be tapped by its words, its label or its data-name.
func control(name string) string {
	const topmost = `([...document.querySelectorAll("dialog[open]")].at(-1) ?? document)`
	return fmt.Sprintf(`[...%s.querySelectorAll("a, button, input, select, summary, textarea")].find((e) =>
		!e.matches(":disabled") && !e.closest("main[aria-busy], [data-screen=play] .bar")
		&& [e.dataset.name, e.ariaLabel, e.textContent, e.labels?.[0]?.firstChild.textContent].includes(%s))`,
		topmost, apitest.Encode(name))
}

func (p *phone) settle() {
	p.t.Helper()
	p.waitUntil(`!document.querySelector(".working, [aria-busy]")`)
}

// middleOf scrolls to a control, having turned to the card or back if need be.
// A tap there does not work if something covers it.
func (p *phone) middleOf(name string) (point proto.Point) {
	p.t.Helper()
	// The pause lets a link that was just tapped begin to load its screen.
	const pause = `await new Promise((done) => setTimeout(done, 0, true))`
	p.waitUntil(pause + ` && !document.querySelector(".working, [aria-busy]") && ` + control(name))
	if p.eval(`((e) => !e.checkVisibility() && !!e.closest(".side, .sheet"))(`+control(name)+`)`) == "true" {
		p.tap("card")
	}
	must(fmt.Sscanf(p.eval(`((e) => {
		e.scrollIntoView({block: "center", inline: "center"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})(`+control(name)+`)`), "%f,%f", &point.X, &point.Y))
	return point
}

// touch says when it happened, so that no test depends on how fast it runs.
func (p *phone) touch(point proto.Point, at time.Time) {
	for _, step := range []proto.InputDispatchMouseEventType{"mousePressed", "mouseReleased"} {
		must(0, proto.InputDispatchMouseEvent{
			Type: step, X: point.X, Y: point.Y, Button: proto.InputMouseButtonLeft, ClickCount: 1,
			Timestamp: proto.TimeSinceEpoch(float64(at.UnixMicro()) / 1e6),
		}.Call(p.page))
	}
}

// tap taps controls as someone does who looks before each.
func (p *phone) tap(names ...string) {
	p.t.Helper()
	for _, name := range names {
		p.touch(p.middleOf(name), time.Now().Add(time.Second))
	}
}

// doubleTap lets the screen change between its two taps, which is when the second does harm.
func (p *phone) doubleTap(name string) {
	p.t.Helper()
	point, at := p.middleOf(name), time.Now()
	p.touch(point, at.Add(time.Second))
	p.settle()
	p.touch(point, at.Add(200*time.Millisecond))
	p.settle()
}

func (p *phone) roll(dice string) {
	p.t.Helper()
	for _, face := range dice {
		p.tap("face " + string(face))
	}
}

func (p *phone) typeIn(label, text string) {
	p.t.Helper()
	p.tap(label)
	p.eval(control(label) + ".select()")
	must(0, p.page.InsertText(text))
}

// set gives a value to a field that has a picker of the browser's own. A select takes an option's words.
func (p *phone) set(label, value string) {
	p.t.Helper()
	p.middleOf(label)
	p.eval(fmt.Sprintf(`((e, value) => {
		e.value = e.options ? [...e.options].find((option) => option.text === value).value : value;
		for (const type of ["input", "change"]) e.dispatchEvent(new Event(type, {bubbles: true}));
	})(%s, %s)`, control(label), apitest.Encode(value)))
}

func (p *phone) visit(path, heading string) {
	p.t.Helper()
	p.settle()
	p.eval(`location.hash = "#/` + path + `"`)
	p.want(`document.querySelector("main:not([aria-busy]) > *")?.dataset.name === location.hash`, "true")
	p.see("main h1", heading)
}

func (p *phone) reload() {
	p.t.Helper()
	must(0, p.page.Reload())
	p.waitUntil(`document.querySelector("main h1")`)
}

func (p *phone) write(file, content string) (path string) {
	path = filepath.Join(p.t.TempDir(), file)
	must(0, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (p *phone) choose(path string) {
	p.t.Helper()
	p.settle()
	must(0, must(p.page.Element("input[type=file]")).SetFiles([]string{path}))
}

//go:build unix

package e2e

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"dicepad/api/internal/dev/apitest"
)

// playWell plays some turns with dice as good as three rolls give.
func playWell(game apitest.Table, turns int, random *rand.Rand) apitest.Table {
	rolls := strings.Fields("66612 55534 44421 33365 22256 11146 23456 12344 33355 66663 55552 44466 45566 33333 22235")
	for state := game.Game(); turns > 0 && state.Text("status") == "in_progress"; turns-- {
		dice := rolls[random.IntN(len(rolls))]
		options := game.Get(game.Path + "/options?advice=true&dice=" + dice)
		box := options.Text("options.#(best==true).box")
		if random.IntN(6) == 0 {
			box = options.Text("options.0.box")
		}
		state = game.Play(state.Text("next_player"), dice, box)
	}
	return game
}

// Both return what is wrong, or nothing.
const (
	axeFindings = `axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) => violations
		.filter((v) => ["serious", "critical"].includes(v.impact))
		.map((v) => v.id + ": " + v.nodes[0].html + v.nodes[0].failureSummary)
		.join("\n"))`
	layoutFaults = `[
		document.documentElement.scrollWidth > screen.width && "the page scrolls sideways",
		...[...document.querySelectorAll("a, button, select, summary, input")]
			.filter((e) => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44)
			.map((e) => "too small: " + e.outerHTML.slice(0, 150)),
		...[...document.querySelectorAll("dialog, .panel, .tile, .notice, .status, .tv, .scores li"),
			...document.querySelectorAll("button:not(.clamped)")]
			.filter((e) => e.scrollWidth > e.clientWidth + 1)
			.map((e) => "overflows: " + e.outerHTML.slice(0, 150)),
	].filter(Boolean).slice(0, 3).join("\n")`
)

// outOfSight lists the elements that are off the screen, or have another over them.
func outOfSight(selector string) string {
	return `[...document.querySelectorAll("` + selector + `")].filter((e) => {
		const {left, right, top, bottom} = e.getBoundingClientRect();
		const scrollbar = 5; // it lies over the edge, and never fades in an emulated phone
		return [top + 3, bottom - scrollbar]
			.some((y) => !e.contains(document.elementFromPoint((left + right) / 2, y)));
	}).map((e) => e.dataset.name ?? e.textContent)`
}

const tenPlayers = `["Ann","Bo","Zoë","Grandma Wilhelmina-Josephine","Ed","Flo","Gus","Hal","Ida","Jo"]`

type display struct {
	name          string
	width, height int
	textSize      int
	axeTheme      string // axe is slow, so it looks at each theme on one display
}

var (
	acrossTheRoom = display{"television", 960, 540, 16, "dark"}
	onItsSide     = display{"side", 667, 340, 16, ""}
	displaysIn    = map[string][]display{
		"en-US": {
			{"tablet", 1180, 820, 16, "dark"},
			onItsSide,
			{"small", 320, 568, 16, ""},
			{"large-text", 360, 740, 32, ""},
			{"phone", 360, 740, 16, "light"},
		},
		"de-DE": {{"small", 320, 740, 16, ""}}, // the longest words, on the narrowest screen
	}
)

func inEachLanguage(t *testing.T, test func(*room)) {
	t.Parallel()
	for language := range displaysIn {
		t.Run(language, func(t *testing.T) {
			r := newRoom(t)
			r.language = language
			test(r)
		})
	}
}

func (p *phone) use(d display, theme string) {
	p.resize(d.width, d.height)
	must(0, proto.PageSetFontSizes{FontSizes: &proto.PageFontSizes{Standard: &d.textSize}}.Call(p.page))
	scheme := []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: theme}}
	must(0, proto.EmulationSetEmulatedMedia{Features: scheme}.Call(p.page))
	p.eval(`scrollTo(0, 0)`)
}

// inspect checks what is on screen on every display. It saves pictures of each, in
// both themes, in the folder that DICEPAD_SCREENSHOTS names.
func (p *phone) inspect(name string, on ...display) {
	p.t.Helper()
	p.settle()
	if p.eval(`typeof axe`) == "undefined" {
		source, err := os.ReadFile(filepath.Join(root, ".ci/node/node_modules/axe-core/axe.min.js"))
		if err != nil {
			apitest.Lacks(p.t, "axe-core: run npm ci --prefix .ci/node")
		}
		must(proto.RuntimeEvaluate{Expression: string(source)}.Call(p.page))
	}
	if on == nil {
		on = p.displays
	}
	for _, d := range on {
		p.use(d, cmp.Or(d.axeTheme, "light"))
		faults := p.eval(layoutFaults)
		if d.axeTheme != "" {
			faults += p.eval(axeFindings)
		}
		if faults != "" {
			p.t.Errorf("%s on %s: %s", name, d.name, faults)
		}
		for _, theme := range []string{"dark", "light"} {
			language := p.eval("document.documentElement.lang")
			save(strings.Join([]string{name, language, d.name, theme}, "-")+".png", func() []byte {
				p.use(d, theme)
				return must(p.page.Screenshot(p.eval(`!document.querySelector("dialog, .game, .tv")`) == "true", nil))
			})
		}
	}
}

func save(name string, content func() []byte) {
	if folder := os.Getenv("DICEPAD_SCREENSHOTS"); folder != "" {
		must(0, os.WriteFile(filepath.Join(folder, name), content(), 0o600))
	}
}

// tenYears is a spreadsheet of a family that plays every few weeks, and has a tournament each Easter.
func tenYears(random *rand.Rand) string {
	rows := []string{"Date,Tournament,Ann,Bo,Zoë,Grandma Wilhelmina-Josephine,Ed"}
	for day := time.Date(2016, 1, 9, 0, 0, 0, 0, time.UTC); day.Year() < 2026; day = day.AddDate(0, 0,
		random.IntN(25)) {
		var tournament string
		if day.Month() == time.April {
			tournament = fmt.Sprint("Easter cup ", day.Year())
		}
		totals := make([]string, 5)
		for player := range totals {
			if player < 2 || random.IntN(player) == 0 {
				totals[player] = fmt.Sprint(130 + 3*(day.Year()-2016) + random.IntN(90) + random.IntN(90))
			}
		}
		rows = append(rows, day.Format(time.DateOnly)+","+tournament+","+strings.Join(totals, ","))
	}
	return strings.Join(rows, "\n")
}

func TestTheScreensOfAHouseholdAreAccessibleAndFit(t *testing.T) {
	inEachLanguage(t, inspectAHousehold)
}

func inspectAHousehold(r *room) {
	random := rand.New(rand.NewPCG(7, 7))
	for day := range 6 {
		body := fmt.Sprintf(`{"players":["Ann","Bo","Zoë"],"played_on":"2026-11-%d","note":"At the lake"}`, 10+day/2*7)
		playWell(r.Start(body), 39, random)
	}
	r.Delete(r.Start(`{"players":` + tenPlayers + `}`).Path).Want(204)
	r.Start(`{"players":["Ann","Bo"]}`)
	r.Post("players", `{"name":"Annie"}`).Want(201)
	r.Post("players/Annie/merge", `{"into":"Ann"}`).Want(200)
	r.Post("rules", `{"name":"Grandma Wilhelmina-Josephine's rules"}`).Want(201)
	r.Post("imports?name=old+scores.xlsx", tenYears(random)).Want(200)

	r.phone("").inspect("door")
	pad := r.phone(r.key("owner", ""))
	pad.tap("Bo", "Zoë")
	pad.inspect("home")
	for screen := range strings.FieldsSeq(
		"blank rules games leaderboard records nights seasons tags players player/Ann past links device files") {
		pad.visit(screen, "")
		opened := map[bool]string{true: "details", false: "details:not(.filter)"}[screen == "records"]
		pad.eval(`document.querySelectorAll("` + opened + `").forEach((details) => (details.open = true))`)
		if screen == "files" {
			pad.choose(pad.write("scores.csv", "Date,Ann,Mia,Notes\n2021-05-14,206,263,\n"))
			pad.waitUntil(control("import"))
		}
		pad.inspect(strings.TrimSuffix(screen, "/Ann"))
	}
	pad.visit("nights", "")
	pad.eval(`document.querySelector(".panel .quiet").click()`)
	pad.inspect("share")
	pad.dismiss()
	pad.visit("device", "")
	pad.eval(`document.querySelector(".panel button").click()`)
	pad.settle()
	pad.eval(`document.querySelector("dialog .even button").click()`)
	pad.inspect("code")
}

func TestTheScreensOfAGameAreAccessibleAndFit(t *testing.T) { inEachLanguage(t, inspectAGame) }

func inspectAGame(r *room) {
	random := rand.New(rand.NewPCG(7, 7))
	r.Post("imports", "Date,Ann,Bo,Zoë\n"+strings.Repeat("2021-05-14,100,90,80\n", 8)).Want(200) // to be beaten
	playWell(r.Start(`{"players":["Ann","Bo","Zoë"]}`), 39, random)
	finished := playWell(r.Start(`{"players":["Ann","Bo","Zoë"]}`), 39, random)
	ten := playWell(r.Start(`{"players":`+tenPlayers+`}`), 43, random)
	game := playWell(r.Start(`{"players":["Ann","Bo","Zoë"]}`), 18, random)

	r.phone(r.key("watch", ten.ID), netError).inspect("watching")
	pad := r.phone(r.key("owner", ""), netError)
	for name, shown := range map[string]apitest.Table{"tv": game, "tv-ten": ten, "tv-finished": finished} {
		pad.visit("tv/"+shown.ID, "")
		pad.inspect(name, acrossTheRoom)
		pad.want(`Math.min(...[...document.querySelectorAll(".tv :is(p, li, .rank, th, td)")]
			.map((e) => parseFloat(getComputedStyle(e).fontSize))) >= 21 && document.body.scrollHeight <= 540`, "true")
	}
	pad.visit("game/"+ten.ID, "Josephine")
	pad.inspect("ten")
	pad.tap("card")
	pad.inspect("ten-card")
	pad.eval(`document.querySelector(".sheet .scroller").scrollTo(9999, 9999)`)
	pad.want(outOfSight("thead th:last-child .name, .total td:last-child, .total th"), "")

	pad.visit("game/"+finished.ID, "")
	pad.waitUntil(`document.querySelector(".ending details")`)
	pad.eval(`document.querySelector("details").open = true`)
	pad.inspect("finished")

	pad.visit("game/"+game.ID, "Ann")
	pad.tap("chance")
	pad.inspect("points")
	pad.dismiss()
	pad.roll("55522")
	pad.inspect("game")
	pad.tap("card")
	pad.inspect("card")
	pad.tap("card")
	pad.eval(`document.querySelector("[data-name=more]").click()`)
	pad.inspect("menu")
	pad.eval(`document.querySelector("dialog .toggle").click()`)
	pad.dismiss()
	pad.waitUntil(`document.querySelector(".box.best")`)
	pad.inspect("hints")
	pad.eval(`document.querySelector(".caption button").click()`)
	pad.settle()
	pad.eval(`document.querySelector("dialog .even button").click()`)
	pad.inspect("invite")
	pad.dismiss()
	pad.tap("Bo " + game.Get(game.Path+"/turns/2").Text("box"))
	pad.inspect("correction")
	pad.dismiss()
	game.Delete(game.Path + "/turns/2?earlier=true").Want(200)
	game.Patch(game.Path+"/players/Bo", `{"player":"Cy"}`).Want(200)
	pad.eval(`document.querySelector("[data-name=more]").click()`)
	pad.tap("changes")
	pad.inspect("changes")
	pad.dismiss()
	r.cut()
	pad.tap("chance")
	pad.waitUntil(`document.querySelector(".offline")`)
	pad.inspect("offline")
}

func TestLongWordsMoveNoBoxAndHideNoScore(t *testing.T) {
	r := newRoom(t)
	r.language = "de-DE"
	const players = `{"players":["Oma Hildegard","Maximilian","Zoë"]}`
	finished, game := r.Start(players), r.Start(players)
	finished.Finish("12346")
	pad := r.phone(r.key("play", ""), netError)
	const cut = `[...document.querySelectorAll(%q)]
		.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.innerText)`

	pad.use(acrossTheRoom, "light")
	pad.visit("tv/"+finished.ID, "")
	pad.want(fmt.Sprintf(cut, "h1, .who"), "")

	pad.use(pad.displays[0], "light")
	pad.visit("leaderboard", "")
	pad.want(`[...document.querySelectorAll(".standings strong")].map((e) => e.getClientRects().length)`, "1,1,1")

	pad.visit("game/"+game.ID, "Oma")
	pad.tap("card")
	pad.want(fmt.Sprintf(cut, "h1, .status p, .sheet .scroller"), "")
	pad.tap("card")
	const boxesTop = `document.querySelector(".boxes").getBoundingClientRect().top`
	pad.resize(390, 740)
	before := pad.eval(boxesTop)
	r.cut()
	pad.see(".status", "Offline")
	pad.want(boxesTop, before)
}

func (p *phone) dismiss() {
	p.t.Helper()
	p.eval(`document.querySelector("dialog").close()`)
	p.waitUntil(`!document.querySelector("dialog")`)
}

func TestEveryRuleSetFitsAndScoresWithoutScrollingOnAPhoneOnItsSide(t *testing.T) {
	inEachLanguage(t, inspectRuleSets)
}

func inspectRuleSets(r *room) {
	widest := r.Post("rules", `{"name":"Widest","base":"maxi_yatzy","columns":[1,2,3,4,5,10]}`).Want(201).Text("id")
	pad := r.phone(r.key("play", ""))
	for name, rules := range map[string]string{
		"yahtzee": "yahtzee", "yatzy": "yatzy", "maxi": "maxi_yatzy", "triple": "triple_yahtzee", "widest": widest,
	} {
		pad.visit("game/"+r.Start(`{"players":["Ann","Bo","Zoë"],"rules":"`+rules+`"}`).ID, "Ann")
		pad.roll("666551")
		pad.inspect("rules-"+name, slices.Concat(pad.displays, []display{onItsSide})...)
		if pad.use(onItsSide, "light"); rules != widest {
			pad.want(outOfSight(".entry button"), "")
		}
	}
}

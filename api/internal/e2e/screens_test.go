//go:build unix

package e2e

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"dicepad/api/internal/apitest"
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
	axeFindings = `axe.run({preload: false}).then(({violations}) => violations
		.filter((v) => ["serious", "critical"].includes(v.impact))
		.map((v) => v.id + ": " + v.nodes[0].html + v.nodes[0].failureSummary)
		.join("\n"))`
	layoutFaults = `[
		document.documentElement.scrollWidth > screen.width && "the page scrolls sideways",
		...[...document.querySelectorAll("a, button, select, summary, input:not([type=checkbox]), .toggle")]
			.filter((e) => e.checkVisibility() && Math.min(e.offsetWidth, e.offsetHeight) < 44)
			.map((e) => "too small: " + e.outerHTML.slice(0, 150)),
	].filter(Boolean).join("\n")`
)

const tenPlayers = `["Ann","Bo","Zoë","Grandma Wilhelmina-Josephine","Ed","Flo","Gus","Hal","Ida","Jo"]`

// inspect checks what is on screen in both themes, on a phone and on a tablet.
// It saves screenshots in the folder that DICEPAD_SCREENSHOTS names.
func (p *phone) inspect(name, axe string) {
	p.t.Helper()
	if p.eval(`typeof axe`) == "undefined" {
		must(proto.RuntimeEvaluate{Expression: axe}.Call(p.page))
	}
	for _, size := range [][2]int{{1180, 820}, {360, 740}} {
		for _, theme := range []string{"dark", "light"} {
			p.resize(size[0], size[1])
			scheme := []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: theme}}
			must(0, proto.EmulationSetEmulatedMedia{Features: scheme}.Call(p.page))
			p.eval(`scrollTo(0, 0)`)
			view := fmt.Sprintf("%s-%d-%s", name, size[0], theme)
			if faults := p.eval(layoutFaults) + p.eval(axeFindings); faults != "" {
				p.t.Errorf("%s: %s", view, faults)
			}
			if folder := os.Getenv("DICEPAD_SCREENSHOTS"); folder != "" {
				must(0, os.WriteFile(filepath.Join(folder, view+".png"), must(p.page.Screenshot(false, nil)), 0o600))
			}
		}
	}
}

func TestEveryScreenIsAccessibleAndFits(t *testing.T) {
	source, err := os.ReadFile(filepath.Join(root, ".ci/node/node_modules/axe-core/axe.min.js"))
	if err != nil {
		apitest.Lacks(t, "axe-core: run npm ci --prefix .ci/node")
	}
	r, axe, random := newRoom(t), string(source), rand.New(rand.NewPCG(7, 7))
	var finished apitest.Table
	for day := range 6 {
		body := fmt.Sprintf(`{"players":["Ann","Bo","Zoë"],"played_on":"2026-11-%d"}`, 10+day/2*7)
		finished = playWell(r.Start(body), 39, random)
	}
	ten := playWell(r.Start(`{"players":`+tenPlayers+`}`), 43, random)
	game := playWell(r.Start(`{"players":["Ann","Bo","Zoë"]}`), 18, random)

	r.phone("", "401").inspect("door", axe)
	r.phone(r.key("watch", ten.ID), netError).inspect("watching", axe)
	pad := r.phone(r.key("owner", ""), netError)
	pad.tap("Bo", "Zoë")
	pad.inspect("home", axe)
	for _, screen := range [][3]string{
		{"ten", "game/" + ten.ID, "Josephine's turn"},
		{"blank", "blank", "blank card"},
		{"leaderboard", "leaderboard", "Leaderboard"},
		{"records", "records", "Records"},
		{"nights", "nights", "Nights"},
		{"players", "players", "Players"},
		{"player", "player/Ann", "Ann"},
		{"past", "past", "past game"},
		{"links", "links", "Links"},
	} {
		pad.visit(screen[1], screen[2])
		pad.inspect(screen[0], axe)
	}
	pad.visit("files", "Files")
	pad.choose("scores.csv", "Date,Ann,Mia,Notes\n2021-05-14,206,263,\n")
	pad.see(".outcome", "Preview")
	pad.inspect("files", axe)
	pad.visit("game/"+finished.ID, "wins with")
	pad.see("summary", "gave away")
	pad.eval(`document.querySelector("details").open = true`)
	pad.inspect("finished", axe)

	pad.visit("game/"+game.ID, "Ann's turn")
	pad.roll("55522")
	pad.inspect("game", axe)
	for _, dialog := range [][3]string{
		{"menu", "More", "Hints"},
		{"invite", "Invite", "Link"},
		{"correction", "Bo " + game.Get(game.Path+"/turns/2").Text("box"), "Pick a box"},
	} {
		pad.tap(dialog[1])
		pad.see("dialog", dialog[2])
		pad.inspect(dialog[0], axe)
		pad.tap("Close")
	}
	pad.tap("More", "Hints: mark the best box", "Close")
	pad.see(".box.best", "best")
	pad.inspect("hints", axe)
	r.cut()
	pad.tap(game.Game().Text("players.0.open_boxes.0"))
	pad.see(".waiting", "Waiting")
	pad.roll("12345")
	pad.inspect("offline", axe)
}

func TestACardPrintsOnOnePage(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"rules":"yatzy","players":` + tenPlayers + `}`)
	game.Finish("12346")
	pad := r.phone(r.key("play", ""))
	for _, screen := range [][3]string{
		{"blank", "blank", "blank"},
		{"filled", "game/" + game.ID, "tie at"},
		{"yatzy", "blank/yatzy", "blank"},
	} {
		pad.visit(screen[1], screen[2])
		for paper, inches := range map[string][2]float64{"A4": {8.27, 11.69}, "Letter": {8.5, 11}} {
			size := proto.PagePrintToPDF{PaperWidth: &inches[0], PaperHeight: &inches[1]}
			pdf := must(io.ReadAll(must(pad.page.PDF(&size))))
			if pages := regexp.MustCompile(`/Type\s*/Page\b`).FindAll(pdf, -1); len(pages) != 1 {
				t.Errorf("%s takes %d pages of %s", screen[0], len(pages), paper)
			}
			if folder := os.Getenv("DICEPAD_SCREENSHOTS"); folder != "" {
				must(0, os.WriteFile(filepath.Join(folder, screen[0]+"-"+paper+".pdf"), pdf, 0o600))
			}
		}
	}
}

func TestSwaggerUIRunsWithNoNetwork(t *testing.T) {
	p := newRoom(t).phone("", "401")
	must(0, p.page.Navigate(p.url+"/docs"))
	p.see(".opblock-summary", "Score a turn")
}

//go:build unix

package e2e

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"dicepad/api/internal/dev/apitest"
)

func TestTheTurnUndoAndTheTotalsNeverScrollAway(t *testing.T) {
	inEachLanguage(t, func(r *room) {
		pad := r.phone(r.key("play", ""))
		for rules, players := range map[string]string{"yahtzee": `["Ann","Bo","Zoë"]`, "maxi_yatzy": tenPlayers} {
			game := r.Start(`{"rules":"` + rules + `","players":` + players + `}`)
			pad.visit("game/"+game.ID, "Ann")
			pad.resize(320, 568)
			pad.want(`document.querySelector(".bar").checkVisibility()`, "false")
			if rules == "yahtzee" {
				pad.want(outOfSight(".entry button"), "")
			}
			for _, pane := range []string{".side", ".sheet .scroller"} {
				pad.eval(`(scrollTo(0, 9999), document.querySelector("` + pane + `").scrollTo(9999, 9999))`)
				pad.want(outOfSight(".status h1, [data-name=undo], .totals button"), "")
				pad.tap("card")
			}
			pad.want(`((e) => e.scrollWidth <= e.clientWidth)(document.querySelector("h1"))`, "true")
		}
	})
}

func TestAYahtzeeAndAWinAreCelebratedUnlessMotionIsReduced(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann"]}`)
	pad, television := r.phone(r.key("play", game.ID)), r.phone(r.key("watch", ""))
	television.visit("tv/"+game.ID, "Ann")
	const cheer = `((e) => e && [e.dataset.name, e.textContent, e.checkVisibility()])(document.querySelector(".cheer"))`
	pad.tap("chance", "20 points")
	pad.seeTotals("20")
	pad.want(cheer, "null")
	pad.tap("yahtzee", "50 points")
	pad.want(cheer, "1,Yahtzee!,true")
	television.want(cheer, "1,Yahtzee!,true")
	pad.tap("fours", "Extra Yahtzee", "all 4") // through the confetti
	pad.want(cheer, "2,Yahtzee!,true")
	apitest.Eventually(t, "it is scored", func() bool { return game.Game().Text("round") == "4" })

	game.Finish("12346")
	pad.want(cheer, "3,,true")
	calm := []*proto.EmulationMediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}
	must(0, proto.EmulationSetEmulatedMedia{Features: calm}.Call(pad.page))
	pad.want(cheer, "3,,false")
	pad.reload()
	pad.want(cheer, "null")
}

func TestAMessageHidesNoBoxAndGoesWithItsTurn(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann","Bo"]}`)
	game.Play("Ann", "33345", "three_of_a_kind")
	pad := r.phone(r.key("play", game.ID))
	pad.resize(320, 568)
	pad.tap("Undo")
	pad.see("#toast", "Took back")
	pad.eval(`document.querySelector("#toast").style.pointerEvents = "auto"`)
	pad.want(outOfSight(".box, .die"), "")

	pad.tap("chance")
	pad.want(`document.querySelector("#toast").textContent`, "")
}

func TestTheTelevisionShowsTheCardsAndFitsWhoeverPlays(t *testing.T) {
	r := newRoom(t)
	random := rand.New(rand.NewPCG(7, 7))
	television := r.phone(r.key("watch", ""))
	const count = `[".card .name", "aside .figures tbody tr"].map((e) => document.querySelectorAll(e).length)`
	show := func(name string, game apitest.Table, players, tonight int) {
		t.Helper()
		television.visit("tv/"+game.ID, "")
		television.want(count, fmt.Sprint(players, ",", tonight))
		television.inspect("tv-"+name, acrossTheRoom)
		television.want(outOfSight(".tv :is(h1, li, th, td)"), "")
		television.want(`[...document.querySelectorAll("td")].some((e) => e.scrollWidth > e.clientWidth)`, "false")
		television.want(`[...document.querySelectorAll(".total td")].every((cell) => {
			const digits = new Range();
			digits.selectNodeContents(cell);
			return digits.getBoundingClientRect().width < 0.95 * cell.clientWidth;
		})`, "true")
		television.want(`document.querySelector(".card").offsetHeight > 0.9 * innerHeight`, "true")
	}
	show("two", playWell(r.Start(`{"players":["Ann","Bo"]}`), 15, random), 2, 0)
	seven := r.Start(`{"players":["Ann","Bo","Cy","Di","Ed","Flo","Gus"]}`)
	seven.Finish("12346")
	show("seven", seven, 7, 7)
	for players := 4; players <= 7; players++ {
		seats := apitest.Encode([]string{"Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"}[:players])
		show(fmt.Sprint("late-", players), playWell(r.Start(`{"players":`+seats+`}`), 12*players, random), players, 7)
	}
	r.Start(`{"players":` + tenPlayers + `}`).Finish("23456")
	show("crowd", playWell(r.Start(`{"players":`+tenPlayers+`}`), 83, random), 10, 12)
	show("maxi", r.Start(`{"players":["Ann","Bo","Zoë"],"rules":"maxi_yatzy"}`), 3, 0)
	show("triple", r.Start(`{"players":["Ann","Bo","Cy","Di","Ed"],"rules":"triple_yahtzee"}`), 4, 0)
}

func TestTheFirstHintIsAskedForBeforeTheFirstRoll(t *testing.T) {
	r := newRoom(t)
	pad := r.phone(r.key("play", r.Start(`{"players":["Ann"]}`).ID))
	pad.tap("More", "Hints: mark the best box", "Close")
	pad.waitUntil(`performance.getEntriesByType("resource").some(({name}) => name.endsWith("/options"))`)
	pad.want(`document.querySelector(".box.best")`, "null")
	pad.roll("66661")
	pad.see(".box.best", "Sixes")
}

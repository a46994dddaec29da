//go:build unix

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"dicepad/api/internal/dev/apitest"
)

const htmlName = `<img src=x onerror=alert(1)>`

// fillCards plays a game to its end, two taps a turn, giving each box its second value.
func (p *phone) fillCards() {
	p.t.Helper()
	for {
		p.waitUntil(`!document.querySelector("dialog")`)
		box := p.eval(`document.querySelector(".box:enabled")?.dataset.name ?? ""`)
		if box == "" {
			return
		}
		p.tap(box)
		p.tap(p.eval(`document.querySelector(".values").children[1].dataset.name`))
	}
}

func TestAnEveningOnThePad(t *testing.T) {
	r := newRoom(t)
	r.Post("players", `{"name":"Ann"}`).Want(201)
	pad := r.phone(r.key("play", ""))
	pad.want(`[isSecureContext, location.hash]`, "false,#/")
	pad.tap("Ann")
	pad.typeIn("New player", htmlName)
	pad.tap("Start game", "Invite")
	r.Get("keys").Has("items.#", 2)

	link := func(kind string) string {
		pad.tap(kind)
		pad.want(control(kind)+".ariaPressed", "true")
		_, key, _ := strings.Cut(pad.eval(control("Link")+".value"), "#key=")
		return key
	}
	guest, television := r.phone(link("Link to play")), r.tab(r.device())
	television.resize(960, 540)
	television.open(link("Link to watch")).see(".tv h1", "Ann's turn")
	pad.tap("Close")

	pad.tap("face 4", "face 1", "die 2") // a wrong die, taken back
	pad.roll("4444")
	pad.want(`[...document.querySelectorAll(".box")].slice(2, 4).map((b) => b.className + b.dataset.points)`,
		"box zero0,box pays20")
	pad.tap("yahtzee")
	television.see("h1", htmlName+"'s turn")
	guest.see("h1", htmlName)
	guest.tap("ones", "0 points")

	pad.see(".status", "Round 2 of 13")
	pad.see(".outlook", "63 to bonus")
	pad.tap("large_straight", "Extra Yahtzee", "all 4")
	pad.see(".dialog-note", "This Joker must go in Fours")
	pad.tap("Close", "fours", "Extra Yahtzee", "all 4")
	television.see(".scores", "170")

	guest.tap(htmlName+" ones", "large_straight", "40 points")
	television.see(".scores", "40")
	pad.seeTotals("170,40")
	pad.fillCards()
	for _, p := range []*phone{pad, guest} {
		p.see(".ranks", "1\nAnn\n597")
		p.see(".panel", "Ann gave")
		p.want(`["polyline", "img"].map((e) => document.querySelectorAll("main .chart > svg " + e).length)`, "2,0")
		p.want(`document.querySelectorAll("main img").length`, "0")
	}
	television.see("aside", "Ann\t1\t597")

	pad.tap("More")
	pad.typeIn("Note", "A close one")
	guest.tap("Play again")
	pad.see(".ending", "Go to the next game")
	pad.tap("Save")
	for _, p := range []*phone{guest, pad, television} {
		p.see("h1", "Ann's turn")
	}
	r.Get("games").Has("items.1.note", "A close one")
	r.Get("games").Has("items.#.players.#.totals.total", apitest.JSON(`[[0,0],[597,281]]`))
	television.reload()
	television.see("aside", "Tonight: 1 game")
}

func TestTheRestOfTheTable(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann","Bo"]}`)
	pad := r.phone(r.key("play", ""))
	pad.tap("Go on with Ann and Bo")
	pad.see("h1", "Ann's turn")

	must(0, pad.page.Keyboard.Type('6', '6', '6', '5', input.Backspace, '6', '1'))
	pad.see(".box:focus", "Three of a kind")
	pad.want(`document.querySelectorAll(".box small").length`, "0")
	must(0, pad.page.Keyboard.Type(input.Enter))
	pad.seeTotals("25,0")
	pad.tap("Undo")
	pad.see("#toast", "Took back Ann's 25 in Three of a kind")
	pad.tap("More", "Hints: mark the best box", "Close")
	pad.see(".box.best", "Sixes")
	pad.tap("Scratch", "ones")
	pad.see("h1", "Bo's turn")

	pad.tap("face 2", "face 2", "More", "Score in any order")
	pad.typeIn("Someone joins late", "Cy")
	pad.tap("Join", "Up: Cy")
	pad.see("thead th:nth-child(3)", "Cy")
	pad.tap("Leave: Ann")
	pad.waitUntil(control("Come back: Ann"))
	pad.typeIn("Note", "Bo's\nbirthday")
	pad.tap("Save")
	pad.see(".game-note", "Bo's\nbirthday")
	pad.roll("256")
	pad.tap("twos")
	pad.seeTotals("0,6")
	pad.tap("More", "Abandon")
	pad.see("h1", "Abandoned")
	pad.tap("Resume")
	pad.see("h1", "Cy's turn")
	game.Game().Has("players.#.[name,left,boxes.ones,boxes.twos]",
		apitest.JSON(`[["Ann",true,0,null],["Cy",false,null,null],["Bo",false,null,6]]`))
}

func TestCorrectionsOnThePad(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann"]}`)
	game.Play("Ann", "22234", "chance")
	game.Play("Ann", "23456", "twos")
	pad := r.phone(r.key("play", game.ID))

	pad.tap("Ann chance")
	pad.see("dialog", "It is now 13 in Chance")
	must(0, pad.page.Keyboard.Type(input.Backspace, '2'))
	pad.tap("twos")
	pad.seeTotals("28")
	pad.tap("Undo")
	pad.seeTotals("15")

	// The refusal is in sight, wherever the dialog is scrolled to.
	pad.resize(360, 400)
	pad.tap("Ann twos")
	pad.see("dialog", "It is now 2 in Twos")
	game.Patch(game.Path+"/turns/2", `{"box":"threes"}`).Want(200)
	pad.tap("yahtzee")
	pad.see(".dialog-note", "Ann now has 3 in Threes")
	pad.want(`[document.querySelector("dialog").scrollTop > 0,
		document.elementFromPoint(180, 80).parentElement.className]`,
		"true,dialog-note")

	pad.tap("Close")
	game.Delete(game.Path + "/turns/2").Want(200)
	pad.see(".note", "13 in Chance")
	pad.tap("Undo")
	pad.see("dialog", "already taken back Ann's 3 in Threes")
	pad.tap("Take that back")
	pad.want(`document.querySelectorAll(".tray .die").length`, "5")
}

func TestHouseRulesOnThePad(t *testing.T) {
	r := newRoom(t)
	pad := r.phone(r.key("play", ""))
	pad.tap("House rules")
	pad.typeIn("Name", "Ours")
	pad.set("Start from", "Kniffel")
	pad.typeIn("Kniffel bonus", "70")
	pad.tap("Boxes and columns", "Two pairs", "Chance")
	pad.typeIn("Points for Full house", "30")
	pad.typeIn("What each column counts, as in 1 2 3", "1, 5")
	pad.tap("Save the rules")
	pad.typeIn("New player", "Ann")
	pad.tap("Start game", "full_house_2", "30 points")
	pad.roll("55661")
	pad.tap("two_pairs_1")
	pad.seeTotals("172")
	pad.see(".status", "Round 3 of 26")
	pad.see(".card", "Kniffel bonus")
	r.Get("rules?house=true").Has("items.6.[name,base,yahtzee_bonus]", apitest.JSON(`["Ours","kniffel",70]`))
}

func TestATabHasOneStreamAndNoneWhileHidden(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann"]}`)
	first := r.phone(r.key("play", ""))
	first.visit("game/"+game.ID, "Ann's turn")
	const hide = `(Object.defineProperty(document, "hidden", {value: %t, configurable: true}),
		document.dispatchEvent(new Event("visibilitychange")))`
	front := first
	for range 7 {
		front.eval(fmt.Sprintf(hide, true))
		front = r.tab(first.page.Browser()).open("")
	}
	front.visit("game/"+game.ID, "Ann's turn")
	front.tap("threes", "9 points")
	apitest.Eventually(t, "one stream is left", func() bool { return r.streams.Load() == 1 })
	apitest.Eventually(t, "the turn is scored", func() bool { return game.Game().Text("version") == "2" })
	first.eval(fmt.Sprintf(hide, false))
	first.seeTotals("9")
}

func TestSwaggerUIRunsWithNoNetworkAndTakesAPastedKey(t *testing.T) {
	r := newRoom(t)
	p := r.phone("")
	must(0, p.page.Navigate(p.url+"/docs#/access/getMe"))
	p.see(".opblock-summary", "Score a turn")
	click := func(selector string) {
		p.waitUntil(`document.querySelector("` + selector + `")`)
		p.eval(`document.querySelector("` + selector + `").click()`)
	}
	click(".btn.authorize")
	p.waitUntil(`(document.querySelector(".auth-container input").focus(), true)`)
	must(0, p.page.InsertText(r.key("watch", "")))
	for _, selector := range []string{".auth-btn-wrapper .authorize", ".btn-done", ".try-out__btn", ".execute"} {
		click(selector)
	}
	p.see(".live-responses-table", `"role": "watch"`)
}

func TestThePadFollowsTheBrowsersLanguageUnlessOneIsSet(t *testing.T) {
	r := newRoom(t)
	r.language = "fr-FR,sv-SE"
	r.Start(`{"players":["Ann"],"rules":"yatzy"}`)
	pad := r.phone(r.key("owner", ""), "409")
	pad.tap("Fortsätt med Ann", "Lägg till en 4:a")
	pad.see(".boxes", "Liten stege")

	pad.tap("Spela", "Enhet")
	pad.set("Språk", "Deutsch")
	pad.tap("Spielen", "Weiter mit Ann")
	pad.see(".card", "Kleine Straße")
	pad.reload()
	pad.want(`document.documentElement.lang`, "de")
	pad.tap("Mehr")
	pad.typeIn("Jemand kommt dazu", "Bo, Bo")
	pad.tap("Mitspielen")
	pad.see(".dialog-note", "Bo hat in diesem Spiel schon einen Platz.")
}

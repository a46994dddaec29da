//go:build unix

package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"dicepad/api/internal/apitest"
)

const (
	htmlName = `<img src=x onerror=alert(1)>`
	// The browser's words for a request that the network dropped.
	netError = "net::ERR_"
)

func wantPage(p *phone, expression, want string) {
	p.t.Helper()
	if got := p.eval(expression); got != want {
		p.t.Errorf("%s is %s, want %s", expression, got, want)
	}
}

func TestAWholeGameOnThePad(t *testing.T) {
	r := newRoom(t)
	r.Post("players", `{"name":"Ann"}`).Want(201)
	pad := r.phone(r.key("play", ""))
	wantPage(pad, `[isSecureContext, location.hash]`, "false,")
	pad.tap("Ann")
	pad.typeIn("New player", htmlName)
	pad.tap("Start game")
	pad.see("h1", "Ann's turn")
	game := r.Table(r.Get("games").Text("items.0.id"))

	pad.tap("Invite", "Watch only")
	pad.see("dialog", "can follow this game")
	_, watchKey, _ := strings.Cut(pad.eval(control("Link")+".value"), "#key=")
	pad.tap("Close")
	watcher := r.phone(watchKey)
	wantPage(watcher, `document.querySelectorAll("main :is(button, input), nav a").length`, "0")

	pad.tap("face 4", "face 1", "die 2") // a wrong die, taken back
	pad.roll("4444")
	const threesAndFours = `[...document.querySelectorAll(".box")].slice(2, 4)`
	wantPage(pad, threesAndFours+`.map((b) => b.className + " " + b.lastChild.innerText)`, "box zero 0,box pays 20")
	pad.tap("yahtzee")
	watcher.see("h1", htmlName+"'s turn")
	pad.see("h1", htmlName)
	pad.roll("12345")
	pad.tap("ones")

	pad.see(".whose", "Round 2 of 13 · 63 to bonus")
	pad.roll("44444")
	pad.see(".note", "Joker, +100: it must go in Fours.")
	wantPage(pad, `document.querySelectorAll(".box:enabled").length`, "1")
	pad.tap("fours")
	watcher.see(".total", "170")

	pad.tap(htmlName + " ones")
	pad.see("dialog .box.pays", "40")
	pad.tap("large_straight")
	watcher.see(".total", "40")

	for state := game.Game(); state.Text("status") == "in_progress"; {
		next := state.At(fmt.Sprintf("players.#(id==%q)", state.Text("next_player")))
		pad.see(".whose", fmt.Sprintf("%s's turn\n\nRound %s ", next.Get("name"), state.Text("round")))
		pad.roll("12346")
		pad.tap(next.Get("open_boxes.0").Str)
		version := state.Text("version")
		apitest.Eventually(t, "the turn is scored", func() bool {
			state = game.Game()
			return state.Text("version") != version
		})
	}
	for _, p := range []*phone{pad, watcher} {
		p.see("h1", "Ann wins with 228")
		p.see(".panel", htmlName+" gave away")
		wantPage(p, `[
			document.querySelectorAll(".chart > svg polyline").length,
			document.querySelectorAll("main img").length]`, "2,0")
	}
	follower := r.phone(r.key("watch", ""))
	follower.visit("game/"+game.ID, "Ann wins")
	pad.tap("Play again")
	follower.tap("Go to the next game")
	follower.see("h1", "Ann's turn")
	pad.see("h1", "Ann's turn")
	r.Get("games").Has("items.#.players.#.totals.total", apitest.JSON(`[[0,0],[228,102]]`))
}

func TestADroppedConnectionLosesNoTurn(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann","Bo"]}`)
	pad := r.phone(r.key("play", game.ID), netError, "409")

	// Ann's turn arrives, but its answer does not. Bo's cannot even be sent.
	pad.roll("66612")
	r.loseReplies.Store(true)
	pad.tap("sixes")
	pad.see(".waiting", "Ann's 6 6 6 1 2 in Sixes")
	pad.see("h1", "Bo's turn")
	pad.roll("23456")
	wantPage(pad, `[...document.querySelectorAll(".box:enabled b")].map((b) => b.innerText)`, strings.Repeat(",", 12))
	pad.tap("large_straight")
	pad.reload()
	pad.see(".waiting", "Bo's 2 3 4 5 6 in Large straight")
	pad.see(".whose", "Ann's turn\n\nRound 2")

	r.down.Store(false)
	pad.see(".total", "18\t40")
	pad.waitUntil(`!document.querySelector(".notice")`)
	game.Game().Has("version", 3)

	// Meanwhile another phone scores the same turn.
	r.cut()
	pad.roll("11123")
	pad.tap("ones")
	game.Play("Ann", "11123", "chance")
	r.down.Store(false)
	pad.see(".refused", "This turn is for round 2, but Ann is in round 3.")
	pad.see("h1", "Bo's turn")
	sent := r.turnsSent.Load()
	pad.reload()
	pad.roll("12345")
	pad.tap("chance")
	pad.see(".total", "26\t55")
	if more := r.turnsSent.Load() - sent; more != 1 {
		t.Errorf("%d turns were sent, want only Bo's", more)
	}
	pad.tap("Discard")
	pad.waitUntil(`!document.querySelector(".notice")`)
}

func TestMistakesWithNoNetwork(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann","Bo"]}`)
	game.Play("Ann", "11111", "yahtzee")
	pad := r.phone(r.key("play", game.ID), netError, "409")

	// Bo's turn arrives unanswered, and is undone. Ann's Joker then goes in a box that is not legal.
	pad.roll("66612")
	r.loseReplies.Store(true)
	pad.tap("sixes")
	pad.see(".waiting", "Bo's 6 6 6 1 2")
	pad.tap("Undo")
	pad.see(".waiting", "undone")
	pad.tap("chance")
	pad.roll("44444")
	pad.tap("ones")
	pad.roll("23456")
	pad.tap("large_straight")

	r.down.Store(false)
	pad.see(".refused", "Five 4s must go in Fours")
	pad.see(".waiting", "Bo's 2 3 4 5 6")
	pad.tap("Put in Fours")
	pad.see(".total", "170\t61")
	r.Get(game.Path+"/turns").Has("items.#.box", []string{"yahtzee", "chance", "fours", "large_straight"})
}

func TestDiceStayWithTheirPlayerInAnyOrder(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann","Bo","Cy"],"turn_order":"any"}`)
	pad := r.phone(r.key("play", game.ID))
	pad.roll("11123")
	pad.tap("ones")
	pad.see("h1", "Bo's turn")
	pad.tap("face 2", "face 2")
	game.Play("Cy", "12345", "chance")
	pad.see(".total", "15")
	pad.roll("234")
	pad.tap("Cy", "twos") // it was Cy's roll after all
	pad.see(".total", "3\t0\t21")

	pad.tap("Cy twos")
	pad.see("dialog .box.pays", "6")
	must(0, pad.page.Keyboard.Type(input.Backspace, '3', input.Backspace, '2'))
	pad.see("dialog .box.pays", "Twos\n8")
	pad.tap("Close", "face 1")
	game.Play("Cy", "12345", "ones")
	pad.see("#toast", "your dice were cleared")
}

func TestTheRestOfTheTable(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann","Bo"]}`)
	pad := r.phone(r.key("play", ""))
	pad.visit("game/"+game.ID, "Ann's turn")

	must(0, pad.page.Keyboard.Type('6', '6', '6', '5', input.Backspace, '6', '1'))
	pad.see(".box:focus", "Three of a kind")
	wantPage(pad, `document.querySelectorAll(".box small").length`, "0")
	must(0, pad.page.Keyboard.Type(input.Enter))
	pad.see(".total", "25")
	pad.tap("Undo")
	pad.see("#toast", "Took back Ann's 6 6 6 6 1")
	pad.see("h1", "Ann's turn")
	pad.tap("More", "Hints: mark the best box", "Close")
	pad.see(".box.best", "Sixes")
	pad.tap("Scratch", "ones")
	pad.see("h1", "Bo's turn")

	pad.tap("More", "Score in any order")
	pad.see(".chip", "Ann")
	pad.typeIn("Latecomer", "Cy")
	pad.tap("Join", "Up Cy")
	pad.see("thead th:nth-child(3)", "Cy")
	pad.tap("Leave Ann")
	pad.waitUntil(control("Come back Ann"))
	pad.tap("Abandon")
	pad.see("h1", "Abandoned")
	pad.tap("Resume", "Bo")
	pad.roll("22256")
	pad.tap("twos")
	pad.see(".total", "6")
	game.Game().Has("players.#.[name,left,boxes.ones,boxes.twos]",
		apitest.JSON(`[["Ann",true,0,null],["Cy",false,null,null],["Bo",false,null,6]]`))
}

func TestGettingInAndBeingShutOut(t *testing.T) {
	r := newRoom(t)
	owner, guest := r.phone(r.key("owner", "")), r.phone("", "401")
	guest.see("h1", "You need a link")
	guest.eval(`location.hash = "#key=` + r.key("watch", "") + `"`)
	guest.see("p", "No games yet")
	game := r.Start(`{"players":["Ann"]}`)
	guest.see(".list", "Ann")
	guest.eval(`sessionStorage.clear()`) // as in a new tab
	guest.reload()
	guest.visit("game/"+game.ID, "Ann's turn")

	owner.visit("links", "Links")
	owner.tap(r.Get("keys").Text("items.1.id"), "Revoke it")
	guest.see(".refused", "was revoked")
}

func TestHistoryOnThePad(t *testing.T) {
	r := newRoom(t)
	pad := r.phone(r.key("owner", ""), "422")
	pad.visit("files", "Files")
	pad.choose("bad.csv", "Date,Ann\n2021-05-14,2000\n")
	pad.see(".outcome", "row 2 · Ann")
	pad.choose("scores.csv", "Date;Ann;Annie;"+htmlName+";Notes\n14.05.2021;206;;263;x\n04.06.2021;;250;201;\n")
	pad.see(".outcome", "Preview: 2 new games")
	pad.see(".outcome", `"Notes" is not a player`)
	r.Get("games").Has("items.#", 0)
	pad.tap("Import")
	pad.see(".outcome", "Imported 2 games")

	folder := t.TempDir()
	downloads := proto.BrowserSetDownloadBehavior{
		Behavior:         "allow",
		DownloadPath:     folder,
		BrowserContextID: pad.page.Browser().BrowserContextID,
	}
	must(0, downloads.Call(r.browser))
	pad.tap("Finished games, as CSV")
	apitest.Eventually(t, "the export is saved", func() bool {
		return len(must(filepath.Glob(folder+"/dicepad-*.csv"))) == 1
	})

	pad.tap("Enter a past game")
	pad.see("h1", "Enter a past game")
	pad.eval(`document.querySelector(".panel input").focus()`)
	must(0, pad.page.Keyboard.Type('A', 'n', 'n', input.Tab, '1', '5', '0'))
	pad.tap("Save")
	pad.see("h1", "Ann scored 150")

	pad.visit("player/Annie", "Annie")
	pad.eval(`document.querySelector("form select").selectedIndex = 1`)
	pad.tap("Merge", "Merge them")
	pad.see("h2", "Scores in 3 games")
	pad.typeIn("Name", "Anna")
	pad.tap("Rename")
	pad.see("h1", "Anna")
	pad.visit("leaderboard", "Leaderboard")
	pad.see("tr", "1\t3\t50%\t202.0\t250")
	wantPage(pad, `document.querySelectorAll("main img").length`, "0")
}

//go:build unix

package e2e

import (
	"testing"

	"dicepad/api/internal/dev/apitest"
)

const isKept = `navigator.serviceWorker.controller`

func TestAGameWithNoSignalFromAColdLoad(t *testing.T) {
	r := newRoom(t)
	r.host = secureHost
	r.Post("players", `{"name":"Ann"}`).Want(201)
	atHome := r.phone(r.key("play", ""))
	atHome.waitUntil(isKept)
	must(0, atHome.page.Close())
	r.dead.Store(true)
	r.CloseClientConnections()

	pad := r.tab(atHome.page.Browser(), netError, "fetching the script").open("")
	pad.tap("Ann")
	pad.typeIn("New player", "Bo")
	pad.set("Rules", "Yacht")
	pad.tap("Start game")
	pad.roll("66661")
	pad.see(".box.pays", "Four of a kind\n24")
	pad.tap("sixes")
	pad.reload()
	pad.see(".offline", "one turn is kept on this device")
	pad.fillCards()
	pad.see("h1", "Ann wins with 165")
	r.Get("games").Has("items.#", 0)

	r.dead.Store(false)
	pad.see(".panel", "Ann gave")
	pad.waitUntil(`!document.querySelector(".notice, .unsent")`)
	games := r.Get("games").Has("items.#.[rules,status,players.#.totals.total]",
		apitest.JSON(`[["yacht","finished",[165,147]]]`))
	pad.want("location.hash", "#/game/"+games.Text("items.0.id"))
}

func TestANewReleaseReplacesTheKeptPad(t *testing.T) {
	r := newRoom(t)
	r.host = secureHost
	idle, busy := r.phone(r.key("play", ""), netError), r.phone(r.key("play", ""), netError)
	idle.waitUntil(isKept)
	busy.waitUntil(isKept)
	busy.typeIn("New player", "Ann")
	busy.eval(`void navigator.serviceWorker.addEventListener("controllerchange", () => (window.replaced = true))`)

	r.newRelease.Store(true)
	r.CloseClientConnections() // as a restart does
	idle.see("h2", "Newer game")
	idle.want(`(await caches.keys()).length`, "1")

	busy.waitUntil(`window.replaced`)
	busy.tap("Start game")
	busy.waitUntil(`!window.replaced`)
	busy.see("h1", "Ann's turn")
	busy.tap("Play")
	busy.see("h2", "Newer game")
}

func TestADroppedConnectionLosesNoTurn(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann","Bo"]}`)
	pad := r.phone(r.key("play", game.ID), netError, "409")

	// Ann's turn arrives, but its answer does not. Bo's cannot even be sent.
	pad.roll("66612")
	r.loseReplies.Store(true)
	pad.tap("sixes")
	pad.see(".status", "Bo's turn\n\nOffline")
	pad.roll("23456")
	pad.tap("large_straight")
	pad.reload()
	pad.seeTotals("18,40")
	pad.see(".offline", "2 turns are kept")
	r.down.Store(false)
	pad.waitUntil(`!document.querySelector(".notice")`)
	apitest.Eventually(t, "both are scored", func() bool { return game.Game().Text("version") == "3" })

	// With a phone each, Bo's roll waits for Ann's.
	r.cut()
	pad.see(".status", "Offline")
	pad.tap("Bo", "twos", "6 points")
	pad.see(".status", "Bo's turn\n\nOffline · Round 3")
	r.down.Store(false)
	pad.see(".waiting", "until Ann's turn is in")
	game.Play("Ann", "11123", "ones")
	pad.waitUntil(`!document.querySelector(".notice, .unsent")`)
	pad.seeTotals("21,46")

	// Meanwhile another phone scores the same turn otherwise.
	r.cut()
	pad.see(".status", "Offline")
	pad.tap("Ann", "threes", "9 points")
	game.Play("Ann", "11123", "chance")
	r.down.Store(false)
	pad.see(".refused", "Not scored: Ann, 9 in Threes\n\nAnother device entered this turn first: Ann, 8")
	pad.seeTotals("29,46")
	pad.tap("Discard")
	pad.waitUntil(`!document.querySelector(".notice")`)
}

func TestThePadDoesNotStandInForTheNextProgramOnItsPort(t *testing.T) {
	r := newRoom(t)
	r.host = "127.0.0.1"
	pad := r.phone(r.key("play", ""), netError, "fetching the script", "MIME", "401")
	pad.waitUntil(isKept)
	r.dead.Store(true)
	r.CloseClientConnections()
	pad.reload()
	pad.see("h2", "New game")

	r.otherProgram.Store(true)
	must(0, pad.page.Reload())
	pad.see("body", "Another program")
}

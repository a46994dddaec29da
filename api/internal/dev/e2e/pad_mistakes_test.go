//go:build unix

package e2e

import (
	"testing"

	"dicepad/api/internal/dev/apitest"
)

func TestUndoGoesBackThroughTurnsAndCorrectionsInOrder(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann","Bo"]}`)
	pad := r.phone(r.key("play", game.ID))
	undo := func(totals string) {
		t.Helper()
		pad.waitUntil(`localStorage["dicepad.outbox"] === "[]"`)
		pad.tap("Undo")
		pad.seeTotals(totals)
	}
	pad.tap("chance", "20 points", "sixes", "18 points")
	pad.waitUntil(`!document.querySelector(".unsent")`)
	pad.tap("Ann chance", "chance")
	pad.see(`[data-name="22 points"]`, "+2")
	pad.tap("22 points")
	pad.see("#toast", "Ann's total was 20, and is now 22.")
	pad.tap("Bo sixes", "sixes", "12 points")
	pad.seeTotals("22,12")
	pad.tap("ones", "3 points")
	pad.waitUntil(`!document.querySelector(".unsent")`)
	pad.tap("Ann chance", "Erase")
	pad.seeTotals("3,12")

	pad.reload()
	pad.see(".note", "Erased: Ann, 22 in Chance")
	undo("25,12")
	undo("22,12")
	undo("22,18")
	undo("20,18")
	undo("20,0")
	// The points wait in the tray, as dice would.
	pad.see(".tray", "18")
	pad.tap("chance")
	pad.seeTotals("20,18")
	apitest.Eventually(t, "it is scored", func() bool { return game.Game().Text("players.1.boxes.chance") == "18" })
}

func TestACorrectionSaysFirstWhatElseItChanges(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann","Bo"],"turn_order":"any"}`)
	game.Play("Ann", "44444", "yahtzee")
	game.Play("Ann", "44412", "fours")
	game.Play("Ann", "44444", "chance")
	game.Play("Bo", "66666", "yahtzee")
	game.Play("Bo", "66612", "fours")
	game.Play("Bo", "66655", "chance")
	game.Finish("12346")
	pad := r.phone(r.key("play", game.ID))
	version := game.Game().Text("version")

	pad.tap("Ann yahtzee", "Erase")
	pad.see("dialog", "The roll in Chance is then no Joker")
	pad.tap("Close", "Scratch", "yahtzee")
	pad.see("dialog", "The Yahtzee bonus goes from 100 to 0. The win then goes to Bo.")
	game.Game().Has("version", apitest.JSON(version))
	pad.tap("Change it")
	pad.see("h1", "Bo")
}

func TestAGameShowsItsChangesAndIsPutBack(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann","Bo"]}`)
	game.Play("Ann", "33531", "threes")
	game.Play("Bo", "66612", "sixes")
	guest := r.As(r.Post("keys", `{"role":"play","label":"The table"}`).Text("key"))
	guest.Delete(game.Path + "/turns/1").Want(200)

	pad := r.phone(r.key("owner", ""))
	pad.visit("game/"+game.ID, "turn")
	pad.tap("More", "Hand over: Bo")
	pad.typeIn("Who gets it", "Cy")
	pad.tap("Hand it over")
	pad.see("dialog .list", "Cy")
	pad.tap("Changes")
	pad.see("dialog", "A seat was handed over")
	pad.see("dialog", "Taken back: Ann, 9 in Threes\nThe table · ")
	pad.tap("version 3")
	pad.see("dialog", "The totals become Ann 9 and Bo 18")
	pad.tap("Put it back")
	pad.see("#toast", "The game was put back.")
	pad.seeTotals("9,18")
}

func TestALinkToAPastGameOpensItsCard(t *testing.T) {
	r := newRoom(t)
	game := r.Post("past-games", `{"players":[{"player":"Ann","total":200}]}`).Want(201).Text("id")
	r.phone(r.key("play", game)).see("h1", "Ann scored 200")
}

//go:build unix

package e2e

import (
	"testing"
	"time"

	"dicepad/api/internal/dev/apitest"
)

func TestNothingThatWasTypedIsLostWithoutAWord(t *testing.T) {
	r := newRoom(t)
	pad := r.phone(r.key("play", ""))
	pad.typeIn("New player", "Eve, Sam, Gus")
	pad.tap("Add")
	pad.typeIn("New player", "sam")
	pad.tap("Add")
	pad.see("#toast", "Sam has a seat already.")
	pad.tap("House rules", "Play", "Start game")
	pad.roll("665")
	pad.waitUntil(`location.hash.includes("g_")`)
	pad.reload()
	pad.want(`document.querySelectorAll(".tray .die").length`, "3")

	pad.tap("More")
	pad.typeIn("Note", "By the fire")
	pad.tap("Close")
	pad.see(".game-note", "By the fire")
	r.Get("games").Has("items.0.[note,players.#.name]", apitest.JSON(`["By the fire",["Eve","Sam","Gus"]]`))
}

func TestHouseRulesThatWouldMisleadAreRefusedAndOthersCanBeReadBack(t *testing.T) {
	r := newRoom(t)
	pad := r.phone(r.key("play", ""))
	const columns = "What each column counts, as in 1 2 3"
	pad.tap("House rules", "Boxes and columns")
	for label, values := range map[string][2]string{columns: {"1 1.5", "1 2"}, "Sum that earns it": {"106", "70"}} {
		for place, valid := range []string{"false", "true"} {
			pad.typeIn(label, values[place])
			pad.want(control(label)+".validity.valid", valid)
		}
	}
	pad.typeIn("Name", "yahtzee")
	pad.typeIn(columns, "1,5")
	pad.tap("Boxes and columns", "Save the rules")
	pad.want(`document.activeElement === `+control(columns), "true")
	pad.typeIn(columns, "1,2,3")
	pad.tap("Save the rules")
	pad.see("#toast", "There are rules called Yahtzee already.")
	pad.typeIn("Name", "Ours")
	pad.tap("Save the rules", "House rules", "Show: Ours")
	pad.see("dialog", "Bonus at 70")
	pad.see("dialog", "×1 ×2 ×3")
}

func TestATapForATurnThatAnotherPhoneHasTakenLandsNowhere(t *testing.T) {
	r := newRoom(t)
	game := r.Start(`{"players":["Ann","Bo"]}`)
	pad := r.phone(r.key("play", game.ID))
	beneath := pad.middleOf("fours")
	pad.tap("chance")
	pad.see("dialog", "Ann: Chance")
	meant := time.Now()
	game.Play("Ann", "12346", "ones")
	pad.see("#toast", "Ann's turn was entered on another device.")
	pad.touch(beneath, meant)
	pad.tap("face 1")
	pad.want(`[document.querySelector("dialog"), document.querySelectorAll(".tray .die").length]`, ",1")
}

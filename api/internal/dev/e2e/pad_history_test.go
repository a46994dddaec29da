//go:build unix

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-rod/rod/lib/proto"
	"github.com/xuri/excelize/v2"

	"dicepad/api/internal/dev/apitest"
)

func TestImportingOnThePad(t *testing.T) {
	r := newRoom(t)
	pad := r.phone(r.key("owner", ""), "422", "ERR_UPLOAD_FILE_CHANGED")
	pad.visit("files", "Files")
	const speaksOfTheAPI = `/skip_invalid|date_order|dmy|encoding|column=/.test(document.body.innerText)`
	for content, advice := range map[string]string{
		"Date,Ann\n2021-05-14,2000\n":           "switch on “Leave out games with faults”",
		"Date,Ann\n03/04/2021,200\n":            "Set “Dates” to “Day first” or “Month first”.",
		"Date,Zo\xe8,Bo\n2021-05-14,200,100\n":  "set “Alphabet”, as in “Central European”.",
		"Date,Total,Bonus\n2021-05-14,200,35\n": "“Column B: Names of players”",
	} {
		pad.choose(pad.write("bad.csv", content))
		pad.see(".outcome", advice)
		pad.want(speaksOfTheAPI, "false")
	}

	file := pad.write("scores.csv", "Date;Ann;Temp;"+htmlName+";Notes\n14.05.2021;206;21;263;x\n")
	pad.choose(file)
	pad.see(".question", `The numbers under "Temp" do not look like totals.`)
	pad.want(speaksOfTheAPI, "false")
	pad.tap("This player's scores")
	pad.see(".question", htmlName) // for its brackets
	pad.tap("This player's scores")
	pad.see(".preview", "Ann 206 · Temp 21 · "+htmlName+" 263")
	pad.set("C · Temp", "Not used")
	pad.see(".preview", "Ann 206 · "+htmlName)
	pad.see(".rules", "Played as Yahtzee")

	must(0, os.WriteFile(file, append(must(os.ReadFile(file)), "04.06.2021;250;19;201;\n"...), 0o600))
	must(0, os.Chtimes(file, time.Now(), time.Now().Add(time.Hour)))
	pad.tap("import")
	pad.see(".outcome", "The file has changed since you chose it.")
	pad.choose(file)
	pad.see(".outcome", "Preview: 2 new games")
	r.Get("games").Has("items.#", 0)
	pad.tap("import")
	pad.see(".outcome", "Imported 2 games")
	r.Get("players").Has("items.#", 2)
	pad.want(`document.querySelectorAll("main img").length`, "0")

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

	pad.reload()
	pad.tap("Undo scores.csv", "Take it back")
	pad.waitUntil(`!document.body.innerText.includes("Past imports")`)
	r.Get("games").Has("items.#", 0)
}

func TestOneAnswerServesEverySheetAndANameIsMatchedToAPlayer(t *testing.T) {
	r := newRoom(t)
	r.Post("players", `{"name":"Aunt Sue"}`).Want(201)
	pad := r.phone(r.key("owner", ""), "422")
	book := excelize.NewFile()
	addSheet := func(name string, rows ...[]any) string {
		must(book.NewSheet(name))
		for i, row := range rows {
			must(0, book.SetSheetRow(name, fmt.Sprint("A", i+1), &row))
		}
		return pad.write("years.xlsx", must(book.WriteToBuffer()).String())
	}
	header := []any{"Date", "Mum", "Kitty (cents)"}
	addSheet("2020", header, []any{"2020-05-14", 206, 150})
	addSheet("2021", header, []any{"2021-05-14", 250, 200})
	file := addSheet("Standings", []any{"Player", "Total"}, []any{"Mum", 456}, []any{"Dad", 300})

	pad.visit("files", "Files")
	pad.choose(file)
	pad.see(".question", "all 2 sheets with this header")
	pad.tap("Not used")
	pad.see(".question", "looks like a summary")
	pad.tap("Not used")
	pad.see(".preview", "Mum 250")
	pad.set("Mum", "Aunt Sue")
	pad.see(".preview", "Aunt Sue 250")
	pad.tap("import")
	pad.see(".outcome", "Imported 2 games")

	pad.choose(addSheet("2021", header, []any{"2021-05-14", 250, 200}, []any{"2021-06-04", 190, 200}))
	pad.see(".outcome", "read with the choices you made then")
	pad.see(".preview", "Aunt Sue 190")
}

func TestHistoryOnThePad(t *testing.T) {
	r := newRoom(t)
	var sheet strings.Builder
	sheet.WriteString("Date,Ann,Bo,Notes\n,99,98,at the lake\n")
	for game := range 130 {
		fmt.Fprintf(&sheet, "%d-03-%02d,%d,200,\n", 2015+game/26, 1+game%26, 150+game)
	}
	r.Post("imports", sheet.String()).Want(200)
	for _, id := range r.Get("games?limit=61").At("items.#.id").Array() {
		r.Delete("games/" + id.Str).Want(204)
	}
	pad := r.phone(r.key("owner", ""), "404")
	const listed = `document.querySelectorAll(".list li").length`

	pad.eval(`location.hash = "#/player/100%"`)
	pad.see("h1", "That did not work")

	pad.tap("History", "Show more", "Show more")
	pad.want(listed, "70")
	last := pad.eval(`[...document.querySelectorAll(".list a")].at(-1).textContent`)
	pad.middleOf(last)
	place := pad.eval(`scrollY`)
	pad.tap(last)
	pad.see(".game-note", "at the lake")
	pad.eval(`history.back()`)
	pad.want("["+listed+", scrollY]", "70,"+place)

	pad.typeIn("A name, or a word from a note", "LAKE")
	pad.tap("Find")
	pad.want(listed, "1")
	pad.tap(last)
	pad.see("h1", "Ann wins with 99")
	pad.eval(`history.back()`)
	pad.want("["+listed+", "+control("A name, or a word from a note")+"?.value]", "1,LAKE")

	pad.tap("Seasons", "17 games")
	pad.want(listed, "17")
	pad.tap("Only games with no date")
	pad.want(listed, "1")

	pad.tap("Leaders")
	pad.see("tr", "Ann\n\t20\t70\t1,")
	pad.tap("Bo")
	pad.see("h2", "Scores in the latest 70 games")
	pad.tap("Archived: not offered for new games", "Players")
	pad.see(".panel", "Archived\nBo")

	pad.tap("Files", "Show more", "Show more")
	pad.want(listed, "62")

	pad.tap("Enter a past game")
	pad.typeIn("Player", "Cy")
	pad.typeIn("Total", "150")
	pad.set("Day, if known", "2206-01-02")
	pad.tap("Save the game")
	pad.see("dialog", "Jan 2, 2206 is still to come")
	pad.tap("Close")
	pad.set("Day, if known", "2026-01-02")
	pad.tap("Save the game")
	pad.see("h1", "Cy scored 150")
}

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
	pad.visit("files", "Import and export")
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

	pad.visit("files", "Import and export")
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
	pad := r.phone(r.key("owner", ""), "404", "422")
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
	pad.want(`document.querySelector(".game .card")`, "null") // it has only totals
	pad.eval(`history.back()`)
	pad.want("["+listed+", scrollY]", "70,"+place)

	pad.typeIn("Name, word or date", "LAKE")
	pad.tap("Find")
	pad.want(listed, "1")
	pad.tap(last)
	pad.see("h1", "Ann wins with 99")
	pad.eval(`history.back()`)
	pad.want("["+listed+", "+control("Name, word or date")+"?.value]", "1,LAKE")

	for _, date := range []string{"2016-03-02", "3/2/16", "2.3.2016", "2 March 2016"} {
		pad.typeIn("Name, word or date", date)
		pad.tap("Find")
		pad.want(`[...document.querySelectorAll("main h2, .results")].map((e) => e.textContent)`,
			"March 2016,Bo 200Ann 177")
	}

	r.Start(`{"players":["Ann","Bo"],"played_on":"2017-03-01"}`) // which no figure counts
	pad.tap("Leaders", "Seasons")
	pad.see(".champion", "Champion\nAnn")
	pad.tap("17 games")
	pad.want(listed, "17")
	pad.tap("filter", "Only games with no date")
	pad.want(listed, "1")

	pad.tap("Leaders")
	pad.see(".standings li", "2\nAnn\n70 games")
	pad.see(".standings li", "20 wins\n29%")
	pad.eval(`document.querySelector(".standings a").click()`)
	pad.see("h2", "Form, over 70 games")
	pad.want(`document.querySelector("main").innerText.includes("Bonus rate")`, "false")
	pad.set("Pick a game", "1")
	pad.see(".picked-game", "200 points · Mar 1, 2015")
	pad.tap("Archived: not offered for new games", "Players")
	pad.see(".panel", "Archived\nBo")

	pad.tap("Games", "Import and export", "Show more", "Show more")
	pad.want(listed, "62")

	pad.tap("Games", "Enter a past game")
	pad.typeIn("Player", "Cy")
	pad.typeIn("Total", "9999")
	pad.tap("Save the game")
	pad.see(".refused", "Cy: A total in Yahtzee is 0 to 1575")
	pad.tap("Enter each box")
	pad.typeIn("Ones", "7")
	pad.see(".refused", "No dice give 7 in Ones.")
	pad.typeIn("Ones", "3")
	pad.typeIn("Yahtzee", "50")
	pad.see(".running", "53")
	pad.tap("Records", "Games", "Enter a past game", "Enter each box")
	pad.want(control("Total")+".value", "53")
	pad.typeIn("Total", "150")
	pad.set("Day, if known", "2206-01-02")
	pad.tap("Save the game")
	pad.see("dialog", "Jan 2, 2206 is still to come")
	pad.tap("Close")
	pad.set("Day, if known", "2026-01-02")
	pad.tap("Save the game")
	pad.see("h1", "Cy scored 150")
	pad.visit("past", "")
	pad.want(control("Player")+".value", "")
}

func TestATournamentHasItsOwnStandingsAndAResultCanBeShared(t *testing.T) {
	r := newRoom(t)
	r.Post("imports", "Date,Ann,Bo,Cy\n2021-05-14,40,30,\n2021-05-15,45,35,50\n2021-05-16,50,40,").Want(200)
	r.Post("past-games", `{"rules":"yatzy","players":[{"player":"Di","total":200}]}`).Want(201)
	pad := r.phone(r.key("owner", ""))
	pad.tap("Ann", "Bo")
	pad.typeIn("Tournament or tag", "Easter cup")
	pad.tap("Start game")
	pad.waitUntil(`location.hash.includes("g_")`)
	game := r.Table(r.Get("games?tag=easter+cup").Text("items.0.id"))
	game.Finish("12346")
	pad.see(".highlights", "Ann sets a new record: 62. It was 50.")
	pad.see(".highlights", "Bo wins for the first time.")
	television := r.phone(r.key("watch", game.ID))
	television.visit("tv/"+game.ID, "")
	television.see(".tv .highlights", "Ann sets a new record")
	const colours = `[...document.querySelectorAll(%q)].map((e) => getComputedStyle(e).getPropertyValue("--colour"))`
	inTheGame := pad.eval(fmt.Sprintf(colours, ".ranks .dot"))

	pad.tap("Share", "Copy as text")
	pad.see("dialog", "Copied.")
	pad.want(`document.querySelector(".shared").alt.split("\n").slice(3, 5)`, "1. Ann: 62,1. Bo: 62")
	pad.want(`document.querySelector(".shared").naturalWidth`, "1080")
	pad.dismiss()

	pad.visit("tags", "")
	pad.tap("Easter cup")
	pad.want(`[...document.querySelectorAll(".standings .place, .standings strong")].map((e) => e.innerText)`,
		"1,Ann,1,Bo")
	pad.want(fmt.Sprintf(colours, ".standings li"), inTheGame)
	pad.tap("filter", "Show all again", "with Cy")
	pad.see(".standings li", "1\nCy\n1 game")
	pad.tap("Records")
	pad.see(".record", "Highest total\n50")

	pad.visit("player/Di", "Di")
	pad.want(control("Delete this player"), "undefined") // she has a game of Yatzy
	pad.typeIn("Name", "cy")
	pad.tap("Rename")
	pad.see("dialog", "There is a Cy already.")
	pad.tap("Merge them")
	pad.see("h1", "Cy")
}

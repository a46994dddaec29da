package sheet

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"dicepad/api/internal/formats/grid"
	"dicepad/scoring/problem"
)

// warningsOf writes a file's warnings, one to a line.
func warningsOf(data string, options Options) string {
	file, _ := read(data, options)
	var lines []string
	for _, w := range file.Warnings.Warnings() {
		lines = append(lines, fmt.Sprintf("row %d %s: %s", w.Row, w.Column, w.Message.String()))
	}
	return strings.Join(lines, "\n")
}

// wantUnderstood compares the games exactly. Each warning must be there, in order, and no other.
func wantUnderstood(t *testing.T, name, data string, options Options, games string, warnings ...string) {
	t.Helper()
	if got := summary(data, options); got != games {
		t.Errorf("%s: got\n%s\nwant\n%s", name, got, games)
	}
	got := warningsOf(data, options)
	lines := strings.FieldsFunc(got, func(r rune) bool { return r == '\n' })
	for i := range max(len(lines), len(warnings)) {
		if len(lines) != len(warnings) || !strings.Contains(lines[i], warnings[i]) {
			t.Errorf("%s: got the warnings\n%s\nwant %q", name, got, warnings)
			return
		}
	}
}

const (
	oneGame  = "2021-05-14 Mia 206, Noé 263"
	twoGames = oneGame + "\n2021-06-04 Mia 250, Noé 201"
	twoRows  = "Date,Mia,Noé\n2021-05-14,206,263\n2021-06-04,250,201"
	undated  = "Mia 206, Noé 263\nMia 250, Noé 201"
)

func TestWhatAColumnHoldsCountsForMoreThanItsHeader(t *testing.T) {
	for _, name := range []string{
		"Jo Best", "Bo Low", "Won", "May", "Chance", "Max", "Ave", "Day", "Cameron", "Castle", "Al Winner", "Top", "Na",
	} {
		named := strings.NewReplacer("Noé", name).Replace
		wantUnderstood(t, name, named(twoRows), Options{}, named(twoGames))
		wantUnderstood(t, name+" in a row", named("Player,Total\nMia,206\nNoé,263\nMia,250\nNoé,201"), Options{},
			named(undated))
	}
	for header, cells := range map[string][2]int{
		"Best": {263, 250}, "Low": {206, 201}, "Total": {469, 451}, "Wins": {3, 4}, "Year": {2021, 2021},
		"Duration": {180, 200}, "High score": {263, 250}, "Mia YTD": {206, 456},
	} {
		data := fmt.Sprintf("Date,Mia,Noé,%s\n2021-05-14,206,263,%d\n2021-06-04,250,201,%d",
			header, cells[0], cells[1])
		wantUnderstood(t, header, data, Options{}, twoGames, fmt.Sprintf("%q was not used", header))
	}
}

func TestNothingIsDroppedWithoutAWord(t *testing.T) {
	for name, c := range map[string][]string{
		"Max won": {
			"Winner,Max,Mia\nMia,100,206\nMia,120,200\nMax,120,100",
			"Max 100, Mia 206\nMax 120, Mia 200\nMax 120, Mia 100",
			`"Winner" was not used`,
		},
		"a sum that adds up": {twoRows + "\nSumma,456,464\nMax,250,263", twoGames},
		"a sum that does not": {
			twoRows + "\nTotal,456,400", twoGames, "row 4 : This row is labelled",
		},
		"an average or a name": {
			"Player,Total\nMia,200\nMia,220\nAve,210", "Mia 200\nMia 220", "row 4 : This row sums the others up",
		},
		"the best of each game": {"Who,Game 1,Game 2\nMia,206,250\nNoé,263,201\nHigh,263,250", undated, "row 4"},
		"a name with no games":  {"Who,Game 1\nMia,206\nNoé,-", "Mia 206", `"Noé" was not used`},
		"Max ties":              {"Player,Total\nMia,200\nNoé,220\nMax,220", "Mia 200, Noé 220, Max 220"},
		"sums under numbers": {"Game,Mia,Noé\n1,206,263\n2,250,201\nSo far,456,464",
			undated, "row 4 : This row sums"},
		"no number": {"Game,Mia,Noé\n1,206,263\n2,250,201\nRecord,3,4",
			undated + "\nMia 3, Noé 4", "no number"},
		"totals in another order": {
			"Winner,Runner up,Losing score,Winning score\nNoé,Mia,206,263\nMia,Noé,250,201",
			"Noé 263, Mia 206\nMia 201, Noé 250", "row 3 Winner: The winner's total",
		},
		"two lists": {"Date,Mia,Noé,Date,Ola\n2021-05-14,206,263,2021-06-04,1", oneGame, `"Date"`, `"Ola"`},
		"a day over two games": {
			",2021-05-14,,2021-06-04\n,Game 1,Game 2,Game 1\nMia,206,190,250\nNoé,263,,201\nWinner,Noé,,Mia",
			threeGames,
			"row 5",
		},
		"days down the side": {
			"Date,Who,Game 1,Game 2\n2021-05-14,Mia,206,190\n,Noé,263,\n2021-06-04,Mia,250\n2021-06-04,Noé,201",
			threeGames,
		},
		"the game's name, loosely": {"Game,Mia,Noé\nYahtzee!,206,263\nyatzee,250,201", undated},
		"each game's sum": {
			"Game,Player,Total\n1,Mia,206\n1,Noé,263\n,Total,469\n2,Mia,250\n2,Noé,201\n,Total,451", undated,
		},
		"marks and words": {
			"Date,Mia,Noé\n2021-05-14,206,263*\n2021-06-04,250,ill",
			oneGame + "\nrow 3 Noé: \"ill\" is not a whole number.",
			`row 2 Noé: "263*" was read as 263`,
		},
		"words among empty rows": {
			"Player,Total\nMia,206\n\nNoé,ill\n\nMia,250", "row 4 Total: \"ill\" is not a whole number.\nMia 250",
		},
		"other games": {
			"Date,Game,Who,Points\n2021-05-14,Yahtzee,Mia,206\n,,Noé,263\n2021-05-14,Ludo,Mia,4\n,,Noé,1\n" +
				"2021-06-04,Rummy,Mia,90", oneGame, "no date", `row 4 Game: The rows of "Ludo"`, `"Rummy"`,
		},
		"a label that is missing": {"Game,Date,Who,Total\n?,2021-05-14,Mia,206\n4,2021-05-14,Noé,263", oneGame},
		"a game's number": {
			"match_key,who,total\n7,Mia,206\n7,Noé,263\n9,Ola,250\n9,Ida,201", "Mia 206, Noé 263\nOla 250, Ida 201",
		},
		"any language": {
			"Dátum,Játékos,Pont\n2021-05-14,Mia,206\n2021-05-14,Noé,263\n2021-06-04,Mia,250\n2021-06-04,Noé,201",
			twoGames,
		},
		"a blank total": {"Who,Total\nMia,\nNoé,263", "Noé 263", "row 2 Who: Mia has no score"},
		"a day to come": {"Date,Mia\n2026-12-26,1\n2062-01-01,2", "2026-12-26 Mia 1\n2062-01-01 Mia 2",
			"row 3 Date: 2062"},
		"a year mistyped": {"Date,Mia\n0202-05-14,200", "0202-05-14 Mia 200"},
		"months": {"Päiväys;Kierros;Mia;Noé\n14. toukokuuta 2021;4;206;263\n4 juin 2021;9;250;201",
			twoGames},
		"a form": {"Timestamp,Mia,Noé\n2021/05/14 11:50:00 PM GMT-7,206,263", oneGame},
		"dashes": {
			"Date;Mia;Noé\n---;---;---\n14.5.2021;206;263", oneGame, "row 2 : The row that begins",
		},
		"a row of margins": {"Who,Game 1,Game 2\nMia,206,250\nNoé,263,201\nMargin,57,49", undated, `"Margin"`},
		"a game that is the mean": {
			"Date,Mia\n2021-05-14,200\n,250\n,225", "2021-05-14 Mia 200\nMia 250\nMia 225", "no date",
		},
		"other names, right below": {"Mia,Noé\n206,263\nOla,Ida\n250,201", "Mia 206, Noé 263\nOla 250, Ida 201"},
		"a title, a footer and a stray cell": {
			"Our nights\nDate,Mia,Noé\n2021-05-14,206,263,,ouch\nKept by Mia", oneGame,
			`row 2 E: The column "E"`,
			`row 1 : The row that begins with "Our nights" was not used. More of this kind: 1. The next are at 4.`,
		},
		"other players further down": {
			"Date,Mia,Noé\n2021-05-14,206,263\nDate,Ola,Mia\n2021-06-04,1,2", oneGame + "\n2021-06-04 Ola 1, Mia 2",
		},
		"files that were joined": {"Who,Total\nMia,206\nWho,Total\nNoé,263", "Mia 206, Noé 263"},
		"thousands": {
			"Rules;Mia;Noé;Ola;Ida\nTriple Yahtzee;1.410;2,000;1 390;1'205", "Mia 1410, Noé 2000, Ola 1390, Ida 1205",
		},
		"winner and loser": {
			"Date,Winner,Loser,Winning score,Losing score\n2021-05-14,Noé,Mia,263,206", "2021-05-14 Noé 263, Mia 206",
		},
		"seats": {
			"Player 1,Score 1,Player 2,Score 2,Player 3,Score 3\nMia,206,Noé,263,,\nMia,250,Noé,201,Ola,", undated,
			"Ola has no score",
		},
		"pairs in any language": {
			"Győztes,Pont,Vesztes,Pont\nNoé,263,Mia,206\nMia,250,Noé,201", "Noé 263, Mia 206\nMia 250, Noé 201",
		},
		"a column for each day": {",14.5.2021,4.6.2021\nMia,206,250\nNoé,263,201\nTotal,469,451", twoGames},
		"a column for each game": {
			"Name,Game 1,Game 2,Total\nMia,206,250,456\nNoé,263,201,464", undated, `"Total" was not used`,
		},
		"days as numbers": {"Player,44330,44351\nMia,206,250\nNoé,263,201", twoGames},
		"a formula that failed": {
			"Game,Who,Total\n#REF!,Mia,206", "row 2 Game: This formula has failed, or has no stored result. " +
				"Open the workbook, mend it and save it again.",
		},
		"numbered columns": {"Player,1,2\nMia,206,250\nNoé,263,201", undated},
		"no header": {
			"2021-05-14,206,263", "invalid_import: The row of names is missing. " +
				"Add a row above this one that says whose scores, or what, each column holds.",
		},
	} {
		wantUnderstood(t, name, c[0], Options{}, c[1], c[2:]...)
	}
}

func overrides(texts ...string) (options Options) {
	for _, text := range texts {
		options.Columns = append(options.Columns, must(ParseOverride(text)))
	}
	return options
}

func TestWhatIsGuessedIsShownAndCanBeOverridden(t *testing.T) {
	const ids = "table,points,memberRef,chair\nx1,206,31,1\nx1,263,8,2\ny2,250,31,2"
	if got := summary(strings.ReplaceAll(ids, "31", "13"), Options{}); !strings.Contains(got, "scores but no names") {
		t.Errorf("got %q", got)
	}
	wantUnderstood(t, "ids", ids, overrides("c:player", "A:game", "D:ignored"), "31 206, 8 263\n31 250")
	wantUnderstood(t, "no player", "Mia,Pot,Average\n206,300,263", overrides("B:ignored", "C:scores"),
		"Mia 206, Average 263")
	wantUnderstood(t, "a box", strings.Replace(boxHeader, "Chance", "Rest", 1)+"\nMia,"+points,
		overrides("N:box:chance"), "Mia 253")

	var got []string
	const german = "No,Datum,Spieler,Einser,Zweier,Bonus,Endsumme,Ort,Notes\n1,,Mia,,,,200,,"
	for _, c := range must(read(german, Options{})).Columns {
		got = append(got, c.Letter+":"+c.Role)
	}
	const want = "A:ignored B:date C:player D:box:ones E:box:twos F:bonus G:total H:ignored I:note"
	if strings.Join(got, " ") != want {
		t.Errorf("got %v", got)
	}

	for _, text := range []string{"C", "3:date", "C:pints", "C:box:", "ZZZZ:date"} {
		if _, err := ParseOverride(text); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
	for _, options := range []Options{overrides("F:date"), overrides("Old!A:date"), overrides("A:date", "a:game")} {
		_, err := read(perGame, options)
		if refusal, ok := errors.AsType[*problem.Error](err); !ok || !strings.Contains(refusal.Error(), "column") {
			t.Errorf("%v: got %v", options.Columns, err)
		}
	}
}

func TestAGuessedEncodingIsReported(t *testing.T) {
	data := must(charmap.Windows1250.NewEncoder().String("Łucja;Ola\n206;263"))
	wantUnderstood(t, "guessed", data, Options{}, "£ucja 206, Ola 263", `read as "£ucja"`)
	wantUnderstood(t, "named", data, Options{Encoding: must(grid.ParseEncoding("cp1250"))}, "Łucja 206, Ola 263")

	unmarked := must(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(perGame))
	if got := summary(unmarked, Options{}); !strings.Contains(got, "encoding=utf-16") {
		t.Errorf("UTF-16 with no mark got %q", got)
	}
	wantUnderstood(t, "UTF-16", unmarked, Options{Encoding: must(grid.ParseEncoding("utf-16be"))}, threeGames)
}

// paper writes a card: each label, with the same points in each column.
func paper(header, labels, points string, columns int) string {
	for i, label := range strings.Split(labels, ",") {
		header += "\n" + label + strings.Repeat(","+strings.Split(points, ",")[i], columns)
	}
	return header + "\n"
}

func TestPaperCards(t *testing.T) {
	labels := strings.TrimPrefix(boxHeader, "Player,") + ",Total"
	card := func(header string, columns int) string { return paper(header, labels, points+",253", columns) }
	beside := func(left, right string) string {
		lines := strings.Split(strings.TrimSpace(left), "\n")
		for i, line := range strings.Split(strings.TrimSpace(right), "\n") {
			lines[i] += ",," + line
		}
		return strings.Join(lines, "\n")
	}
	const may, june = "2021-05-14 Mia 253, Noé 253", "2021-06-04 Mia 253, Noé 253"
	first, second := card("14.5.2021,Mia,Noé", 2), card("4.6.2021,Mia,Noé", 2)
	for name, data := range map[string]string{
		"under each other": first + "\n" + second,
		"side by side":     beside(first, second),
		"under titles": "Game night 14 May 2021\n" + card("Box,Mia,Noé", 2) +
			"Date:,2021-06-04\n" + card("Box,Mia,Noé", 2),
		"one header":    card(",Mia,Noé\n2021-05-14", 2) + card("2021-06-04", 2),
		"shared labels": ",2021-05-14,,2021-06-04\n" + card(",Mia,Noé,Mia,Noé", 4),
		"one each":      "Name: Mia\n" + card(",2021-05-14,2021-06-04", 2) + card("Noé,2021-05-14,2021-06-04", 2),
	} {
		wantUnderstood(t, name, data, Options{}, may+"\n"+june)
	}
	wantUnderstood(t, "one day for all cards", "2021-05-14\n"+card("Mia,Game 1", 1)+card("Noé,Game 1", 1),
		Options{}, may)
	printed := strings.NewReplacer(
		"SmStraight", "Sm. Straight Sequence of 4", "Yahtzee", "YAHTZEE 5 of a kind",
		"Total,253", "YAHTZEE BONUS,X\n,100\nGRAND TOTAL,353",
	)
	wantUnderstood(t, "the printed card", printed.Replace(card(",Mia", 1)), Options{}, "Mia 353")
	halves := strings.Replace(first, "3ofKind", "Lower section,Mia,Noé\n3ofKind", 1)
	wantUnderstood(t, "the names again over the lower half", halves, Options{}, may)
	mirrored := regexp.MustCompile(`(?m)^(.+?),(.+)$`).ReplaceAllString(first, "$2,$1")
	wantUnderstood(t, "from right to left", mirrored, Options{}, may)
	wantUnderstood(t, "numbered games", "Player,Mia\n"+card(",Game 1,Game 2", 2), Options{}, "Mia 253\nMia 253")
	wantUnderstood(t, "a line that is no box", first+"Penalty,5,\nWinner,Mia", Options{},
		`row 16 14.5.2021: "Penalty" is not a box, a bonus or a total.`, "row 17")
}

func TestACardWithNoPointOnItWasNotPlayed(t *testing.T) {
	labels := strings.TrimPrefix(boxHeader, "Player,")
	zeros := regexp.MustCompile(`(?m)\d$`).ReplaceAllString(paper(",Mia,Noé", labels, points, 1), "$0,0")
	wantUnderstood(t, "a card", zeros, Options{}, "Mia 253", "Noé has no score")
	blank := paper(",Mia,Noé", labels, "0"+strings.Repeat(",0", 12), 2)
	wantUnderstood(t, "a blank card", zeros+blank, Options{}, "Mia 253", "More of this kind: 2.")
	wantUnderstood(t, "a total", "Mia,Noé\n206,0", Options{}, "Mia 206", "Noé has no score")
	wantUnderstood(t, "an export", "game_id,player,total\ng_aaaaaaaaaaaa,Noé,0", Options{}, "Noé 0")
}

// These are the fingerprints under which release 2 stored the same files.
func TestAGameThatIsNowReadBetterKeepsItsFingerprint(t *testing.T) {
	labels := strings.TrimPrefix(boxHeader, "Player,")
	for data, want := range map[string]string{
		"Mia,Noé\n206,0":                  "c5b3e72bd4652c93baecb94ce2f0660d-1",
		"Yatzy at ours\nMia,Noé\n206,263": "9d1f1c6e6b69043fb4ac236688db609f-1",
		regexp.MustCompile(`(?m)\d$`).
			ReplaceAllString(paper(",Mia,Noé", labels, points, 1), "$0,0"): "0b74848befc18dc23e9dbc9cfdf11df6-1",
	} {
		if got := gamesIn(must(read(data, Options{})))[0].Fingerprints; !slices.Contains(got, want) {
			t.Errorf("%q: got %v, want %s among them", data, got, want)
		}
	}
}

func TestOnlyAWholeDateGivesADay(t *testing.T) {
	labels := strings.TrimPrefix(boxHeader, "Player,")
	for title, want := range map[string]string{
		"Lake 14 05 2021 (2)": "2021-05-14", "Lake 14 05 2021 3": "2021-05-14", "Box(14/05/2021-4)": "2021-05-14",
		"Game 2 May 14 2021": "2021-05-14", "Night 14.5.21": "2021-05-14", "2021-05-14_2": "2021-05-14",
		"44330": "2021-05-14", "May21(10)": "", "May 2021 3": "", "Lake May21-10": "", "Game 1 2 21": "",
		"2019-2021": "",
	} {
		got := summary(paper(title+",Mia", labels, points, 1), Options{})
		if got != strings.TrimSpace(want+" Mia 253") {
			t.Errorf("%q: got %s, want the day %q", title, got, want)
		}
	}
	wantUnderstood(t, "in a row", "Date,Mia,Noé\n2021-05-14 (2),206,263", Options{}, oneGame)
}

func TestCellsThatOnlyLookLikeSomethingElse(t *testing.T) {
	wantUnderstood(t, "ditto marks", "Date\tMia\tNotes\n2021-05-14\t206\t\"\n2021-06-04\t250\t\"\n", Options{},
		"2021-05-14 Mia 206\n2021-06-04 Mia 250", "notes")
	wantUnderstood(t, "lists of dice", "Who,Score,First,Last\nMia,206,\"1, 2, 3, 4\",\"6, 2, 3, 4\"", Options{},
		"Mia 206", `"First"`, `"Last"`)
	for _, missing := range []string{"#N/A", "#NV", "#SAKNAS!", "#PUUTTUU!"} {
		wantUnderstood(t, missing, twoRows+"\n2021-06-05,200,"+missing, Options{}, twoGames+"\n2021-06-05 Mia 200")
	}
	if got := summary(twoRows+"\n2021-06-05,200,#VÄRDEFEL!", Options{}); !strings.Contains(got, "formula has failed") {
		t.Errorf("a failed formula got %s", got)
	}
}

func TestTheHeadersThatThePadShowsAreUnderstood(t *testing.T) {
	roles := map[string]role{
		"column.date": dateRole, "column.game": gameRole, "column.game_name": gameNameRole, "column.note": noteRole,
		"column.rules": rulesRole, "column.total": totalRole, "column.bonus": upperBonusRole, "form.name": playerRole,
		"column.yahtzee_bonus": yahtzeeBonusRole, "column.subtotal": subtotalRole, "card.upper_sum": subtotalRole,
		"figure.player": playerRole, "figure.box": boxNameRole, "figure.points": pointsRole,
	}
	for _, language := range []string{"en", "de", "sv"} {
		shown := gjson.ParseBytes(must(os.ReadFile("../../pad/static/js/locales/" + language + ".json"))).Map()
		for id, want := range roles {
			if got := readHeader(shown[id].Str).role; got != want {
				t.Errorf("%q has the role %d, want %d", shown[id].Str, got, want)
			}
		}
		for id, header := range shown {
			if strings.HasPrefix(id, "figure.") && readHeader(header.Str).name != "" {
				t.Errorf("%q is taken for a name", header.Str)
			}
		}
	}
}

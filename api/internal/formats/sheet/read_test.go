package sheet

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func hasFaults(game *domain.Record) bool { return len(game.Faults) > 0 }

func gamesIn(file domain.File) (games []*domain.Record) {
	for game, err := range file.Games {
		games = append(games, must(game, err))
	}
	return games
}

func read(data string, options Options) (domain.File, error) {
	options.Now = time.Date(2026, 12, 25, 12, 0, 0, 0, time.UTC)
	return Read(context.Background(), io.NewSectionReader(strings.NewReader(data), 0, int64(len(data))), options)
}

// summary writes what was read, a game to a line: "2021-05-14 Mia 206, Noé 263", or its faults.
func summary(data string, options Options) string {
	file, err := read(data, options)
	if refusal, ok := errors.AsType[*problem.Error](err); ok {
		return fmt.Sprintf("%s: %s", refusal.Code, refusal.Error())
	}
	var lines []string
	for _, game := range gamesIn(must(file, err)) {
		var parts []string
		for _, seat := range game.Seats {
			parts = append(parts, fmt.Sprint(seat.Name, " ", seat.Total()))
		}
		if len(game.Faults) > 0 {
			game.PlayedOn, parts = "", nil
		}
		for _, fault := range game.Faults {
			parts = append(parts, fmt.Sprintf("row %d %s: %s", fault.Row, fault.Column, fault.Message.String()))
		}
		lines = append(lines, strings.TrimSpace(string(game.PlayedOn)+" "+strings.Join(parts, ", ")))
	}
	return strings.Join(lines, "\n")
}

func wantRead(t *testing.T, name, data, want string) {
	t.Helper()
	if got := summary(data, Options{}); got != want {
		t.Errorf("%s: got\n%s\nwant\n%s", name, got, want)
	}
}

const (
	perGame   = "Date,Mia,Noé\n2021-05-14,206,263\n2021-05-14,190,\n2021-06-04,250,201\n"
	perPlayer = "Date,Player,Total\n" +
		"2021-05-14,Mia,206\n2021-05-14,Noé,263\n" +
		"2021-05-14,Mia,190\n" +
		"2021-06-04,Mia,250\n2021-06-04,Noé,201\n"
	threeGames = "2021-05-14 Mia 206, Noé 263\n2021-05-14 Mia 190\n2021-06-04 Mia 250, Noé 201"

	boxHeader = "Player,Aces,Twos,Threes,Fours,Fives,Sixes," +
		"3ofKind,4 of a kind,FULL HOUSE,SmStraight,lg_straight,Yahtzee,Chance"
	// points add up to 63 + 35 + 155.
	points = "3,6,9,12,15,18,20,0,25,30,0,50,30"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	swap := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	before := func(text string) func(string) string { return func(file string) string { return text + file } }
	after := func(text string) func(string) string { return func(file string) string { return file + text } }
	for name, save := range map[string]func(string) string{
		"clean":          swap(),
		"semicolons":     swap(",", ";"),
		"tabs":           swap(",", "\t"),
		"sep line":       func(file string) string { return "sep=;\r\n" + swap(",", ";")(file) },
		"decimal commas": swap(",206", ";206,0", ",", ";"),
		"decimal points": swap("206", "206.0", "263", "263.000"),
		"spaces":         swap(",", " , "),
		"quotes":         swap("Mia", `"Mia"`, "206", `"206"`),
		"CRLF":           swap("\n", "\r\n"),
		"CR":             swap("\n", "\r"),
		"empty rows":     swap("\n", "\n\n,,\n"),
		"empty columns":  func(file string) string { return "," + swap("\n", ",\n,")(file) },
		"letter case":    swap("Date", "DATE", "Player", "player_name", "Total", "FINALSCORE"),
		"BOM":            before(byteOrderMark),
		"title":          before("Yahtzee, the early years\nSeason,2021\n\n"),
		"closing sums":   after("Total,646,464\nAverage,215.33,232\n"),
		"Windows-1252":   func(file string) string { return must(charmap.Windows1252.NewEncoder().String(file)) },
		"UTF-16": func(file string) string {
			return must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(file))
		},
		"day first":      swap("2021-05-14", "14.5.21", "2021-06-04", "4.6.21"),
		"month first":    swap("2021-05-14", "5/14/2021 7:30 PM", "2021-06-04", "6/4/2021"),
		"month names":    swap("2021-05-14", `"Friday, May 14th, 2021"`, "2021-06-04", "04-Jun-21"),
		"times of day":   swap("2021-05-14", "2021-05-14T23:10:00+02:00", "2021-06-04", "20210604"),
		"no date header": swap("Date", "Quand"),
	} {
		wantRead(t, name+", a row for each game", save(perGame), threeGames)
		wantRead(t, name+", a row for each player", save(perPlayer), threeGames)
	}
}

func TestHowRowsBecomeGames(t *testing.T) {
	for name, c := range map[string][2]string{
		"sorted by player": {
			"Total,Name,Game #\n206,Mia,1\n190,Mia,2\n263,Noé,1.0",
			"Mia 206, Noé 263\nMia 190",
		},
		"numbers restart daily": {
			"Date,Game,Player,Score\n2021-05-14,1,Mia,206\n2021-06-04,1,Noé,201",
			"2021-05-14 Mia 206\n2021-06-04 Noé 201",
		},
		"merged cells": {
			"Game,Date,Player,Score\n1,2021-05-14,Mia,206\n,,Noé,263\n2,2021-06-04,Mia,1",
			"2021-05-14 Mia 206, Noé 263\n2021-06-04 Mia 1",
		},
		"did not play": {
			"Player,Total\nMia,206\nNoé,\nNoé,201\nMia,190",
			"Mia 206\nNoé 201, Mia 190",
		},
		"the game's own name": {
			"Game,Player,Total\nYahtzee,Mia,206\nYahtzee,Mia,190",
			"Mia 206\nMia 190",
		},
		"sum beside total": {
			"Player,Grand total,Sum\nMia,206,61",
			"Mia 206",
		},
		"unlabelled sums": {
			"Mia,Noé\n200,100\n101,300\n301,400\n150.5,200",
			"Mia 200, Noé 100\nMia 101, Noé 300",
		},
		"equal games": {
			"Mia,Noé\n200,100\n200,100\n200,100",
			"Mia 200, Noé 100\nMia 200, Noé 100\nMia 200, Noé 100",
		},
		"names like headers": {
			"Year,No,Chance,Max,Ann's score,Winner\n2021,1,200,100,-,Chance\n2021,2,101,102,103,Ann",
			"Chance 200, Max 100\nChance 101, Max 102, Ann 103",
		},
		"a quote in a note": {
			"Mia,Notes\n200,5\" dice\n100,",
			"Mia 200\nMia 100",
		},
		"thousands": {
			"Mia;Noé\n1.005;1,575",
			"Mia 1005, Noé 1575",
		},
		"last century": {
			"Date,Mia\n24.12.98,200",
			"1998-12-24 Mia 200",
		},
		"a table below": {
			"Date,Mia\n2021-05-14,200\n\nPlayer,Total\nMia,200",
			"2021-05-14 Mia 200",
		},
		"sums above": {
			"Date,Mia,Noé\n,420,0\n2021-05-14,200,\n2021-05-14,220,",
			"2021-05-14 Mia 200\n2021-05-14 Mia 220",
		},
		"each player's sum": {
			"Date,Player,Total\n2021-05-14,Mia,200\nTotal,Mia,200\n,Noé,0",
			"2021-05-14 Mia 200",
		},
		"rules change": {
			"Rules,Player,Total\nyahtzee,Mia,200\nyatzy,Noé,100",
			"Mia 200\nNoé 100",
		},
		"a bare id": {
			"#,First name,Yahtzee score\n1,Mia,200\n1,Noé,100\n2,Ola,150",
			"Mia 200, Noé 100\nOla 150",
		},
		"row numbers": {
			"#,Players,Name,Result,Score\n1,2,Mia,won,200\n2,2,Noé,lost,100",
			"Mia 200, Noé 100",
		},
		"rival dates": {
			"Timestamp,Day,Played,Mia,Total to date\n2021-06-04 9:00,Friday,2021-05-14,200,200",
			"2021-05-14 Mia 200",
		},
		"more dates": {
			"Date,Mia\n14.5.21 19.30,200\nFri May 14 19:30:00 2021,100",
			"2021-05-14 Mia 200\n2021-05-14 Mia 100",
		},
		"a long title": {
			"Family,Champs\nSeason,2019\nMia,Noé\n200,100",
			"Mia 200, Noé 100",
		},
		"a row of dashes": {
			boxHeader + "\nMia," + points + "\nNoé" + strings.Repeat(",-", 13),
			"Mia 253",
		},
		"shorthand": {
			"Who,One,upper_twos,3s,4s,5s,6s,Sum,Bonus,3K,4K,House full,SS,LS,Yahtzee,Chance,Bonus\n" +
				"Mia,3,6,9,12,15,18,63,35,20,0,25,30,0,50,30,100",
			"Mia 353",
		},
		"scratches": {
			boxHeader + "\nMia,3,6,9,12,15,18,x,-,/,–,X,50,30",
			"Mia 178",
		},
		"a bonus": {
			boxHeader + ",Bonus Yahtzees\nMia," + points + ",200",
			"Mia 453",
		},
		"blanks that add up": {
			boxHeader + ",Total\nMia," + strings.Replace(points, ",0,", ",,", 2) + ",253",
			"Mia 253",
		},
		"yatzy by its boxes": {
			strings.Replace(boxHeader, "Chance", "Chance,Pair,2 pairs", 1) +
				"\nMia,3,6,9,12,15,18,18,0,28,15,20,50,30,12,22",
			"Mia 308",
		},
	} {
		wantRead(t, name, c[0], c[1])
	}
}

func TestARowForEachBox(t *testing.T) {
	rows := []string{"Who,Round,Hand,Points"}
	for range 2 {
		for i, box := range strings.Split(boxHeader, ",")[1:] {
			rows = append(rows, fmt.Sprintf("Mia,%d,%s,%s", i+1, box, strings.Split(points, ",")[i]))
		}
		rows = append(rows, ",,Upper bonus,35", "Mia,,Total,253")
	}
	wantRead(t, "two games", strings.Join(rows, "\n"), "Mia 253\nMia 253")
	wantRead(t, "a stray row", "Player,Box,Score,Total\nMia,ones,3,253",
		"row 2 Score: Mia has only a few boxes in this game. Is the name or the game mistyped?")
}

func TestNothingIsGuessed(t *testing.T) {
	for _, c := range []struct{ data, want string }{
		{
			"Date,Mia\n02/03/2019,200\n03/03/2019,200",
			"could be 2019-03-02 or 2019-02-03, and nothing in the file settles it. Set date_order",
		},
		{"Date,Mia\n13/03/2019,200\n03/13/2019,200", "has its day first. Set date_order"},
		{"Date,Mia\n31/02/2019,200", `row 2 Date: "31/02/2019" is not a date`},
		{
			"Title\n\nMia,Notes\n200,\"two\nlines\"\n\n1576,",
			"row 6 Mia: A total in Yahtzee is 0 to 1575, not 1576.",
		},
		{"sep=;\nMia;Noé\n200;120.5\n-1;100", "row 2 Noé: \"120.5\" is not a whole number.\nrow 3 Mia:"},
		{"Game,Player,Total\n1,Mia,200\n1,MIA,100", "row 3 Player: Mia is in this game twice."},
		{
			boxHeader + "\nMia,3,6,9,12,18,18,20,0,25,30,0,20,30",
			"row 2 Fives: No dice give 18 in Fives., row 2 Yahtzee: No dice give 20",
		},
		{boxHeader + "\nMia,3,6,9,12,15,,20,0,25,30,0,50,30", "nothing in Sixes, and no total"},
		{boxHeader + ",Extra Yahtzee\nMia," + points + ",50", "steps of 100"},
		{"Mia,Notes\n200,\"unclosed\n100,", "quotation mark in row 2"},
		{"Box,Mia\nOnes,3\nTwos,6\nThrees,9\nFours,12\nFives,15\nSixes,18", "nothing in Three of a kind, and no total"},
		{"Who,Aces,Twos,Threes,Fours,Fives,Sixes,Subtotal,Chance\nMia,3,6,9,12,15,18,63,20", "and no total"},
		{"", "empty"},
		{"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old .xls"},
		{zipOf("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), "OpenDocument"},
		{"PK\x03\x04", "not an .xlsx"},
		{"\x89PNG\r\n\x00\x00\x00\x00", "not a CSV"},
		{strings.Repeat(",", 1<<20), "longer than 256 KiB"},
		{"Mia\n" + strings.Repeat("100\n", maxGames+1), "too_large"},
	} {
		if got := summary(c.data, Options{}); !strings.Contains(got, c.want) {
			t.Errorf("%.80q: got %.300q, want %q", c.data, got, c.want)
		}
	}
	if got := summary("Date,Mia\n02/03/2019,200\n13/03/2019,1", Options{DateOrder: monthFirst}); got !=
		"2019-02-03 Mia 200\nrow 3 Date: \"13/03/2019\" is not a date when date_order is mdy." {
		t.Errorf("with date_order: got %q", got)
	}
}

// Stored fingerprints must match those of every later release.
func TestFingerprintsNeverChange(t *testing.T) {
	var got []string
	for _, data := range []string{
		"Date,Mia,Noé\n2021-05-14,206,263\n2021-05-14,206,263",
		"NOÉ;date;mia\n263;14.5.21;206",
		boxHeader + "\nMia," + points,
	} {
		for _, game := range gamesIn(must(read(data, Options{}))) {
			got = append(got, game.Fingerprints...)
		}
	}
	const dated, undated = "6b638107c2974207c773686ee04952ff", "f09485a34e096a83257d08d5da47167a"
	if want := []string{dated + "-1", dated + "-2", dated + "-1", undated + "-1"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		perGame, perPlayer, boxHeader + "\nMia," + points, "sep=;\nWho;Box;Score\nMia;aces;-",
		"\xff\xfeM\x00\n\x001\x00",
	} {
		f.Add([]byte(seed))
	}
	f.Add(workbook(func(*excelize.File) {}))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := read(string(data), Options{})
		if err != nil {
			if problem.CodeOf(err) != problem.InvalidImport && problem.CodeOf(err) != problem.TooLarge {
				t.Fatalf("got %v, want a refusal", err)
			}
			return
		}
		for _, game := range gamesIn(file) {
			for _, seat := range game.Seats {
				_, nameErr := domain.CleanPlayerName(seat.Name)
				if _, totalErr := scoring.TotalSeat(game.Rules, seat.Total()); nameErr != nil || totalErr != nil {
					t.Fatalf("%+v passed as a result", seat)
				}
			}
		}
	})
}

func TestReadingStopsWhenNobodyWaits(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, data := range []string{perGame, string(workbook(func(*excelize.File) {}))} {
		file := io.NewSectionReader(strings.NewReader(data), 0, int64(len(data)))
		if _, err := Read(ctx, file, Options{}); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

func TestALongFileOfManyDifferentTextsIsReadToItsEnd(t *testing.T) {
	var data strings.Builder
	data.WriteString("Game,Mia\n")
	for game := range maxHeadings + 1 {
		fmt.Fprintf(&data, "a%d,200\n", game)
	}
	data.WriteString("Average,200\nGame,Noé\nb1,100")
	if games := gamesIn(must(read(data.String(), Options{}))); len(games) != maxHeadings+2 {
		t.Errorf("got %d games", len(games))
	}
}

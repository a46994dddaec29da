package sheet

import (
	"errors"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"dicepad/scoring/problem"
)

// wantAsked checks that a file gets one question, which offers the answer, and what is read once that is given.
func wantAsked(t *testing.T, name, data, answer, games string) {
	t.Helper()
	file, err := read(data, Options{})
	refusal, ok := errors.AsType[*problem.Error](err)
	if !ok || len(refusal.Faults) != 1 || refusal.Faults[0].Row == 0 ||
		!strings.Contains(err.Error(), "column="+answer) {
		t.Errorf("%s: got %s, want one question with the answer %s", name, summary(data, Options{}), answer)
	}
	if countIf(file.Columns, func(c problem.Column) bool { return c.Question.ID != "" }) == 0 {
		t.Errorf("%s: no column has the question: %v", name, file.Columns)
	}
	if got := summary(data, overrides(answer)); got != games {
		t.Errorf("%s, once answered: got\n%s\nwant\n%s", name, got, games)
	}
}

func TestAColumnInDoubtGetsAQuestion(t *testing.T) {
	with := func(header, first, second string) string {
		return "Date,Mia,Noé," + header + "\n2021-05-14,206,263," + first + "\n2021-06-04,250,201," + second
	}
	for name, c := range map[string][3]string{
		"a unit in brackets": {with("Kitty (cents)", "200", "150"), "D:ignored", twoGames},
		"a player after all": {
			with("Ola (guest)", "200", "150"), "D:scores",
			oneGame + ", Ola (guest) 200\n2021-06-04 Mia 250, Noé 201, Ola (guest) 150",
		},
		"no header":           {with("", "200", "150"), "D:ignored", twoGames},
		"small numbers":       {with("Tisch", "7", "2"), "D:ignored", twoGames},
		"large numbers":       {with("Årstal", "2021", "2021"), "D:ignored", twoGames},
		"the sum":             {with("Us", "469", "451"), "D:ignored", twoGames},
		"Max is the best":     {with("Max", "263", "250"), "D:ignored", twoGames},
		"the best so far":     {with("Best", "263", "263"), "D:ignored", twoGames},
		"another score":       {with("High score", "263", "263"), "D:ignored", twoGames},
		"more about a player": {with("Mia's total", "206", "456"), "D:ignored", twoGames},
		"a part of a total":   {with("Noé lower", "150", "140"), "D:ignored", twoGames},
		"a list beside":       {"Date,Mia,,Player,Total\n2021-05-14,200,,Mia,999", "E:ignored", "2021-05-14 Mia 200"},
		"a running total": {
			"Who,Score,Total\nMia,206,206\nNoé,263,263\nMia,250,456\nNoé,201,464", "B:total", undated,
		},
		"totals with no header": {
			"Game,Who,Left,Right,\n1,Mia,100,106,206\n1,Noé,200,63,263\n2,Mia,50,200,250\n2,Noé,101,100,201", "E:total",
			undated,
		},
		"places or players": {
			"Date,Ort,Mia\n2021-05-14,Hemma,206\n2021-06-04,Stugan,250", "B:ignored",
			"2021-05-14 Mia 206\n2021-06-04 Mia 250",
		},
		"the margin":        {with("Välimatka", "57", "49"), "D:ignored", twoGames},
		"a name, or a word": {with("Åge", "200", "150"), "D:ignored", twoGames},
		"names of games, or other games": {
			"Game name,Mia\nYahtzee,206\nScrabble,300", "A:game", "Mia 206",
		},
		"other games, or labels": {
			"Game,Mia\nBest of three,220\nGames night,200\nTotal 2019,420\nAve:,210", "A:game", "Mia 220\nMia 200",
		},
	} {
		wantAsked(t, name, c[0], c[1], c[2])
	}
	got := summary(paper(",Mia", "a,b,c,d,e,f,g,h,i,j,k,l,m", points, 1), Options{})
	if !strings.Contains(got, "Answer") {
		t.Errorf("a card whose boxes are not understood got %s", got)
	}
	wantUnderstood(t, "plain labels", "Game,Mia,Noé\nFinal,206,263\n2nd rematch,250,201", Options{}, undated)
}

func TestAHeaderIsNoPlayerWhileAnotherColumnHasTheScores(t *testing.T) {
	for header, want := range map[string]string{
		"Length": `no names for the column "Losing score"`, "Kesto": "Answer with",
	} {
		data := "Date," + header + ",Winner,Winning score,Losing score\n" +
			"2021-05-14,45,Mia,263,206\n2021-06-04,35,Noé,250,201"
		file, _ := read(data, Options{})
		if got := summary(data, Options{}); !strings.Contains(got, want) || len(file.Columns) != 5 {
			t.Errorf("%s: got %s, and the columns %v", header, got, file.Columns)
		}
	}
}

func TestWhatLooksLikeASummaryIsNotDroppedUnasked(t *testing.T) {
	const game = "2021-06-04 Mia 250, Noé 201"
	book := string(workbook(func(book *excelize.File) {
		fill(book, "Old", []any{"Mia", "Noé"}, []any{206, 263}, []any{190, 180})
	}))
	wantAsked(t, "a summary", book, "Old!B:ignored", game)
	wantAsked(t, "games", book, "Old!B:scores", "Mia 206, Noé 263\nMia 190, Noé 180\n"+game)

	got := summary(twoRows+"\n\nPlayer,Total\nMia,456\nNoé,464", Options{})
	if !strings.Contains(got, "row 5 Total: Rows 5 to 7 could hold totals") || !strings.Contains(got, twoGames) {
		t.Errorf("on the same sheet: got %s", got)
	}
	got = summary(twoRows+"\n\nPlayer,Total\n456,Mia\n464,Noé", Options{})
	if !strings.Contains(got, "Rows 5 to 7 could hold totals") || !strings.Contains(got, twoGames) {
		t.Errorf("in no layout: got %s", got)
	}
	wantUnderstood(t, "figures", twoRows+"\n\nPlayer,Average,Best\nMia,228,250\nNoé,232,263", Options{}, twoGames,
		"row 5")
}

func TestSheetsWithOneHeaderGetOneQuestion(t *testing.T) {
	book := excelize.NewFile()
	for _, sheet := range []string{"May", "June"} {
		fill(book, sheet, []any{"Game", "Mia", "Kitty (cents)"}, []any{1, 206, 150})
	}
	wantAsked(t, "two sheets", must(book.WriteToBuffer()).String(), "D:ignored", "Mia 206\nMia 206")
}

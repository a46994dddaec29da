package api

import (
	"fmt"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

// bgStats is a file with these plays, which come before the lists that they refer to.
func bgStats(plays ...string) string {
	return `{"plays":[` + strings.Join(plays, ",") + `],"tags":[],
		"players":[{"id":1,"name":"Mia"},{"id":2,"name":"Noé"},{"id":3,"name":"mia"},
			{"id":4,"name":"Guest","isAnonymous":true},{"id":5,"name":"Guest","isAnonymous":true}],
		"games":[{"id":1,"name":"Generala","bggId":2243},{"id":2,"name":"Reise-Kniffel","bggId":2243},
			{"id":3,"name":"Yahtzee Duel","bggId":7},{"id":4,"name":"Yatzy","bggId":0}]}`
}

// bgPlay has further fields, and scores written as `1 "200"`: a player's id, and JSON.
func bgPlay(uuid string, title int, more string, scores ...string) string {
	for i, text := range scores {
		player, score, _ := strings.Cut(text, " ")
		metaData := apitest.Encode(`{"scoreUuid":"s` + player + `"}`)
		scores[i] = fmt.Sprintf(`{"playerRefId":%s,"score":%s,"metaData":%s}`, player, score, metaData)
	}
	return fmt.Sprintf(`{"uuid":%q,"gameRefId":%d,"playDate":"2023-08-05 23:30:00",%s"playerScores":[%s]}`,
		uuid, title, more, strings.Join(scores, ","))
}

// bgScoresheet gives players 1 and 2 the same card, of 63 + 35 + 105 + 100.
func bgScoresheet() string {
	var rows []string
	for row := range strings.FieldsSeq("1=3 2=6 3=9 4=12 5=15 6=18 bonus=35 " +
		"threeofakind= fullhouse=25 yahtzee=50 chance=24+6 yahtzeebonus=100") {
		template, score, _ := strings.Cut(row, "=")
		rows = append(rows, fmt.Sprintf(`{"templateId":%q,"scores":{"s1":%q,"s2":%[2]q}}`, template, score))
	}
	return `"scoresheet":` + apitest.Encode(`{"groups":[{"rows":[`+strings.Join(rows, ",")+`]}]}`) + ","
}

func TestImportingFromBGStats(t *testing.T) {
	scenario(t, func(r *rig) {
		file := bgStats(
			bgPlay("ab-1", 1, bgScoresheet()+`"comments":"On the ferry",`, `1 "303"`, `2 "100+99+"`),
			bgPlay("ab-2", 2, "", `4 "150"`, `4 "160"`, `5 170`),
			bgPlay("ab-3", 4, "", `1 "200"`, `3 "210"`),
			bgPlay("ab-4", 3, "", `1 "12"`),
			bgPlay("ab-5", 1, `"ignored":true,`, `1 "200"`),
			bgPlay("ab-6", 1, `"usesTeams":true,`, `1 "200"`),
			bgPlay("ab-7", 1, "", `1 "200"`, `2 null`),
			bgPlay("ab-8", 1, "", `1 ""`),
		)
		r.Post("imports", file).Has(counts, []int{3, 0, 0}).
			Has("preview.#.rules", []string{"yahtzee", "kniffel", "yatzy"}).
			Has("new_players", []string{"Mia", "Noé", "Guest", "Guest (2)", "Guest (3)", "mia (2)"}).
			Has("warnings.#.detail", []string{
				"Plays left out because they are of other games: 1.",
				"Plays left out because they are marked as ignored: 1.",
				"Plays left out because they have teams: 1.",
				"Plays left out because a score is missing: 2.",
				"Scores imported as a total alone, because their boxes do not give it: 1.",
				"Anonymous players of one name count as one player, and are numbered if they share a play.",
				"Several players are called mia, so one of them is imported as mia (2).",
			})
		r.Get("games?rules=yahtzee").
			Has("items.#.[played_on,note]", raw(`[["2023-08-05","On the ferry"]]`)).
			Has("items.0.players.#.[entry,boxes.chance,totals.total]", raw(`[["boxes",30,303],["total",null,199]]`))

		r.Post("imports", strings.ReplaceAll(file, "ab-", "AB-")).Has(counts, []int{0, 3, 0})
		r.Post("imports", "Date,Mia,Noé\n2023-08-05,303,199").Has(counts, []int{0, 1, 0})
		r.Post("imports?rules=yatzy", bgStats(bgPlay("cd-1", 1, "", `1 "200"`))).Has("preview.0.rules", "yatzy")
	})
}

func TestAFileWithTooManyNewNamesIsRefused(t *testing.T) {
	t.Parallel()
	r := newRig(t, apitest.SQLite(t), Config{})
	var names, seats, games []string
	for i := range 100_000 {
		names = append(names, fmt.Sprint("P", i))
	}
	for i, name := range names[:50_100] {
		seats = append(seats, fmt.Sprintf(`{"name":%q,"entry":"total","total":200}`, name))
		if len(seats) == 100 {
			const game = `{"id":"g%d","rules":"yahtzee","turn_order":"seats","players":[%s]}`
			games, seats = append(games, fmt.Sprintf(game, i, strings.Join(seats, ","))), nil
		}
	}
	for _, field := range []string{
		`"players":[{"name":"Ann","merged_names":` + apitest.Encode(names) + `}]`,
		`"games":[` + strings.Join(games, ",") + `]`,
	} {
		r.Post("imports", `{"format":"dicepad","version":2,`+field+`}`).Refused(422, "invalid_import", "new names")
	}
}

func TestJSONThatIsRefused(t *testing.T) {
	t.Parallel()
	r := newRig(t, apitest.SQLite(t), Config{})
	export := func(field, item string, count int) string {
		list := strings.Repeat(item+",", count-1) + item
		return fmt.Sprintf(`{"format":"dicepad","version":2,%q:[%s]}`, field, list)
	}
	manyNames := `{"name":"Ann","merged_names":[` + strings.Repeat(`"A",`, 150_000) + `"A"]}`
	for _, test := range []struct{ file, cause string }{
		{`{"players":["Mia"],"scores":{"Mia":200}}`, "not a dicepad export, nor one from BG Stats"},
		{`{"format":{"pages":2},"version":"x"}`, "not a dicepad export, nor one from BG Stats"},
		{`[{"player":"Mia"}]`, "not a dicepad export, nor one from BG Stats"},
		{`{"format":"dicepad"}`, "no format version"},
		{`{"plays":[{"uuid"`, "cut short"},
		{bgStats(bgPlay("", 1, "", `1 "200"`)), "uuid"},
		{bgStats(bgPlay("a", 1, "", `9 "200"`)), "no player with the id 9"},
		{bgStats(bgPlay("a", 1, "", `1 "lots"`)), "not a score"},
		{bgStats(bgPlay("a", 1, "", `1 "9999"`)), "9999"},
		{bgStats(bgPlay("a", 1, "", `1 "200"`, `1 "100"`)), "cannot sit twice"},
		{export("players", `{"name":"Ann"}`, 100_001), "more than 100000 players"},
		{export("players", manyNames, 2), "200000 merged and former names"},
		{export("players", `{"name":"Ann","former_names":["a\nb"]}`, 1), "former name"},
		{export("games", `{"turns":[`+strings.Repeat("{},", 300_000)+`{}]}`, 1), "too long"},
		{export("games", `{"rules":"`+strings.Repeat("a", 300_000)+`"}`, 1), "too long"},
		{export("other", "0", 1_000_001), "more than 1000000 entries"},
	} {
		r.Post("imports", test.file).Refused(422, "invalid_import", test.cause)
	}
	r.Get("players").Has("items.#", 0)
}

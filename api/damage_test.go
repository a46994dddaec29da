package api

import (
	"fmt"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
	"dicepad/models"
)

// damages each ruin the second of three finished games. Only SQLite lets text into a column of numbers.
var damages = map[string]string{
	"turns that cannot be read":  "UPDATE games SET turns = 'damaged' WHERE seq = 2",
	"a turn that is not legal":   "UPDATE games SET turns = REPLACE(turns, 'twos', 'ones') WHERE seq = 2",
	"turns that are lost":        "UPDATE games SET turns = '' WHERE seq = 2",
	"no seats":                   "DELETE FROM seats WHERE game_seq = 2",
	"a seat of no known kind":    "UPDATE seats SET entry = 'x' WHERE game_seq = 2",
	"a card that cannot be read": "UPDATE seats SET entry = 'boxes', boxes = '1 x' WHERE game_seq = 2",
	"rules that are not known":   "UPDATE games SET rules = 'poker' WHERE seq = 2",
	"rules that cannot be read": `UPDATE rule_sets SET definition = '{', name = 'Lost';
		UPDATE games SET rules = (SELECT id FROM rule_sets) WHERE seq = 2`,
	"sqlite: text for a version": "UPDATE games SET version = 'x' WHERE seq = 2",
	"sqlite: text for a total":   "UPDATE seats SET total = 'x' WHERE game_seq = 2",
}

func TestADamagedGameIsNamedAndLeftOutAndCanBeDeleted(t *testing.T) {
	t.Parallel()
	for name, damage := range damages {
		t.Run(name, func(t *testing.T) {
			scenario(t, func(r *rig) {
				if strings.HasPrefix(name, "sqlite") && models.IsPostgres(r.location) {
					return
				}
				newRules(r.Client, `{"name":"Ours"}`)
				var games []apitest.Table
				for n := range 3 {
					games = append(games, r.Start(fmt.Sprintf(`{"players":["Ann"],"client_id":"%d"}`, n)))
					games[n].Finish("12346")
				}
				apitest.Exec(r.T, r.location, damage)
				broken, others := games[1], []string{games[2].ID, games[0].ID}

				r.Get("games").Has("items.#.id", others).Has("damaged", []string{broken.ID})
				first := r.Get("games?limit=1").Has("items.0.id", others[0])
				r.Get("games?limit=1&cursor="+first.Text("next_cursor")).
					Has("[items.#.id,damaged,next_cursor]", []any{others[1:], []string{broken.ID}, nil})
				r.Get(broken.Path).Refused(500, "internal", broken.ID+" is damaged")
				for path := range strings.FieldsSeq("leaderboard records nights players/Ann/stats rules?house=true") {
					r.Get(path).Want(200)
				}
				r.Get("manifest").Has("games.#.id", []string{games[0].ID, broken.ID, games[2].ID})
				export := r.Get("export").Has("[games.#,damaged]", []any{2, []string{broken.ID}})
				r.Post("imports", export.Body).Has(counts, []int{0, 2, 0})
				if rows := strings.Count(r.Get("export?format=csv").Want(200).Body, "\n"); rows != 1+2 {
					r.T.Errorf("the CSV has %d rows", rows)
				}

				r.Delete(broken.Path).Want(204)
				r.Get(broken.Path).Want(404)
				r.Get("games").Has("[items.#.id,damaged]", []any{others, []string{}})
				r.Get("games?status=deleted").Has("damaged", []string{})
				r.Get("leaderboard").Has("items.0.games", 2)
				r.Post("games", `{"players":["Ann"],"client_id":"1"}`).Want(201)
			})
		})
	}
}

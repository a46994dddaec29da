package api

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

// notedGame is a past game as the test remembers it. What follows from such games is worked out here the slow way.
type notedGame struct {
	id, day, tag, rules string
	names               []string
	totals              []int
}

func (g notedGame) total(name string) int { return g.totals[slices.Index(g.names, name)] }

func (g notedGame) wonBy(name string) bool {
	return len(g.names) > 1 && g.total(name) == slices.Max(g.totals)
}

func those(games []notedGame, test func(notedGame) bool) []notedGame {
	return slices.DeleteFunc(slices.Clone(games), func(game notedGame) bool { return !test(game) })
}

func gamesOf(games []notedGame, name string) []notedGame {
	return those(games, func(game notedGame) bool { return slices.Contains(game.names, name) })
}

var regulars = []string{"Ann", "Bo", "Cy", "Di"}

// drawHistory enters games in no order, and returns them oldest first. Totals are often equal, and rise over time.
func drawHistory(r *rig, random *rand.Rand, count int) (games []notedGame) {
	for range count {
		day := random.IntN(29)
		game := notedGame{tag: []string{"", "Cup", "CUP", "Lake"}[random.IntN(4)], rules: "yahtzee"}
		if day > 0 {
			game.day = fmt.Sprintf("2024-02-%02d", day)
		}
		if random.IntN(8) == 0 {
			game.rules = "yatzy"
		}
		var seats []string
		for _, i := range random.Perm(len(regulars))[:1+random.IntN(len(regulars))] {
			total := 100 + 10*random.IntN(3+day/2)
			game.names, game.totals = append(game.names, regulars[i]), append(game.totals, total)
			seats = append(seats, fmt.Sprintf(`{"player":%q,"total":%d}`, regulars[i], total))
		}
		game.id = r.Post("past-games", fmt.Sprintf(`{"played_on":%s,"tag":%q,"rules":%q,"players":[%s]}`,
			apitest.Encode(orNull(game.day)), game.tag, game.rules, strings.Join(seats, ","))).Want(201).Text("id")
		games = append(games, game)
	}
	slices.SortStableFunc(games, func(a, b notedGame) int { return cmp.Compare(a.day, b.day) })
	return games
}

func highlightsOf(game notedGame, earlier []notedGame) (found []string) {
	highest := func(games []notedGame, of func(notedGame) int) (most int) {
		for _, other := range games {
			most = max(most, of(other))
		}
		return most
	}
	record := highest(earlier, func(other notedGame) int { return slices.Max(other.totals) })
	for _, name := range game.names {
		note := func(id string, value int, previous any) {
			found = append(found, fmt.Sprint(id, " ", name, " ", value, previous))
		}
		own, total := gamesOf(earlier, name), game.total(name)
		best := highest(own, func(other notedGame) int { return other.total(name) })
		if len(earlier) >= 3 && total > record && total == slices.Max(game.totals) {
			note("record", total, record)
		} else if len(own) >= 3 && total > best {
			note("personal_best", total, best)
		}
		contested := those(own, func(other notedGame) bool { return len(other.names) > 1 })
		won := func(other notedGame) bool { return other.wonBy(name) }
		if won(game) && len(contested) > 0 && !slices.ContainsFunc(contested, won) {
			note("first_win", total, nil)
		}
		run, streak := those(append(contested, game), func(other notedGame) bool { return other.day != "" }), 0
		for streak < len(run) && won(run[len(run)-1-streak]) {
			streak++
		}
		if streak >= 3 && won(game) && game.day != "" {
			note("win_streak", streak, nil)
		}
		if slices.Contains([]int{10, 50, 100, 200}, len(own)+1) {
			note("milestone", len(own)+1, nil)
		}
	}
	return slices.Sorted(slices.Values(found))
}

func TestHighlightsAgreeWithASlowCalculation(t *testing.T) {
	scenario(t, func(r *rig) {
		games, names, kinds := drawHistory(r, rand.New(rand.NewPCG(28, 1)), 200), map[string]string{}, map[string]bool{}
		for _, player := range r.Get("players").At("items").Array() {
			names[player.Get("id").Str] = player.Get("name").Str
		}
		for place, game := range games {
			var got []string
			for _, h := range r.Get("games/" + game.id + "/highlights").Want(200).At("items").Array() {
				id, name := h.Get("id").Str, names[h.Get("player").Str]
				got, kinds[id] = append(got,
					fmt.Sprint(id, " ", name, " ", h.Get("value").Int(), h.Get("previous").Value())), true
			}
			want := highlightsOf(game,
				those(games[:place], func(other notedGame) bool { return other.rules == game.rules }))
			if slices.Sort(got); !slices.Equal(got, want) {
				r.T.Errorf("%+v: got %q, want %q", game, got, want)
			}
		}
		if len(kinds) != 5 {
			r.T.Errorf("only these kinds came up: %v", kinds)
		}
	})
}

func TestFiltersAgreeWithASlowCalculation(t *testing.T) {
	scenario(t, func(r *rig) {
		random := rand.New(rand.NewPCG(28, 2))
		games := drawHistory(r, random, 80)
		for range 30 {
			tag, from := []string{"", "cup", "Lake"}[random.IntN(3)], []string{"", "2024-02-10"}[random.IntN(2)]
			query := url.Values{"rules": {"yahtzee"}, "tag": {tag}, "from": {from}}
			counted := those(games, func(game notedGame) bool {
				return game.rules == "yahtzee" && (tag == "" || strings.EqualFold(tag, game.tag)) && game.day >= from
			})
			for _, i := range random.Perm(len(regulars))[:random.IntN(3)] {
				query.Add("with", regulars[i])
				counted = gamesOf(counted, regulars[i])
			}
			get := func(path string) apitest.Reply { return r.Get(path + query.Encode()).Want(200) }

			ids, days := []string{}, map[string]bool{"": true}
			for _, game := range slices.Backward(counted) {
				ids, days[game.day] = append(ids, game.id), true
			}
			get("games?limit=200&").Has("items.#.id", ids)
			get("nights?").Has("items.#", len(days)-1)
			least := random.IntN(len(counted) + 1)
			leaders := get(fmt.Sprintf("leaderboard?min_games=%d&", least))
			for _, name := range regulars {
				own := gamesOf(counted, name)
				wins := len(those(own, func(game notedGame) bool { return game.wonBy(name) }))
				summary := get("players/"+name+"/stats?").Has("[games,wins,cards]", []int{len(own), wins, 0})
				scores := get("players/"+name+"/scores?limit=200&").Has("items.#", len(own))
				if len(own) > 0 && scores.Text("items.0.rating") != summary.Text("rating") {
					r.T.Errorf("%s's latest rating is not %s", name, summary.Text("rating"))
				}
				if isListed := leaders.At(`items.#(name=="` + name + `")`).
					Exists(); isListed != (len(own) >= max(1, least)) {
					r.T.Errorf("%s has %d games, and min_games=%d lists %s", name, len(own), least, leaders.Body)
				}
			}
		}
		r.Get("leaderboard?with=Nobody").Refused(422, "unknown_player", "Nobody")
		r.Get("leaderboard?min_games=-1").Refused(422, "invalid_request", "min_games")
		r.Get("records?with=Ann"+strings.Repeat("&with=Ann", 100)).Refused(422, "invalid_request", "at most 100")
	})
}

func TestATagGathersGamesPassesToARematchAndIsExported(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		game := r.Start(`{"players":["Ann","Bo","Cy"],"tag":" Easter cup ","played_on":"2026-04-03"}`)
		game.Finish("12346")
		guest := r.As(r.Post("keys", `{"role":"play","follows":true,"game":"`+game.ID+`"}`).Text("key"))
		guest.Post(game.Path+"/rematch", `{"starts":"Di"}`).Refused(422, "unknown_player", "Di").
			Has("errors.0.pointer", "/starts")
		next := guest.Post(game.Path+"/rematch", `{"starts":"bo"}`).Want(201).
			Has("[tag,players.#.name,players.#.colour]", raw(`["Easter cup",["Bo","Cy","Ann"],[1,2,0]]`)).Text("id")
		r.Patch("games/"+next, `{"tag":"EASTER  CUP","played_on":"2026-04-06"}`).Want(200)
		r.Post("past-games", `{"tag":"Attic","players":[{"player":"Ann","total":200}]}`).Want(201)
		r.Patch(game.Path, `{"tag":"a\nb"}`).Refused(422, "invalid_request", "control").Has("errors.0.pointer", "/tag")

		const tags = `[["Easter cup",2,"2026-04-03","2026-04-06"],["Attic",1,null,null]]`
		r.Get("tags").Has("items.#.[tag,games,first_on,last_on]", raw(tags))
		r.Get("tags?cursor="+r.Get("tags?limit=1").Text("next_cursor")).Has("items.#.tag", []string{"Attic"})
		r.Get("games?q=easter").Has("items.#", 2)
		for format, counts := range map[string][]int{"json": {2, 1}, "csv": {1, 1}} {
			other := r.signUp()
			other.Post("imports", r.Get("export?format="+format).Body).Has("warnings", raw(`[]`))
			other.Get("tags").
				Has("items.#.[tag,games]", []any{[]any{"Easter cup", counts[0]}, []any{"Attic", counts[1]}})
		}

		r.Patch("games/"+next, `{"tag":""}`).Has("tag", nil)
		r.Delete(game.Path).Want(204)
		r.Get("tags").Has("items.#.tag", []string{"Attic"})
	})
}

func TestAFiguresDefaultIsYahtzeeOrElseTheMostPlayed(t *testing.T) {
	scenario(t, func(r *rig) {
		for _, step := range [][2]string{{"kniffel", "Ann"}, {"yatzy", ""}, {"yatzy", "Cy"}, {"yahtzee", "Di"}} {
			name := cmp.Or(step[1], "Cy")
			r.Post("past-games", `{"rules":"`+step[0]+`","players":[{"player":"`+name+`","total":200}]}`).Want(201)
			if step[1] != "" {
				r.Get("leaderboard").Has("items.#.name", []string{name})
			}
		}
	})
}

func TestANewPlayerGetsAColourThatNobodyHas(t *testing.T) {
	scenario(t, func(r *rig) {
		for _, name := range []string{"Ann", "Bo"} {
			r.Post("players", `{"name":"`+name+`"}`).Want(201)
		}
		r.Delete("players/Ann").Want(204)
		r.Start(`{"players":["Bo","Cy","Di"]}`).Game().Has("players.#.colour", []int{1, 2, 3})
	})
}

func TestSpellingNeitherHidesAGameNorSplitsAPlayer(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		game := r.Start(`{"players":["D'Arcy  Øst","Zoë"],"name":"Grandpa's “Crème” night"}`)
		for _, words := range []string{"Grandpa’s", "creme", `"CRÈME"`, "zoe", "d’arcy ost"} {
			r.Get("games?q="+url.QueryEscape(words)).Has("items.#.id", []string{game.ID})
		}
		id := game.Game().Text("players.0.id")
		r.Start(`{"players":["d’arcy øst","Zoe"]}`).Game().Has("players.0.id", id).Has("players.1.name", "Zoe")
		r.Post("players", `{"name":"D’Arcy Øst"}`).Refused(409, "name_taken", "D'Arcy")
		r.Post("imports", "Game,Who,Total\n1,D’Arcy Øst,200\n1,O'Neil,100\n2,D'Arcy Øst,210\n2,O’Neil,110").
			Has("new_players", []string{"O'Neil"})

		// An earlier release let two such players in.
		r.Post("players", `{"name":"Twin"}`).Want(201)
		apitest.Exec(r.T, r.location,
			"UPDATE players SET name = 'O’Neil', name_key = 'o’neil', search_key = 'o''neil' WHERE name = 'Twin'")
		r.Start(`{"players":["O’Neil","O'Neil"]}`).Game().Has("players.#.name", []string{"O’Neil", "O'Neil"})
		r.Post("imports?dry_run", r.Get("export").Body).Has(counts, []int{0, 5, 0}).Has("warnings", raw(`[]`))
		r.Post("past-games", `{"players":[{"player":"O’Neil","total":1},{"player":"O'Neil","total":2}]}`).Want(201)
		for _, format := range []string{"json", "csv"} {
			other := r.signUp()
			other.Post("imports", r.Get("export?format="+format).Body).Want(200)
			other.Get("players/O’Neil").Has("name", "O’Neil")
			other.Get("players/O'Neil").Has("name", "O'Neil")
		}
	})
}

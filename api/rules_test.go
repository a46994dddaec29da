package api

import (
	"fmt"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

func newRules(c apitest.Client, body string) (id string) {
	c.T.Helper()
	return c.Post("rules", body).Want(201).Text("id")
}

func startUnder(c apitest.Client, rules string) apitest.Table {
	c.T.Helper()
	return c.Start(fmt.Sprintf(`{"players":["Ann"],"rules":%q}`, rules))
}

const dearerHouse = `{"name":"Ours","lower":[{"id":"full_house","points":30},{"id":"yahtzee"}]}`

func TestTheBuiltInRuleSets(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Get("rules").
			Has("items.#.id", strings.Fields("yahtzee yatzy kniffel triple_yahtzee maxi_yatzy yacht")).
			Has("items.#.advice", []bool{true, true, true, false, false, true}).
			Has("items.#.boxes.#", []int{13, 15, 13, 39, 20, 12})
		r.Get("rules/yahtzee").
			Has("[base,archived,dice,columns,order]", raw(`[null,false,5,[1],"any"]`)).
			Has("boxes.1.[id,column,values]", raw(`["twos",1,[0,2,4,6,8,10]]`)).
			Has("lower.2", raw(`{"id":"full_house","label":"Full house","pays":"fixed","points":25,"joker_points":25,
				"needs":{"groups":[3,2],"same_face":false,"run":null,"run_from":null}}`))
		r.Get("rules/triple_yahtzee").Has("boxes.38.[id,label,column]", raw(`["chance_3","Chance",3]`)).
			Has("lower.#", 7)
		r.Get("rules/farkle").Refused(404, "not_found", "farkle")
		r.Patch("rules/yahtzee", `{"name":"Ours"}`).Refused(409, "conflict", "built in")
		r.Delete("rules/yatzy").Refused(409, "conflict", "built in")
	})
}

func TestWhatARuleSetSaysOfItselfCanBePostedBack(t *testing.T) {
	const definition = "{name,dice,columns,order,upper_threshold,upper_bonus,yahtzee_bonus,jokers,lower}"
	scenario(t, func(r *rig) {
		for _, builtIn := range r.Get("rules").At("items").Array() {
			r.Post("rules", builtIn.Get(definition).Raw).Want(201).
				Has(definition, raw(builtIn.Get(definition).Raw)).
				Has("boxes", raw(builtIn.Get("boxes").Raw))
		}
	})
}

func TestAHouseRuleSetFromStartToEnd(t *testing.T) {
	scenario(t, func(r *rig) {
		made := r.Post("rules", dearerHouse).Want(201).Has("[base,lower.0.joker_points]", raw(`["yahtzee",30]`))
		id := made.Text("id")
		if made.Header.Get("Location") != v1+"/rules/"+id {
			r.T.Errorf("got %v", made.Header)
		}
		r.Get("rules").Has("items.#", 6)
		r.Get("rules?house=true").Has("items.6", raw(made.Body))

		game := startUnder(r.Client, id)
		game.Play("", "22333", "Full House").Has("last_turn.points", 30)
		r.Patch("rules/"+id, `{"name":"Gran's","archived":true}`).Has("[name,archived]", raw(`["Gran's",true]`))
		r.Patch("rules/"+id, `{"upper_bonus":1}`).Refused(422, "invalid_request", "upper_bonus")
		game.Offer("", "22333", "chance").Refused(422, "unknown_box", "Gran's has no box")
		r.restart()
		game = r.Table(game.ID)
		game.Finish("12346").Has("players.0.totals.total", 46)
		r.Get("leaderboard?rules="+id).Has("items.#.best", []int{46})
		r.Get("leaderboard?rules=yahtzee").Has("items.#", 0)
		r.Get("games?rules="+id).Has("items.#.id", []string{game.ID})

		r.Delete(game.Path).Want(204)
		r.Delete("rules/"+id).Refused(409, "conflict", "has games")
	})
}

func TestARuleSetOutlivesItsBase(t *testing.T) {
	scenario(t, func(r *rig) {
		base := newRules(r.Client, `{"name":"Base","base":"yatzy","upper_bonus":75}`)
		derived := newRules(r.Client, fmt.Sprintf(`{"name":"Derived","base":%q}`, base))
		r.Get("rules/"+derived).Has("[base,upper_bonus]", []any{base, 75})
		r.Delete("rules/" + base).Want(204)
		r.restart()
		r.Get("rules/"+derived).Has("[base,upper_bonus]", []any{"yatzy", 75})
		r.Get("rules/"+base).Refused(404, "not_found", base)
		r.Post("games", `{"players":["Ann"],"rules":"`+base+`"}`).Refused(422, "invalid_request", base)
	})
}

func TestABadDefinitionIsRefusedWithItsPointer(t *testing.T) {
	scenario(t, func(r *rig) {
		for body, pointer := range map[string]string{
			`{}`:                          "/name",
			`{"name":"x","base":"none"}`:  "/base",
			`{"name":"x","dice":"five"}`:  "/dice",
			`{"name":"x","columns":[]}`:   "/columns",
			`{"name":"x","lower":[null]}`: "/lower/0/id",
			`{"name":"x","lower":[{"id":"chance","label":"a\nb"}]}`:          "/lower/0/label",
			`{"name":"x","lower":[{"id":"chance","needs":{"groups":[6]}}]}`:  "/lower/0/needs/groups",
			`{"name":"x","lower":[{"id":"chance","needs":{"straight":4}}]}`:  "/lower/0/needs/straight",
			`{"name":"x","jokers":["forced"],"lower":[{"id":"full_house"}]}`: "/jokers",
		} {
			r.Post("rules", body).Refused(422, "invalid_request", "").Has("errors.0.pointer", pointer)
		}
		r.Get("rules?house=true").Has("items.#", 6)
	})
}

func TestAHouseholdHasAtMost100RuleSets(t *testing.T) {
	scenario(t, func(r *rig) {
		statuses := together(110, func(int) int { return r.Post("rules", `{"name":"Ours","lower":[]}`).Status })
		if statuses[201] != 100 || statuses[409] != 10 {
			r.T.Errorf("got %v", statuses)
		}
	})
}

func TestNoGameIsLeftWithoutItsRules(t *testing.T) {
	scenario(t, func(r *rig) {
		for range 20 {
			id := newRules(r.Client, dearerHouse)
			statuses := together(2, func(i int) int {
				if i == 0 {
					return r.Delete("rules/" + id).Status
				}
				return r.Post("games", `{"players":["Ann"],"rules":"`+id+`"}`).Status
			})
			if statuses[204]+statuses[422] != 2 && statuses[201]+statuses[409] != 2 {
				r.T.Errorf("got %v", statuses)
			}
		}
		r.Get("games").Want(200)
	})
}

func TestWhoReachesAHouseRuleSet(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		home, neighbour := r.Client, r.signUp()
		ours, other := newRules(home, dearerHouse), newRules(home, dearerHouse)
		tied := r.As(newKey(home, "watch", startUnder(home, ours).ID).Text("key"))
		options := func(id string) string { return `{"dice":[2,2,3,3,3],"rules":"` + id + `"}` }

		for _, nobody := range []apitest.Client{r.Stranger(), r.As("wrong")} {
			nobody.Get("rules/kniffel").Want(200)
			nobody.Get("rules/"+ours).Refused(401, "unauthorized", "key")
			nobody.Get("rules?house=true").Refused(401, "unauthorized", "key")
			nobody.Post("options", options(ours)).Refused(401, "unauthorized", "key")
		}
		tied.Get("rules?house=true").Has("items.#", 7).Has("items.6.id", ours)
		tied.Post("options", options(ours)).Has("options.6.points", 30)
		tied.Get("rules/"+other).Refused(403, "forbidden", "tied")
		tied.Post("options", options(other)).Refused(403, "forbidden", "tied")

		neighbour.Get("rules?house=true").Has("items.#", 6)
		neighbour.Get("rules/"+ours).Refused(404, "not_found", ours)
		for _, reply := range []apitest.Reply{
			neighbour.Post("options", options(ours)),
			neighbour.Post("games", `{"players":["Ann"],"rules":"`+ours+`"}`),
			neighbour.Post("past-games", `{"players":[{"player":"Ann","total":1}],"rules":"`+ours+`"}`),
			neighbour.Post("rules", `{"name":"Theirs","base":"`+ours+`"}`),
			neighbour.Post("imports?rules="+ours, "Ann\n100"),
			neighbour.Get("games?rules=" + ours),
			neighbour.Get("leaderboard?rules=" + ours),
		} {
			reply.Refused(422, "invalid_request", ours)
		}
		neighbour.Post("imports", "Player,Total,Rules\nAnn,100,"+ours).Refused(422, "invalid_import", ours)

		startUnder(neighbour, newRules(neighbour, dearerHouse))
		neighbour.Delete("household?confirm=" + neighbour.Get("me").Text("household.id")).Want(204)
		if left := apitest.Query(r.T, r.location, "SELECT COUNT(*) FROM rule_sets"); left != "2" {
			r.T.Errorf("%s rule sets are left", left)
		}
	})
}

func TestSixDice(t *testing.T) {
	scenario(t, func(r *rig) {
		game := startUnder(r.Client, "maxi_yatzy")
		game.Offer("", "12345", "chance").Refused(422, "invalid_dice", "six dice, not 5")
		r.Get(game.Path+"/options?dice=12345").Refused(422, "invalid_dice", "six dice, not 5")
		r.Get(game.Path+"/options?dice=1-2-3-4-5-6").Has("dice.#", 6).Has(`options.#(box=="full_straight").points`, 21)
		game.Play("", "554455", "tower").Has("last_turn.[dice,points]", raw(`[[5,5,4,4,5,5],28]`))
		r.Patch(game.Path+"/turns/1", `{"dice":[1,1,1,1,6,6]}`).Has("last_turn.points", 16)
		r.Get(game.Path+"/options?dice=123456&advice=true").Refused(422, "no_advice", "Maxi Yatzy")
		r.Get(game.Path+"/review").Refused(422, "no_advice", "five dice")
		startUnder(r.Client, "yahtzee").Offer("", "123456", "chance").Refused(422, "invalid_dice", "five dice, not 6")
	})
}

func TestSeveralColumnsInPastGamesAndFigures(t *testing.T) {
	const columns = "players.0.columns.#.[multiplier,totals.lower,totals.yahtzee_bonus,totals.total]"
	scenario(t, func(r *rig) {
		id := newRules(r.Client, `{"name":"Double","columns":[1,2],"lower":[{"id":"yahtzee"}]}`)
		game := startUnder(r.Client, id)
		playAll(game, "", "11111 yahtzee_1, 11111 yahtzee_2, 66666 sixes_2")
		played := game.Finish("11234").Has(columns, raw(`[[1,50,0,61],[2,100,200,382]]`))
		r.Get("players/Ann/stats?rules="+id).Has("[yahtzees,upper_bonus_rate,box_averages.sixes_2]", []int{3, 0, 30})

		past := func(result string) apitest.Reply {
			return r.Post("past-games", fmt.Sprintf(`{"rules":%q,"players":[{"player":"Bo",%s}]}`, id, result))
		}
		boxes := `"boxes":` + played.At("players.0.boxes").Raw
		past(boxes+`,"yahtzee_bonus":200`).
			Has(columns, raw(`[[1,50,null,null],[2,100,null,null]]`)).
			Has("players.0.totals", raw(played.At("players.0.totals").Raw))
		r.Get("players/Bo/stats?rules="+id).Has("yahtzees", 2)
		past(boxes).Has(columns, raw(`[[1,50,0,61],[2,100,0,182]]`))
		past(`"total":400`).Has(columns, raw(`[[1,null,null,null],[2,null,null,null]]`))
		enterTotals(r.Client, "", "Bo 200").Game().Has(columns, raw(`[[1,null,null,200]]`))
	})
}

func TestABonusIsKeptWhereTheDefaultSettingHasNone(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		const definition = `{"name":"Ours","jokers":["none","forced"]}`
		home, elsewhere := r.Client, r.signUp()
		id := newRules(home, definition)
		game := home.Start(`{"players":["Ann"],"joker":"forced","rules":"` + id + `"}`)
		playAll(game, "", "11111 yahtzee, 66666 sixes")
		game.Finish("12346")
		home.Get("players/Ann/stats?rules="+id).Has("yahtzees", 2)

		id = newRules(elsewhere, definition)
		elsewhere.Post("imports", home.Get("export?format=csv").Body).Has(counts, []int{1, 0, 0})
		elsewhere.Get("players/Ann/stats?rules="+id).Has("yahtzees", 2)
	})
}

func TestHouseRulesInAJSONImport(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		source, target := r.signUp(), r.signUp()
		ours := newRules(source, dearerHouse)
		startUnder(source, newRules(source, `{"name":"Derived","upper_bonus":1,"base":"`+ours+`"}`))
		startUnder(source, ours).Play("", "22333", "full_house")
		file := source.Get("export").Body

		newRules(target, `{"name":"Ours"}`) // which pays otherwise
		same := newRules(target, strings.Replace(dearerHouse, "Ours", "OURS", 1))
		target.Post("imports?dry_run=true", file).Has(counts, []int{2, 0, 0})
		target.Get("rules?house=true").Has("items.#", 8)
		imported := target.Post("imports", file).Has(counts, []int{2, 0, 0})
		target.Get("rules?house=true").Has("items.#", 9).Has("items.8.[name,base]", []string{"Derived", same})
		target.Get("games?rules="+same).Has("items.#.players.0.totals.total", []int{30})
		target.Patch("rules/"+same, `{"name":"Theirs"}`).Want(200)
		target.Post("imports", file).Has(counts, []int{0, 2, 0})
		target.Get("rules?house=true").Has("items.#", 9)
		target.Delete("imports/" + imported.Text("id")).Want(204)
		target.Get("rules?house=true").Has("items.#", 8)

		source.Patch("rules/"+ours, `{"name":"Renamed"}`).Want(200)
		source.Post("imports", file).Has(counts, []int{0, 2, 0})
		source.Get("rules?house=true").Has("items.#", 8)

		target.Post("imports", strings.Replace(file, `"points":30`, `"points":3000`, 1)).
			Refused(422, "invalid_import", "1 to 1000").
			Has("errors.0.pointer", "/rules/0/lower/0/points")
	})
}

func TestHouseRulesInACSV(t *testing.T) {
	const awkward = `{"name":"=Ours","lower":[{"id":"total","label":"Date","pays":"all_dice"},
		{"id":"yatzy","label":"Run","pays":"fixed","points":7},{"id":"yahtzee"}]}`
	const firstColumns = "\ufeffgame_id,played_on,game_name,rules,player,total,upper_bonus,yahtzee_bonus," +
		"ones,twos,threes,fours,fives,sixes,three_of_a_kind,four_of_a_kind,full_house,small_straight," +
		"large_straight,yahtzee,chance,one_pair,two_pairs,yatzy,note"
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		source, target := r.signUp(), r.signUp()
		if file := source.Get("export?format=csv").Body; file != firstColumns+"\r\n" {
			r.T.Errorf("with no games, got %q", file)
		}
		played := startUnder(source, newRules(source, awkward)).Finish("12346")
		file := source.Get("export?format=csv").Body
		if !strings.HasPrefix(file, firstColumns+",rules_name,box:total\r\n") || !strings.Contains(file, ",'=Ours,") {
			r.T.Errorf("got %q", file)
		}

		target.Post("imports", file).Refused(422, "invalid_import", `no rule set "=Ours"`)
		id := newRules(target, awkward)
		retyped := strings.Replace(file, "rules_name,box:total", "Rules Name,BOX:TOTAL", 1)
		target.Post("imports?dry_run=true", retyped).Has(counts, []int{1, 0, 0}).Has("warnings", raw(`[]`))
		target.Post("imports", file).Has(counts, []int{1, 0, 0}).Has("warnings", raw(`[]`))
		target.Get("games?rules="+id).Has("items.0.players.0.boxes", raw(played.At("players.0.boxes").Raw))
	})
}

func TestASheetNamesItsRulesOrIsReadAsBefore(t *testing.T) {
	scenario(t, func(r *rig) {
		ours := newRules(r.Client, `{"name":"Short","lower":[{"id":"chance","label":"Lucky dip"}]}`)
		for _, c := range []struct{ query, file, rules, results string }{
			{"", "Date,Castle,Tower,Choice\n2020-01-01,200,210,220", "yahtzee",
				`[["Castle",200],["Tower",210],["Choice",220]]`},
			{"", "Game,Player,Total\nKniffel,Ann,201", "kniffel", `[["Ann",201]]`},
			{"", "Rules,Player,Total\nKniffel,Ann,202", "kniffel", `[["Ann",202]]`},
			{"", "Date,Rules,Castle,Tower\n2020-01-01,maxi_yatzy,300,310", "maxi_yatzy",
				`[["Castle",300],["Tower",310]]`},
			{"", "Rules;Player;Total\nTriple Yahtzee;Ann;2\u00a0278", "triple_yahtzee", `[["Ann",2278]]`},
			{"", "Rules;Player;Total\nTriple Yahtzee;Ann;2.000", "triple_yahtzee", `[["Ann",2000]]`},
			{"", "Rules,Player,1,2,3,4,5,6,Lucky dip\nshort,Ann,1,2,3,4,5,6,20", ours, `[["Ann",41]]`},
			{"?rules=" + ours, "Player,1s,2s,3s,4s,5s,6s,Lucky Dip\nAnn,1,2,3,4,5,6,21", ours, `[["Ann",42]]`},
		} {
			imported := r.Post("imports"+c.query, c.file).Has(counts, []int{1, 0, 0}).Has("warnings", raw(`[]`))
			r.Get("games").Has("items.0.rules", c.rules).Has("items.0.players.#.[name,totals.total]", raw(c.results))
			r.Delete("imports/" + imported.Text("id")).Want(204)
		}
	})
}

func TestNamesThatAreAlsoBoxesSurviveACSV(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		source, target := r.signUp(), r.signUp()
		for _, rules := range []string{"kniffel", "yacht", "maxi_yatzy"} {
			for range 6 {
				source.Post("past-games", `{"rules":"`+rules+`","name":"Full house","played_on":"2020-01-01",
					"players":[{"player":"Chance","total":200},{"player":"Tower","total":210}]}`).Want(201)
			}
		}
		startUnder(source, "triple_yahtzee") // which is not finished, and so needs no columns
		file := source.Get("export?format=csv").Body
		target.Post("imports", file).Has(counts, []int{18, 0, 0}).Has("warnings", raw(`[]`))

		labelled := "Date,Game,Player,Total\n" +
			strings.Repeat("2021-01-01,Kniffel,Ann,200\n2021-01-02,Kniffel,Bo,1\n", 3)
		target.Post("imports?rules=kniffel", labelled).Has(counts, []int{6, 0, 0})
	})
}

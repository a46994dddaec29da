package api

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
	"dicepad/api/internal/formats/archive"
	"dicepad/models/domain"
	"dicepad/scoring"
)

var awkwardNames = []string{
	"=1+1", "'=1", "'Tis", "-", "@Zoë", `Bo, "the boss"`, "Total", "007", "x", "N/A", "李;明", "Player",
}

// randomHistory fills a household with games of every kind.
func randomHistory(c apitest.Client, random *rand.Rand) {
	for range 8 {
		rules := scoring.RuleSets()[random.IntN(len(scoring.RuleSets()))]
		name := apitest.Encode(awkwardNames[random.IntN(len(awkwardNames))])
		day := fmt.Sprintf(`"2026-0%d-01"`, 1+random.IntN(3))
		var players, totals []string
		for _, i := range random.Perm(len(awkwardNames))[:1+random.IntN(3)] {
			players = append(players, awkwardNames[i])
			player, total := apitest.Encode(awkwardNames[i]), 100*random.IntN(3)
			totals = append(totals, fmt.Sprintf(`{"player":%s,"total":%d}`, player, total))
		}
		switch random.IntN(6) {
		case 0:
			body := fmt.Sprintf(`{"rules":%q,"players":[%s]}`, rules.ID, strings.Join(totals, ","))
			c.Post("past-games", body).Want(201)
		case 1:
			card := fmt.Sprintf(`{"player":%s,"boxes":%s,"yahtzee_bonus":200}`, name, pastBoxes)
			c.Post("past-games", fmt.Sprintf(`{"played_on":%s,"players":[%s]}`, day, card)).Want(201)
		default:
			game := c.Start(fmt.Sprintf(`{"name":%s,"played_on":%s,"rules":%q,"joker":%q,"players":%s}`,
				name, day, rules.ID, rules.Jokers[random.IntN(len(rules.Jokers))], apitest.Encode(players)))
			game.Patch(game.Path, `{"note":`+name+`}`).Want(200)
			rematch(game)
			randomPlay(game, random)
		}
	}
}

func randomPlay(game apitest.Table, random *rand.Rand) {
	diceInARoll := game.Get("rules/" + game.Game().Text("rules")).At("dice").Int()
	for state := game.Game(); state.Text("status") == "in_progress"; state = game.Game() {
		switch random.IntN(150) {
		case 0:
			return
		case 1:
			game.Delete(game.Path).Want(204)
			return
		case 2:
			game.Patch(game.Path, `{"abandoned":true}`)
		case 3, 4:
			game.Patch(game.Path+"/players/"+state.Text("next_player"), `{"left":true}`)
		case 5, 6:
			game.Delete(game.Path + "/turns/0" + state.Text("last_turn.id"))
		default:
			dice := []string{"444444", "666666", "123456", "223333", "555611"}[random.IntN(5)][:diceInARoll]
			options := game.Get(game.Path + "/options?dice=" + dice).At("options.#.box").Array()
			game.Play(state.Text("next_player"), dice, options[random.IntN(len(options))].Str)
		}
	}
}

var (
	anyID     = regexp.MustCompile(`[gpr]_[a-z0-9]{12}`)
	renewable = regexp.MustCompile(`"version":\d+`)
)

// withoutIDs numbers the ids in the order in which they come, since an import makes new ones.
func withoutIDs(text string) string {
	numbers := map[string]int{}
	return anyID.ReplaceAllStringFunc(renewable.ReplaceAllString(text, ""), func(id string) string {
		if numbers[id] == 0 {
			numbers[id] = len(numbers) + 1
		}
		return fmt.Sprint("#", numbers[id])
	})
}

func figuresOf(c apitest.Client) (text string) {
	for _, id := range c.Get("rules?house=true").At("items.#.id").Array() {
		rules := "?rules=" + id.Str
		board := c.Get("leaderboard" + rules)
		text += board.Body + c.Get("records"+rules).Body + c.Get("nights"+rules).Body
		for _, player := range board.At("items.#.player").Array() {
			text += c.Get("players/" + player.Str + "/stats" + rules).Body
		}
	}
	return withoutIDs(text)
}

func everythingOf(c apitest.Client) string {
	games := c.Get("games?updated_since=2000-01-01T00:00:00Z")
	bodies := []string{c.Get("players").Body, c.Get("rules?house=true").Body, games.Body}
	for _, game := range games.At(`items.#(status!="deleted")#.id`).Array() {
		bodies = append(bodies, c.Get("games/"+game.Str+"/turns?limit=200").Body)
	}
	return withoutIDs(strings.Join(bodies, "")) + figuresOf(c)
}

func TestRoundTrips(t *testing.T) {
	seeds := uint64(4)
	if raceDetector { // which is many times slower
		seeds = 1
	}
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		for seed := range seeds {
			original := r.signUp()
			randomHistory(original, rand.New(rand.NewPCG(seed, 0)))
			for format, view := range map[string]func(apitest.Client) string{"json": everythingOf, "csv": figuresOf} {
				file, copied := original.Get("export?format="+format).Want(200).Body, r.signUp()
				games := copied.Post("imports", file).Want(200).At("imported").Int()
				if got, want := view(copied), view(original); got != want || games == 0 {
					r.T.Errorf("seed %d, %s: got\n%s\nwant\n%s", seed, format, got, want)
				}
				original.Post("imports", file).Has(counts, []int64{0, games, 0})
				copied.Post("imports", file).Has(counts, []int64{0, games, 0})
				original.Post("imports", copied.Get("export").Body).Has(counts, []int64{0, games, 0})
			}
		}
	})
}

func TestAnExportKeepsPlayersMergesAndWhatWasImported(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		old, moved := r.signUp(), r.signUp()
		old.Post("imports", twoNights).Want(200)
		old.Post("players", `{"name":"=Noah"}`).Want(201)
		old.Post("players", `{"name":"Newcomer"}`).Want(201)
		old.Post("players/Noé/merge", `{"into":"=Noah"}`).Want(200)
		csv := old.Get("export?format=csv")
		if !strings.Contains(csv.Body, ",'=Noah,") || !strings.Contains(csv.Header.Get("Content-Disposition"), ".csv") {
			r.T.Errorf("got %v %s", csv.Header, csv.Body)
		}

		file := old.Get("export").Has("[format,version]", raw(`["dicepad",3]`)).Body
		moved.Post("imports", "\ufeff\n"+file).Has("new_players", []string{"=Noah", "Mia", "Newcomer"})
		moved.Get("players/Noé").Has("name", "=Noah")
		moved.Post("imports", twoNights).Has(counts, []int{0, 3, 0})
	})
}

func TestARenameDuringAnExportSplitsNobody(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Post("imports", "Mia\n"+strings.Repeat("200\n", 150)).Want(200)
		for game, err := range r.store.Home().Export().Games(r.T.Context()) {
			if err != nil || game.Seats[0].Name != "Mia" {
				r.T.Fatalf("got %+v, %v", game, err)
			}
			r.Patch("players/Mia", `{"name":"Maria"}`)
		}
	})
}

// meddler is a download during which something happens, once the first game is out.
type meddler struct {
	strings.Builder
	meddle func()
}

func (m *meddler) Write(data []byte) (int, error) {
	if m.meddle != nil && strings.Contains(string(data), `"turns"`) {
		m.meddle()
		m.meddle = nil
	}
	return m.Builder.Write(data)
}

func TestAnExportMadeDuringRenamesAndMergesComesBack(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		home, copied := r.Client, r.signUp()
		home.Post("imports", "Mia,Noé\n"+strings.Repeat("200,100\n", 150)).Want(200)
		home.Post("players", `{"name":"Noah"}`).Want(201)
		file := &meddler{meddle: func() {
			home.Patch("players/Mia", `{"name":"Maria"}`).Want(200)
			home.Post("players/Noé/merge", `{"into":"Noah"}`).Want(200)
			enterTotals(home, "", "Maria 200, Mia 50")
		}}
		ctx, export := r.T.Context(), r.store.Home().Export()
		players := func() ([]domain.PlayerRecord, error) { return export.Players(ctx) }
		if err := archive.Write(file, archive.Contents{Games: export.Games(ctx), Players: players}); err != nil {
			r.T.Fatal(err)
		}
		copied.Post("imports", file.String()).Has(counts, []int{151, 0, 0})
		copied.Get("leaderboard").Has("items.#.[name,games]", raw(`[["Mia",151],["Noah",150],["Mia (2)",1]]`))
		copied.Get("players").Has("items.#", 3)
	})
}

func TestAnExportWithAMistypedYearComesBack(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		original, copied := r.signUp(), r.signUp()
		enterTotals(original, "2002-03-14", "Ann 200")
		apitest.Exec(r.T, r.location, "UPDATE games SET played_on = '0202-03-14'") // which an earlier release took
		original.Start(`{"players":["Ann"],"started_at":"0202-03-14T12:00:00Z"}`).Finish("12346")
		copied.Post("imports", original.Get("export").Body).Has(counts, []int{2, 0, 0})
		copied.Get("games").Has("items.#.played_on", []string{"0202-03-14", "0202-03-14"})
		copied.Get("seasons").Has("items.#.[year,games]", raw(`[[202,2]]`))
	})
}

func TestMergedNamesComeBackAcrossBatches(t *testing.T) {
	scenario(t, func(r *rig) {
		var names []string
		for i := range 900 {
			names = append(names, fmt.Sprint("Alias ", i%450))
		}
		const file = `{"format":"dicepad","version":2,"players":[{"name":"Ann","merged_names":%s},{"name":"Bo"}]}`
		made := r.Post("imports", fmt.Sprintf(file, apitest.Encode(names))).Has("new_players", []string{"Ann", "Bo"})
		r.Get("export").Has("players.#.merged_names.#", []int{450, 0})

		r.Post("imports", "Cy\n200").Want(200)
		r.Post("players", `{"name":"Di"}`).Want(201)
		r.Delete("imports/" + made.Text("id")).Want(204)
		r.Get("players").Has("items.#.name", []string{"Cy", "Di"})
		r.Post("players", `{"name":"Alias 449"}`).Want(201)
	})
}

func TestADamagedExportIsRefusedWhole(t *testing.T) {
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		source, target := r.signUp(), r.signUp()
		enterTotals(source, "", "Ann 200")
		playAll(source.Start(`{"players":["Ann"]}`), "", "12345 ones, 12345 twos")
		file := source.Get("export").Body
		for cause, damaged := range map[string]string{
			"cut short":            file[:len(file)-20],
			"after its end":        file + "{}",
			"Upgrade dicepad":      strings.Replace(file, `"version":3`, `"version":4`, 1),
			"not a dicepad export": `{"games":[]}`,
			"already filled":       strings.Replace(file, `"twos"`, `"ones"`, 1),
			"not 7":                strings.Replace(file, `[1,2`, `[7,2`, 1),
			"names no seat":        strings.Replace(file, `"seat":1`, `"seat":2`, 1),
			"wrong kind":           strings.Replace(file, `"seat":1`, `"seat":"1"`, 1),
			"too long":             strings.Replace(file, `"twos"`, `"`+strings.Repeat("a", 9<<20)+`"`, 1),
		} {
			target.Post("imports", damaged).Refused(422, "invalid_import", cause)
		}
		target.Get("players").Has("items.#", 0)
	})
}

func TestAnExportThatFailsHalfwayDoesNotLookWhole(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Post("imports", "Mia\n"+strings.Repeat("200\n", 500)).Want(200)
		// Reading the last game's fingerprint overflows.
		apitest.Exec(r.T, r.location, `ALTER TABLE fingerprints RENAME TO prints;
			CREATE VIEW fingerprints AS SELECT household_id, game_seq,
				fingerprint || ABS(-9223372036854775807 - game_seq / 500) AS fingerprint FROM prints`)
		if _, err := r.Try("GET", "export", ""); !errors.Is(err, io.ErrUnexpectedEOF) {
			r.T.Errorf("the download ended with %v", err)
		}
	})
}

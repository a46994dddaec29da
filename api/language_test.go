package api

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"dicepad/api/internal/dev/apitest"
)

func (r *rig) in(language string) apitest.Client { return r.With("Accept-Language", language) }

func TestAcceptLanguagePicksTheLanguageOfAnError(t *testing.T) {
	r := newRig(t, apitest.SQLite(t), Config{})
	details := map[string]string{
		"en": `There is no game "x".`, "de": `Es gibt kein Spiel "x".`, "sv": `Det finns inget spel "x".`,
	}
	for header, want := range map[string]string{
		"": "en", "*": "en", "fr": "en", "und": "en", "nb, da": "en", ";;,=": "en",
		"de;q=0": "en", "en-GB,de;q=0.9": "en",
		"de": "de", "DE-at": "de", "fr-CH, de;q=0.5, en;q=0.4": "de", "de,sv": "de", "nonsense-, de": "de",
		"sv-FI": "sv", "de;q=0.2, sv;q=0.3": "sv", "sv," + strings.Repeat("x-", 4000): "sv",
	} {
		reply := r.in(header).Get("games/x").Refused(404, "not_found", details[want])
		if reply.Header.Get("Content-Language") != want || !slices.Contains(reply.Header["Vary"], "Accept-Language") {
			t.Errorf("%.40q gives the headers %v, want %s", header, reply.Header, want)
		}
	}
}

func TestMessagesWithinMessagesAreTranslatedAndUsersTextIsNot(t *testing.T) {
	scenario(t, func(r *rig) {
		game := r.Start(`{"players":["Ones"],"rules":"triple_yahtzee"}`)
		game.Play("Ones", "44444", "yahtzee_1")
		game.Play("Ones", "12345", "large_straight_2")
		german := r.in("de").Table(game.ID)
		german.Offer("Ones", "12345", "large_straight_2").
			Refused(409, "box_filled", "Große Straße (Spalte 2) ist schon ausgefüllt, mit 40.")
		german.Offer("Ones", "123", "ones_1").Has("errors.0.detail", "Ein Wurf hat fünf Würfel, nicht 3.")
		german.Offer("Ones", "12345", "Einser").Refused(422, "unknown_box", "Gib für Einser die Spalte an")
		r.in("sv").Post(game.Path+"/players", `{"player":"Ones"}`).Refused(409, "conflict", "Ones har redan en plats")

		imported := r.in("sv").Post("imports?skip_invalid=true", "Date,Ann,Bo\n2019-05-14,206,263\n2019-05-15,x1,2\n")
		imported.Has("warnings.0.detail", `"x1" är inget heltal. Det här spelet utelämnades.`)
		if got := imported.Header.Get("Content-Language"); got != "sv" {
			r.T.Errorf("an import's reply is in %q", got)
		}
	})
}

func TestBuiltInBoxesAreLabelledInTheLanguageAskedFor(t *testing.T) {
	scenario(t, func(r *rig) {
		r.in("de").Get("rules/kniffel").Has("boxes.9.[id,label,description]",
			raw(`["small_straight","Kleine Straße","Vier Zahlen in Folge: 30 Punkte."]`))
		r.in("sv").Get("rules/yatzy").Has("lower.6.label", "Kåk").Has("boxes.0.description", "Summan av alla 1:or.")

		// The house's own Dreierpasch keeps that name to itself.
		house := "rules/" + r.in("de").Post("rules", `{"name":"Ours","lower":[{"id":"full_house","label":"Hütte"},
			{"id":"four_of_a_kind"},{"id":"three_of_a_kind"},{"id":"own","label":"Dreierpasch","pays":"all_dice"}]}`).
			Has("lower.#.label", []string{"Hütte", "Viererpasch", "Three of a kind", "Dreierpasch"}).Text("id")
		r.Get(house).Has("lower.1.label", "Four of a kind")
		if export := r.in("de").Get("export").Body; strings.Contains(export, "Viererpasch") {
			r.T.Errorf("an export is translated: %s", export)
		}
	})
}

func TestABoxIsUnderstoodByItsLabelInAnyLanguage(t *testing.T) {
	r := newRig(t, apitest.SQLite(t), Config{})
	for _, language := range []string{"de", "sv"} {
		for _, rules := range r.in(language).Get("rules").At("items").Array() {
			id := rules.Get("id").Str
			game, card := r.Start(`{"players":["Ann"],"rules":"`+id+`"}`), "Box,Ann\n"
			for _, box := range rules.Get("boxes").Array() {
				label := box.Get("label").Str
				if id == "triple_yahtzee" {
					label += fmt.Sprint(" ", box.Get("column"))
				}
				game.Post(game.Path+"/turns", `{"scratch":true,"box":"`+label+`"}`).
					Has("last_turn.box", box.Get("id").Str)
				card += fmt.Sprintf("%s,%s\n", label, box.Get("values.1"))
			}
			r.Post("imports?dry_run=true&rules="+id, card).Has("[imported,warnings]", raw(`[1,[]]`))
		}
	}

	game := r.Start(`{"players":["Ann"],"turns":[{"dice":[1,2,3,4,5],"box":"GROSSE STRASSE"}]}`)
	game.Patch(game.Path+"/turns/1", `{"box":"liten_stege"}`).Has("players.0.boxes.small_straight", 30)
	game.Offer("Ann", "11234", "Två par").Refused(422, "unknown_box", `"Två par"`)
	r.Post("options", `{"dice":[1,1,1,2,2],"boxes":{"kak":25}}`).Has(`options.#(box=="full_house")#`, raw(`[]`))
	r.Post("past-games", `{"players":[{"player":"Ann","boxes":{"Einser":7}}]}`).
		Refused(422, "invalid_request", "7 in Ones")
}

func TestAnErrorNeverCallsABoxByTheLabelOfAnother(t *testing.T) {
	r := newRig(t, apitest.SQLite(t), Config{})
	rules := newRules(r.Client, `{"name":"Ours","lower":[{"id":"small_straight"},
		{"id":"own","label":"Kleine Straße","pays":"all_dice"}]}`)
	game := r.in("de").Table(startUnder(r.Client, rules).ID)
	for box, label := range map[string]string{"small_straight": "Small straight", "own": "Kleine Straße"} {
		game.Play("Ann", "12346", box)
		game.Offer("Ann", "12346", box).Refused(409, "box_filled", label+" ist schon")
	}
}

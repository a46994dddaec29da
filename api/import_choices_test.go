package api

import (
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"dicepad/api/internal/dev/apitest"
)

const (
	withKitty = "Date,Mum,Dad,Kitty (cents)\n2021-05-14,206,263,200\n2021-06-04,250,201,150\n"
	oneMore   = "2021-06-05,190,180,250\n"
	seated    = "items.#.players.#.name"
)

func TestAQuestionComesWithTheColumnsAndItsAnswerIsRemembered(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Post("imports?skip_invalid", withKitty).Refused(422, "invalid_import", "column=D:ignored").
			Has("errors.#.[row,column]", raw(`[[1,"Kitty (cents)"]]`)).
			Has("columns.#.[column,role,answers]",
				raw(`[["A","date",[]],["B","scores",[]],["C","scores",[]],["D","ignored",["scores","ignored"]]]`))
		r.Post("imports?column=D:ignored&dry_run", withKitty).Has("remembered", nil)
		r.Post("imports", withKitty).Want(422) // a dry run teaches nothing

		first := r.Post("imports?column=D:ignored&rules=yatzy", withKitty).Has(counts, []int{2, 0, 0}).Text("id")
		again := r.Post("imports", withKitty).Has(counts, []int{0, 2, 0}).Has("remembered", first).Text("id")
		r.Post("imports", withKitty+oneMore).Has(counts, []int{1, 2, 0}).Has("remembered", again)
		r.Get("games").Has("items.#.rules", []string{"yatzy", "yatzy", "yatzy"})

		// A player who joins gets a column on the right.
		wider := "Date,Mum,Dad,Kitty (cents),Ola\n2021-05-14,206,263,200\n2021-07-01,100,110,50,120"
		r.Post("imports", wider).Has(counts, []int{1, 1, 0})
		// Other games under the same header are another file.
		r.Post("imports", "Date,Mum,Dad,Kitty (cents)\n"+"2022-01-01,111,222,200").
			Refused(422, "invalid_import", "Kitty")
	})
}

func TestEachChoiceIsRemembered(t *testing.T) {
	const days = "Date,Łucja,Ola\n02/03/2021,206,263\n"
	czech := charmap.Windows1250.NewEncoder()
	unmarked := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder()
	for encoding, encoder := range map[string]*encoding.Encoder{"cp1250": czech, "utf-16le": unmarked} {
		t.Run(encoding, func(t *testing.T) {
			first, _ := encoder.String(days)
			grown, _ := encoder.String(days + "04/03/2021,250,201\n")
			scenario(t, func(r *rig) {
				r.Post("imports?date_order=mdy&player=Ola:Olga&encoding="+encoding, first).Want(200)
				r.Patch("players/Olga", `{"name":"Olya"}`).Want(200)
				r.Post("imports", grown).Has(counts, []int{1, 1, 0}).Has("players.#.player", []string{"Łucja", "Olya"})
				r.Get("games").Has("items.#.played_on", []string{"2021-04-03", "2021-02-03"}).
					Has(seated, raw(`[["Łucja","Olya"],["Łucja","Olya"]]`))
			})
		})
	}
}

func TestAFileThatIsReadAnotherWayIsNeverDoubled(t *testing.T) {
	const plain = "Date,Mum,Dad,Ola\n02/03/2021,206,263,200\n"
	scenario(t, func(r *rig) {
		id := r.Post("imports?date_order=dmy", plain).Want(200).Text("id")
		for _, choice := range []string{"column=D:ignored", "rules=yatzy", "date_order=mdy", "player=Mum:Sue"} {
			for _, file := range []string{plain, plain + "04/03/2021,190,180,250"} {
				r.Post("imports?"+choice, file).Refused(409, "conflict", id).Has("columns.#", 4)
			}
		}
		// An earlier release kept no choices, but it did keep the file's digest.
		apitest.Exec(r.T, r.location, "UPDATE imports SET header = '', choices = ''")
		r.Post("imports?date_order=mdy", plain).Refused(409, "conflict", id)

		r.Delete("imports/" + id).Want(204)
		r.Post("imports?date_order=mdy&column=D:ignored", plain).Has(counts, []int{1, 0, 0}).Has("remembered", nil)
	})
}

func TestWhatTheRequestSaysWinsWhereNoGameChanges(t *testing.T) {
	scenario(t, func(r *rig) {
		r.Post("imports?column=D:ignored&column=C:scores", withKitty).Want(200)
		r.Post("imports?column=D:note", withKitty+oneMore).Has(counts, []int{1, 2, 0}).Has("columns.3.role", "note")
		r.Get("games").Has("items.0.note", "250")
	})
}

func TestANameInAFileIsMatchedToAPlayer(t *testing.T) {
	const file = "Date,Mum,Dad,A:B\n2021-05-14,206,263,200"
	scenarioWith(t, Config{Signup: true}, func(r *rig) {
		sue := r.Post("players", `{"name":"Aunt Sue"}`).Want(201).Text("id")
		for match, refusal := range map[string][2]string{
			"Mum":                    {"invalid_request", "Mum:Aunt Sue"},
			"Mum:":                   {"invalid_request", "name"},
			"Mom:Sue":                {"invalid_request", "no such player"},
			"Mum:Sue&player=MUM:Ann": {"invalid_request", "twice"},
			"Mum:p_aaaaaaaaaaaa":     {"unknown_player", "p_aaaaaaaaaaaa"},
			"Mum:Sue&player=Dad:sue": {"invalid_import", "one player"},
		} {
			r.Post("imports?player="+match, file).Refused(422, refusal[0], refusal[1])
		}
		r.Post("imports?player=mum:"+sue+"&player=A:B:Dad&player=Dad:Bo", file).
			Has("players.#.[name,player,new]", raw(`[["Mum","Aunt Sue",false],["Dad","Bo",true],["A:B","Dad",true]]`)).
			Has("preview.0.players.#.name", []string{"Aunt Sue", "Bo", "Dad"})
		r.Get("games").Has(seated, raw(`[["Aunt Sue","Bo","Dad"]]`)).Has("items.0.players.0.id", sue)

		other := r.signUp()
		other.Post("imports?player=Bo:Bob", r.Get("export").Body).Has("new_players", []string{"Aunt Sue", "Bob", "Dad"})
		other.Get("games").Has(seated, raw(`[["Aunt Sue","Bob","Dad"]]`))
	})
}

func TestATieThatBGStatsBrokeGetsAWarning(t *testing.T) {
	const file = `{"players":[{"id":1,"name":"Mia"},{"id":2,"name":"Noé"}],"games":[{"id":1,"name":"Yahtzee"}],
		"plays":[{"uuid":"1","gameRefId":1,"playerScores":[
			{"playerRefId":1,"score":"210","winner":false},{"playerRefId":2,"score":"210","winner":true}]}]}`
	scenario(t, func(r *rig) {
		r.Post("imports", file).Has("warnings.#.detail",
			[]string{"Plays whose winners were picked by hand, as to break a tie: 1. Here the totals alone decide."})
	})
}

func TestAFileWhoseHeaderHasChangedIsNotDoubledEither(t *testing.T) {
	scenario(t, func(r *rig) {
		id := r.Post("imports?rules=yatzy", "Date,Mum,Dad,Kitty,Notes\n2021-05-14,206,263,60").Want(200).Text("id")
		const grown = "Date,Mum,Dad,Kitty,Ola,Notes\n2021-05-14,206,263,60\n2021-06-04,250,201,70,180"
		r.Post("imports", grown).Refused(409, "conflict", id)
		r.Post("imports?rules=yatzy&column=D:ignored", grown).Refused(409, "conflict", "row 2")
		r.Post("imports?rules=yatzy", grown).Has(counts, []int{1, 1, 0})
		r.Post("imports", "Date,Mum,Ola\n2021-05-14,206,100").Has(counts, []int{1, 0, 0})
	})
}

func TestAChoiceThatNoLongerFitsLeavesTheOthers(t *testing.T) {
	const file = "Date,Łucja,Ola\n2021-05-14,206,263"
	scenario(t, func(r *rig) {
		czech, _ := charmap.Windows1250.NewEncoder().String(file + ",,999")
		r.Post("imports?rules=yatzy&encoding=cp1250&column=E:ignored", czech).Want(200)
		r.Post("imports", file+"\n2021-06-04,250,201").Has(counts, []int{1, 1, 0}).Has("preview.1.rules", "yatzy")
	})
}

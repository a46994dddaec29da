package sheet

import (
	"fmt"
	"testing"

	"dicepad/models/domain"
	"dicepad/scoring"
)

func TestTheRulesAreToldFromTheBoxes(t *testing.T) {
	const (
		upper   = "3,6,9,12,15,18,"
		yahtzee = upper + "20,-,25,30,0,50,30"
		yatzy   = upper + "12,22,18,0,15,20,28,30,50"
		maxi    = upper + "12,22,0,18,0,30,15,20,21,28,33,0,30,100"
	)
	for _, c := range []struct{ labels, points, want string }{
		{"Einer,Zweier,3er,Vierer,Fünfer,Sechser,Dreierpasch,Viererpasch,Full-House,Kleine Strasse,Große Straße," +
			"Kniffel,Chance", yahtzee, "kniffel 253"},
		{"Enen,Tweeën,Drieën,Vieren,Vijven,Zessen,Drie dezelfde,Carré,Full House,Kleine straat,Grote straat," +
			"Vijf dezelfde,Kans", yahtzee, "yahtzee 253"},
		{"1,2,3,4,5,6,Brelan,Carré,Full,Petite suite,Grande suite,Yams,Chance", yahtzee, "yahtzee 253"},
		{"Les 1,Les 2,Les 3,Les 4,Les 5,Les 6,Paire,2 paires,Brelan,Carré,Petite suite,Grande suite,Full,Chance,Yatzee",
			yatzy, "yatzy 308"},
		{"Unos,Doses,Treses,Cuatros,Cincos,Seises,Trío,Póker,Full,Escalera baja,Escalera alta,Generala,Azar",
			yahtzee, "yahtzee 253"},
		{"Ettor,Tvåor,Treor,Fyror,Femmor,Sexor,Summa,Bonus,Par,Två par,Triss,Fyrtal,Liten stege,Stor stege," +
			"Kåk,Chans,Femtal,Summa", upper + "63,50,12,22,18,0,15,20,28,30,50,308", "yatzy 308"},
		{"1'ere,2'ere,3'ere,4'ere,5'ere,6'ere,1 par,2 par,3 ens,4 ens,Lav,Høj,Hus,Chancen,5 ens", yatzy, "yatzy 308"},
		{"Ykköset,Kakkoset,Kolmoset,Neloset,Viitoset,Kuutoset,Pari,Kaksi paria,Kolme samaa,Neljä samaa,Pieni suora," +
			"Iso suora,Täyskäsi,Sattuma,Yatzy", yatzy, "yatzy 308"},
		{"Enere,Toere,Treere,Firere,Femmere,Seksere,Ett par,To par,Tre par,Tre like,Fire like,Fem like," +
			"Liten straight,Stor straight,Full straight,Hytte,Hus,Tårn,Sjanse,Yatzy", maxi, "maxi_yatzy 392"},
		{"Ones,Twos,Threes,Fours,Fives,Sixes,Full house,Four of a kind,Little straight,Big straight,Choice,Yacht",
			upper + "0,0,30,30,22,50", "yacht 195"},
	} {
		for _, data := range []string{paper(",Mia", c.labels, c.points, 1), "Name," + c.labels + "\nMia," + c.points} {
			file, err := read(data, Options{})
			if err != nil || len(gamesIn(file)) != 1 || len(gamesIn(file)[0].Seats) != 1 {
				t.Fatalf("%s: got %s", data, summary(data, Options{}))
			}
			game := gamesIn(file)[0]
			got := fmt.Sprint(game.Rules.ID, " ", game.Seats[0].Total())
			if got != c.want || !game.Seats[0].Card.Full() || len(file.Warnings.Warnings()) > 1 {
				t.Errorf("%s: got %s, want %s. %s", data, got, c.want, warningsOf(data, Options{}))
			}
		}
	}
}

// Release 1 stored such games as Yahtzee, and their files are imported again.
func TestAGameWhoseRulesAreNowToldKeepsItsFingerprint(t *testing.T) {
	before := gamesIn(must(read("Date,Mia\n2021-05-14,206", Options{})))[0]
	now := gamesIn(must(read("Date,Game,Mia\n2021-05-14,Kniffel,206", Options{})))[0]
	if now.Rules.ID != "kniffel" || len(now.Fingerprints) != 2 || now.Fingerprints[1] != before.Fingerprints[0] {
		t.Errorf("got %s with %v, want %v among them", now.Rules.ID, now.Fingerprints, before.Fingerprints)
	}
}

func TestARulesCellThatSaysNothingDoesNotSplitAGame(t *testing.T) {
	data := "Date,Rules,Player,Total\n2021-05-14,n/a,Mia,206\n2021-05-14,n/a,Noé,263"
	wantUnderstood(t, "n/a", data, Options{}, oneGame)
}

func TestAGameColumnNamesHouseRulesAsARulesColumnDoes(t *testing.T) {
	for name, written := range map[string]string{
		"Hurra!": "Hurra!", "Große Runde": "GROSSE RUNDE", "Café": "Cafe\u0301",
	} {
		house := must(domain.DefineRules(domain.NewID("r"), scoring.Definition{Name: name}))
		for _, header := range []string{"Rules", "Game"} {
			data := "Date," + header + ",Mia,Noé\n2021-05-14,Yahtzee,206,263\n2021-06-04," + written + ",250,201"
			games := gamesIn(must(read(data, Options{House: []*scoring.Rules{house}})))
			if len(games) != 2 || games[1].Rules != house {
				t.Errorf("%q under %s was not read as the rules %q", written, header, name)
			}
		}
	}
}

func TestATitleTellsTheRulesOfGamesWithNoBoxes(t *testing.T) {
	for data, want := range map[string]string{
		"Yatzy at the cabin\n" + twoRows:                       "yatzy",
		"Our MAXI-YATZY nights\n" + twoRows:                    "maxi_yatzy",
		"Yatzyklubben\n" + twoRows:                             "yahtzee",
		"Yatzy\nRules,Mia\nKniffel,206":                        "kniffel",
		"Yatzy at the cabin\n" + boxHeader + "\nMia," + points: "yahtzee",
	} {
		if got := gamesIn(must(read(data, Options{})))[0].Rules.ID; got != want {
			t.Errorf("%q: got %s, want %s", data, got, want)
		}
	}
}

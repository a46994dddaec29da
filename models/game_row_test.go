package models

import (
	"math/rand/v2"
	"testing"

	"dicepad/scoring"
)

func TestWhatIsStoredForSpeedAgreesWithTheTurns(t *testing.T) {
	home, random := openAt(t, newPath(t)).Home(), rand.New(rand.NewPCG(1, 1))
	game, finishes := startGame(home, "Ann", "Bo"), 0
	for range 300 {
		face := 1 + random.IntN(scoring.Faces)
		dice := scoring.Dice{face, face, face, face, max(face, 1+random.IntN(scoring.Faces))}
		// Some of these are refused, which must leave the rows in agreement too.
		switch seat, playing := game.Next(); {
		case playing && random.IntN(10) > 0:
			options := game.Seats[seat].Card.Options(dice)
			must(home.PlayTurn(game.ID, NewTurn{Player: game.Seats[seat].Name, Dice: dice, Box: string(options[random.IntN(len(options))].Box)}))
		case len(game.Turns) == 0 || random.IntN(4) == 0:
			_, _ = home.ChangeSeat(game.ID, "Bo", SeatChange{Left: new(random.IntN(2) == 0), Seat: new(1 + random.IntN(2))})
		case random.IntN(3) == 0:
			must(home.UndoTurn(game.ID, game.Turns[len(game.Turns)-1].ID))
		default:
			_, _ = home.CorrectTurn(game.ID, game.Turns[random.IntN(len(game.Turns))].ID, Correction{Dice: &dice})
		}

		game = must(home.Game(t.Context(), game.ID))
		finished := game.Status() == scoring.Finished
		if game.stored.Status != game.Status() || game.stored.FinishedAt.Valid != finished {
			t.Fatalf("the game is %s, but its row is %+v", game.Status(), game.stored)
		}
		if !finished {
			continue
		}
		finishes++
		for i, seat := range game.Seats {
			if row := game.storedSeats[i]; !seat.Left && (row.Total != seat.Total() || must(row.card(game.Rules)) != seat.Card) {
				t.Fatalf("the turns give %+v, but the seat's row is %+v", seat.Card, row)
			}
		}
	}
	if finishes == 0 {
		t.Error("the game never finished")
	}
}

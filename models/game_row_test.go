package models

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/schema"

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
			options := game.Seats[seat].Card.OptionsFor(dice)
			box := options[random.IntN(len(options))].Box
			turn := TurnEntry{Player: game.Seats[seat].Name, Dice: dice.Faces(), Box: string(box)}
			must(home.EnterTurn(game.ID, turn))
		case len(game.Turns) == 0 || random.IntN(4) == 0:
			change := SeatChange{Left: new(random.IntN(2) == 0), Seat: new(1 + random.IntN(2))}
			_, _ = home.ChangeSeat(game.ID, "Bo", change)
		case random.IntN(3) == 0:
			must(home.UndoTurn(game.ID, game.Turns[len(game.Turns)-1].ID, false))
		default:
			_, _ = home.ChangeTurn(game.ID, game.Turns[random.IntN(len(game.Turns))].ID, TurnChange{Dice: dice.Faces()})
		}

		stored := readStored(t, home, game.ID)
		game = &stored.Game
		finished := game.Status() == scoring.Finished
		if stored.row.Status != game.Status() || stored.row.FinishedAt.Valid != finished {
			t.Fatalf("the game is %s, but its row is %+v", game.Status(), stored.row)
		}
		if !finished {
			continue
		}
		finishes++
		for i, seat := range game.Seats {
			row := stored.row.seats[i]
			if !seat.Left && (row.Total != seat.Total() || must(row.fill(game.Rules.EmptyCard())) != seat.Card) {
				t.Fatalf("the turns give %+v, but the seat's row is %+v", seat.Card, row)
			}
		}
	}
	if finishes == 0 {
		t.Error("the game never finished")
	}
}

func readStored(t *testing.T, s Scope, id string) *storedGame {
	t.Helper()
	return must(read(t.Context(), s, func(tx *txn) (*storedGame, error) { return tx.anyGame(id) }))
}

var gameColumns = must(schema.Parse(&gameRow{}, &sync.Map{}, schema.NamingStrategy{})).DBNames

func TestGameRowHasEveryColumnOfItsTable(t *testing.T) {
	var columns []string
	must(0, openAt(t, newPath(t)).query(t.Context(), func(db *gorm.DB) error {
		return db.Raw("SELECT name FROM pragma_table_info('games') ORDER BY name").Scan(&columns).Error
	}))
	if declared := slices.Sorted(slices.Values(gameColumns)); !slices.Equal(declared, columns) {
		t.Errorf("gameRow has %v, and the table %v", declared, columns)
	}
}

// A trigger on each column notes every UPDATE that names it, even with the value that it had.
func TestAWriteNamesOnlyTheColumnsThatItChanges(t *testing.T) {
	settings, now := settingsFor(newPath(t)), time.Now()
	settings.Clock = func() time.Time { return now } // or a write in the next second would also change the times
	store := must(Open(t.Context(), settings))
	defer store.Close()
	home := store.Home()
	game := startGame(home, "Ann")
	must(0, home.commit(func(tx *txn) error {
		must(0, tx.Exec("UPDATE games SET import_id = 'which no Game holds'").Error)
		must(0, tx.Exec("CREATE TABLE written (name)").Error)
		for _, column := range gameColumns {
			must(0, tx.Exec(fmt.Sprintf(`CREATE TRIGGER on_%[1]s AFTER UPDATE OF %[1]s ON games
				BEGIN INSERT INTO written VALUES ('%[1]s'); END`, column)).Error)
		}
		return nil
	}))
	wantWritten := func(want ...string) {
		t.Helper()
		var got []string
		must(0, home.commit(func(tx *txn) error {
			must(0, tx.Table("written").Order("name").Pluck("name", &got).Error)
			return tx.Exec("DELETE FROM written").Error
		}))
		if !slices.Equal(got, want) {
			t.Errorf("wrote %v, want %v", got, want)
		}
	}

	must(home.EnterTurn(game.ID, TurnEntry{Dice: []int{1, 2, 3, 4, 5}, Box: "chance"}))
	wantWritten("last_turn_id", "turns", "version")
	must(home.UpdateGame(game.ID, GameChange{Name: new("Boxing Day")}))
	wantWritten("name", "search_text", "version")
	must(home.UpdateGame(game.ID, GameChange{Name: new("Boxing Day")}))
	wantWritten()
	must(home.UpdateGame(game.ID, GameChange{Name: new(""), Abandoned: new(true)}))
	wantWritten("abandoned", "name", "search_text", "status", "version")
	row := must(list[gameRow](t.Context(), home, (*txn).own))[0]
	if row.ImportID != "which no Game holds" || row.Name != "" {
		t.Errorf("the row is %+v", row)
	}
}

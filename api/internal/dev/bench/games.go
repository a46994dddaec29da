package main

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"dicepad/api/internal/formats/archive"
	"dicepad/models/domain"
	"dicepad/scoring"
)

var family = []string{"Ann", "Bo", "Cy", "Di", "Ed", "Flo"}

// randomGame plays a whole game of four, each roll going where it pays most.
func randomGame(random *rand.Rand) (game scoring.Game, err error) {
	game = scoring.NewGame(scoring.DefaultRules())
	for _, i := range random.Perm(len(family))[:4] {
		seat := scoring.DiceSeat(game.Rules, game.Joker)
		seat.Player, seat.Name = family[i], family[i]
		game.Seats = append(game.Seats, seat)
	}
	for seat, playing := game.Next(); playing && err == nil; seat, playing = game.Next() {
		turn := scoring.Turn{ID: len(game.Turns) + 1, Player: game.Seats[seat].Player}
		turn.At = time.Unix(1_700_000_000, 0).UTC()
		for i := range game.Rules.Dice {
			turn.Dice[i] = 1 + random.IntN(scoring.Faces)
		}
		options := game.Seats[seat].Card.OptionsFor(turn.Dice)
		turn.Box = slices.MaxFunc(options, func(a, b scoring.Option) int { return a.Points - b.Points }).Box
		game, err = game.Play(turn)
	}
	return game, err
}

const aNote = "At the cabin, with rain on the roof. Nobody could find the fifth die until after tea."

// gamesPerFile keeps each file under the limit of an import.
const gamesPerFile = 10_000

// fill gives a server a history of finished games, three to a night.
func (s *server) fill(count int) error {
	random := rand.New(rand.NewPCG(1, 1))
	for first := 0; first < count; first += gamesPerFile {
		games := func(yield func(*domain.Record, error) bool) {
			for n := first; n < min(count, first+gamesPerFile); n++ {
				game, err := randomGame(random)
				day := time.Date(2020, 1, 1-(count-n)/3, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
				played := domain.Game{Table: game}
				played.ID, played.PlayedOn = fmt.Sprintf("g_%012d", n), domain.Day(day)
				played.Name, played.Note = fmt.Sprint("Game ", n), aNote
				if !yield(&domain.Record{Game: played}, err) {
					return
				}
			}
		}
		var file bytes.Buffer
		if err := archive.Write(&file, archive.Contents{Games: games}); err != nil {
			return err
		}
		// These games have nothing that version 2 lacks, and so release 2 can be measured too.
		older := bytes.Replace(file.Bytes(), []byte(`"version":3`), []byte(`"version":2`), 1)
		if err := s.call(http.MethodPost, "imports", bytes.NewReader(older), io.Discard); err != nil {
			return err
		}
	}
	return nil
}

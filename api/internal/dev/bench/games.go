package main

import (
	"context"
	crand "crypto/rand"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"dicepad/api/internal/formats/archive"
	"dicepad/models/domain"
	"dicepad/scoring"
)

var family = []string{"Ann", "Bo", "Cy", "Di", "Ed", "Flo"}

// randomGame plays a whole game of four, each roll going where it pays most.
func randomGame(random *rand.Rand) scoring.Game {
	game := scoring.NewGame(scoring.DefaultRules())
	for _, i := range random.Perm(len(family))[:4] {
		game = must(game.Join(family[i], family[i]))
	}
	for seat, playing := game.Next(); playing; seat, playing = game.Next() {
		turn := scoring.Turn{Player: game.Seats[seat].Player, At: time.Unix(1_700_000_000, 0).UTC()}
		for i := range game.Rules.Dice {
			turn.Dice[i] = 1 + random.IntN(scoring.Faces)
		}
		options := game.Seats[seat].Card.OptionsFor(turn.Dice)
		turn.Box = slices.MaxFunc(options, func(a, b scoring.Option) int { return a.Points - b.Points }).Box
		game = must(game.Play(turn))
	}
	return game
}

// script is the request bodies of one whole game: the one that creates it, and then its turns.
type script struct {
	create string
	turns  []string
}

func newScript(seed int) script {
	game := randomGame(rand.New(rand.NewPCG(uint64(seed), 2)))
	var names []string
	for _, seat := range game.Seats {
		names = append(names, seat.Name)
	}
	s := script{create: `{"players":["` + strings.Join(names, `","`) + `"]}`}
	for _, turn := range game.Turns {
		dice := strings.Join(strings.Split(turn.Dice.String(), ""), ",")
		body := fmt.Sprintf(`{"player":%q,"round":%d,"dice":[%s],"box":%q}`, turn.Player, turn.Round, dice, turn.Box)
		s.turns = append(s.turns, body)
	}
	return s
}

// play goes through game after game until a context ends, with some streams on each. It reports each turn's time.
func (s server) play(until context.Context, game script, streams int, took func(milliseconds float64)) {
	for until.Err() == nil {
		var created strings.Builder
		s.post("games", game.create, &created)
		path := "games/" + gjson.Get(created.String(), "id").Str
		watching, hangUp := context.WithCancel(s.ctx)
		for range streams {
			events := must(open(s.request("GET "+path+"/events", "").WithContext(watching)))
			go io.Copy(io.Discard, events) //nolint:errcheck // it ends by being cut off
		}
		for i := 0; i < len(game.turns) && until.Err() == nil; i++ {
			took(timed(func() { s.post(path+"/turns", game.turns[i], io.Discard) }))
		}
		hangUp()
	}
}

func (s server) post(path, body string, reply io.Writer) {
	request := s.request("POST "+path, body)
	request.Header.Set("Idempotency-Key", crand.Text())
	check(send(request, reply))
}

const aNote = "At the cabin, with rain on the roof. Nobody could find the fifth die until after tea."

// gamesPerFile keeps each file under the limit of an import.
const gamesPerFile = 10_000

// fill gives a server a history of finished games, three to a night.
func (s server) fill(count int) {
	random := rand.New(rand.NewPCG(1, 1))
	for first := 0; first < count; first += gamesPerFile {
		games := func(yield func(*domain.Record, error) bool) {
			for n := first; n < min(count, first+gamesPerFile); n++ {
				day := time.Date(2020, 1, 1-(count-n)/3, 0, 0, 0, 0, time.UTC).Format(time.DateOnly)
				played := domain.Game{Table: randomGame(random)}
				played.ID, played.PlayedOn = fmt.Sprintf("g_%012d", n), domain.Day(day)
				played.Name, played.Note = fmt.Sprint("Game ", n), aNote
				if !yield(&domain.Record{Game: played}, nil) {
					return
				}
			}
		}
		var file strings.Builder
		check(archive.Write(&file, archive.Contents{Games: games}))
		// These games have nothing that version 2 lacks, and so release 2 can be measured too.
		check(s.do("POST imports", strings.Replace(file.String(), `"version":3`, `"version":2`, 1)))
	}
}

// serveFilled returns a server that has just started on a database of that many games.
func (b build) serveFilled(games int) server {
	db := b.file(fmt.Sprint(games, ".db"))
	filler := b.serve(db)
	defer filler.stop() // if the filling fails
	filler.fill(games)
	filler.stop()
	return b.serve(db)
}

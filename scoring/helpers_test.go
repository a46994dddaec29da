package scoring

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"dicepad/scoring/problem"
)

func TestMain(m *testing.M) {
	// A fixed seed makes a failure repeatable. -rapid.seed tries another.
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func roll(text string) Dice {
	if len(text) == mostDice {
		return must(maxiYatzy.ParseRoll(text))
	}
	return must(yahtzee.ParseRoll(text))
}

type boxes map[Box]int

func cardWith(rules *Rules, joker Joker, filled boxes) Card {
	card := NewCard(rules, joker)
	for box, points := range filled {
		card = must(card.With(box, points))
	}
	return card
}

func offered(card Card, roll Dice) boxes {
	points := boxes{}
	for _, option := range card.OptionsFor(roll) {
		points[option.Box] = option.Points
	}
	return points
}

func newGame(rules *Rules, joker Joker, players ...string) Game {
	game := Game{Rules: rules, Joker: joker, Order: SeatOrder}
	for _, player := range players {
		seat := DiceSeat(rules, joker)
		seat.Player, seat.Name = player, player
		game = must(game.Seated(seat))
	}
	return game
}

func turnOf(player, dice string, box Box) Turn {
	return Turn{Player: player, Move: Move{Dice: roll(dice), Box: box}}
}

func wantRefusal(t *testing.T, err error, code problem.Code) problem.Error {
	t.Helper()
	refusal, ok := errors.AsType[*problem.Error](err)
	if !ok || refusal.Code != code {
		t.Fatalf("got error %v, want a refusal with code %s", err, code)
	}
	return *refusal
}

// described is a box's description as a sentence in English.
func described(box *BoxRule) string {
	text := box.Description().String()
	return strings.ToUpper(text[:1]) + text[1:]
}

package apitest

import (
	"fmt"
	"net/http"
	"strings"
)

// Table is a game under test.
type Table struct {
	Client
	ID   string
	Path string // such as "games/g_7k2m9x4qw8ve"
}

// Start creates a game from a request body.
func (c Client) Start(body string) Table {
	c.T.Helper()
	return c.Table(c.Post("games", body).Want(http.StatusCreated).Text("id"))
}

// Table returns a game that exists already.
func (c Client) Table(id string) Table { return Table{c, id, "games/" + id} }

// TurnBody writes a turn. The dice are digits: "33531".
func TurnBody(player, dice, box string) string {
	values := strings.Join(strings.Split(dice, ""), ",")
	return fmt.Sprintf(`{"player":%s,"dice":[%s],"box":%q}`, Encode(player), values, box)
}

// Offer sends a turn that may be refused.
func (g Table) Offer(player, dice, box string) Reply {
	g.T.Helper()
	return g.Post(g.Path+"/turns", TurnBody(player, dice, box))
}

// Play sends a turn that must be accepted.
func (g Table) Play(player, dice, box string) Reply {
	g.T.Helper()
	return g.Offer(player, dice, box).Want(http.StatusCreated)
}

// Game fetches the game.
func (g Table) Game() Reply {
	g.T.Helper()
	return g.Get(g.Path).Want(http.StatusOK)
}

// Finish plays every turn that is left, each into its player's first open box. The dice cannot be five alike.
func (g Table) Finish(dice string) Reply {
	g.T.Helper()
	game := g.Game()
	for game.Text("status") == "in_progress" {
		next := game.Text("next_player")
		game = g.Play(next, dice, game.Text(fmt.Sprintf(`players.#(id==%q).open_boxes.0`, next)))
	}
	return game
}

// YahtzeeBoxes are the boxes of a Yahtzee card, in order.
var YahtzeeBoxes = strings.Fields(`ones twos threes fours fives sixes
	three_of_a_kind four_of_a_kind full_house small_straight large_straight yahtzee chance`)

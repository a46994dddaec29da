package models

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// Join seats a latecomer, and makes a player if the name is new.
func (s Scope) Join(gameID, idOrName string) (*Receipt, error) {
	return s.locked().changeGame(gameID, func(tx *txn, game *storedGame) error {
		player, err := tx.findOrAddPlayer(idOrName)
		if err != nil {
			return problem.At("/player", err)
		}
		defer game.showAs(player)
		return game.apply(game.Join(player.ID, player.Name))
	})
}

// showAs gives a player who has just been seated their colour.
func (g *storedGame) showAs(player playerRow) {
	if seat, seated := g.SeatOf(player.ID); seated {
		g.Seats[seat].Colour = player.Colour
	}
}

// SeatChange holds what to change about a seat. A nil field stays as it is.
type SeatChange struct {
	Left *bool
	Seat *int
	// Player is the id or the name of someone who takes the seat over, card and all.
	Player *string
}

// ChangeSeat lets a player leave, come back, move or hand their seat over.
func (s Scope) ChangeSeat(gameID, idOrName string, change SeatChange) (*Receipt, error) {
	return s.locked().changeGame(gameID, func(tx *txn, game *storedGame) error {
		seat, err := tx.findSeat(game, idOrName)
		if err != nil {
			return asNotFound(err)
		}
		if change.Player != nil {
			err = tx.handOver(game, seat, *change.Player)
		}
		if change.Left != nil && err == nil {
			err = game.apply(game.SetLeft(seat, *change.Left))
		}
		if change.Seat != nil && err == nil {
			err = problem.At("/seat", game.apply(game.MoveSeat(seat, *change.Seat)))
		}
		return err
	})
}

func (tx *txn) handOver(game *storedGame, seat int, idOrName string) error {
	if tx.key.GameID != "" {
		return problem.Forbidden.New("access.hand_over")
	}
	player, err := tx.findOrAddPlayer(idOrName)
	if err != nil || player.ID == game.Seats[seat].Player {
		return problem.At("/player", err)
	}
	tx.overwrites = overwriting{action: SeatHandedOver}
	defer game.showAs(player)
	return game.apply(game.HandOver(seat, player.ID, player.Name))
}

// RemoveSeat takes a player who has no turns out of a game.
func (s Scope) RemoveSeat(gameID, idOrName string) (*Receipt, error) {
	return s.changeGame(gameID, func(tx *txn, game *storedGame) error {
		seat, err := tx.findSeat(game, idOrName)
		if err != nil {
			return asNotFound(err)
		}
		tx.overwrites = overwriting{action: SeatRemoved}
		return game.apply(game.RemoveSeat(seat))
	})
}

// asNotFound is for a player who was named in a path, not in a body or a query.
func asNotFound(err error) error {
	if problem.CodeOf(err) == problem.UnknownPlayer {
		return problem.NotFound.With(problem.MessageOf(err))
	}
	return err
}

// findSeat finds the seat of a player who is named by id or by name.
func (tx *txn) findSeat(game *storedGame, idOrName string) (int, error) {
	for i := range game.Seats {
		if game.Seats[i].Player == idOrName || game.Seats[i].Name == idOrName {
			return i, nil
		}
	}
	if player, err := tx.findPlayer(idOrName); err == nil {
		if seat, ok := game.SeatOf(player.ID); ok {
			return seat, nil
		}
		if seat, ok := game.SeatOf(tx.seatedAndMergedWith(game, player.ID)); ok {
			return seat, nil
		}
	}
	return 0, problem.UnknownPlayer.New("seat.not_found", idOrName)
}

// seatedAndMergedWith finds a seat's player who has been merged since the game was read, which PostgreSQL
// allows while the game is locked. It is one statement, so that no further merge can fall within it.
func (tx *txn) seatedAndMergedWith(game *storedGame, player string) string {
	seated := make([]string, len(game.Seats))
	for i, seat := range game.Seats {
		seated[i] = seat.Player
	}
	heir := tx.Model(&playerRow{}).Select("COALESCE(NULLIF(merged_into, ''), id)").Where("id = ?", player)
	merged, _ := take[playerRow](tx, tx.Where("id IN ? AND (?) IN (id, merged_into)", seated, heir))
	return merged.ID
}

// seatRow is also kept as JSON, in a revision's snapshot. That is a stored format: only add to it.
type seatRow struct {
	GameSeq      int64         `json:"-"`
	Seat         int           `json:"-"`
	HouseholdID  string        `json:"-"`
	PlayerID     string        `json:"player"`
	HeirID       string        `json:"heir,omitempty" gorm:"->"` // if that player has been merged
	PlayerName   string        `json:"name" gorm:"->"`           // the heir's, if there is one
	HasLeft      bool          `json:"left"`
	Entry        scoring.Entry `json:"entry"`
	Boxes        string        `json:"boxes"`
	YahtzeeBonus int           `json:"yahtzee_bonus"`
	Total        int           `json:"total"`
	Colour       int           `json:"colour" gorm:"->"` // the heir's, likewise
}

// markDamaged makes seat and fill fail.
func (row *seatRow) markDamaged(why error) { row.Entry, row.Boxes = "unreadable", why.Error() }

func (row seatRow) seat(rules *scoring.Rules, joker scoring.Joker) (scoring.Seat, error) {
	seat, err := domain.WrittenSeat{Entry: row.Entry, Total: row.Total, Boxes: row.fill}.Seat(rules, joker)
	seat.Player, seat.Name, seat.Left = cmp.Or(row.HeirID, row.PlayerID), row.PlayerName, row.HasLeft
	seat.Colour = row.Colour
	return seat, err
}

// fill is the inverse of encodeBoxes.
func (row seatRow) fill(card scoring.Card) (scoring.Card, error) {
	numbers := make([]int, 0, 16)
	for text := range strings.SplitSeq(row.Boxes, " ") {
		number, err := strconv.Atoi(text)
		if err != nil {
			return card, err
		}
		numbers = append(numbers, number)
	}
	switch card, err := card.WithAll(numbers); {
	case err != nil:
		return card, err
	case len(numbers) > card.Filled():
		return card.WithColumnBonuses(numbers[card.Filled():])
	default:
		return card.WithYahtzeeBonus(row.YahtzeeBonus)
	}
}

// nextSeats holds results only for a finished game, so that most turns leave the seats alone.
func (g *storedGame) nextSeats(household string) []seatRow {
	finished := g.cardsAreFull()
	rows := make([]seatRow, len(g.Seats))
	for i, seat := range g.Seats {
		rows[i] = seatRow{
			GameSeq: g.row.Seq, Seat: i + 1, HouseholdID: household,
			PlayerID: seat.Player, PlayerName: seat.Name, Colour: seat.Colour, HasLeft: seat.Left, Entry: seat.Entry,
		}
		if old := slices.IndexFunc(g.origins, func(old seatRow) bool { return old.HeirID == seat.Player }); old >= 0 {
			rows[i].PlayerID, rows[i].HeirID = g.origins[old].PlayerID, seat.Player
		}
		if finished && !seat.Left {
			rows[i].Boxes = encodeBoxes(seat.Card)
			rows[i].YahtzeeBonus, rows[i].Total = seat.Card.Totals().YahtzeeBonus, seat.Total()
		}
	}
	return rows
}

// encodeBoxes writes a full card's points. With several columns, the Yahtzee bonus of each follows, if that is known.
func encodeBoxes(card scoring.Card) string {
	if !card.Full() {
		return ""
	}
	numbers := make([]string, card.Filled())
	for place := range numbers {
		points, _ := card.At(place)
		numbers[place] = strconv.Itoa(points)
	}
	if columns := len(card.Rules().Columns); columns > 1 && !card.Column(0).Unsplit {
		for column := range columns {
			numbers = append(numbers, strconv.Itoa(card.Column(column).Totals.YahtzeeBonus))
		}
	}
	return strings.Join(numbers, " ")
}

var (
	seatColumns = selecting(`game_seq, seat, has_left, entry, boxes, yahtzee_bonus, total,
		player_id, players.merged_into AS heir_id, COALESCE(heir.name, players.name) AS player_name,
		COALESCE(heir.colour, players.colour) AS colour`)
	seatsWithPlayers = clause.From{Joins: []clause.Join{{Expression: gorm.Expr(
		"JOIN players ON players.id = player_id LEFT JOIN players heir ON heir.id = players.merged_into")}}}
)

// seatsOf returns the seats of each game, in order.
func (tx *txn) seatsOf(games []int64) map[int64][]seatRow {
	query := tx.Table("seats").Clauses(seatColumns, seatsWithPlayers).
		Where("game_seq IN ?", games).Order("game_seq, seat")
	seats := make(map[int64][]seatRow, len(games))
	for _, row := range findEvenDamaged(tx, query, 4*len(games), (*seatRow).markDamaged) {
		seats[row.GameSeq] = append(seats[row.GameSeq], row)
	}
	return seats
}

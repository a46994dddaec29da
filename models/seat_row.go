package models

import (
	"strconv"
	"strings"

	"dicepad/models/domain"
	"dicepad/scoring"
)

type seatRow struct {
	GameSeq      int64
	Seat         int
	HouseholdID  string
	PlayerID     string
	PlayerName   string `gorm:"->"` // joined from players
	HasLeft      bool
	Entry        scoring.Entry
	Boxes        string
	YahtzeeBonus int
	Total        int
}

func (seatRow) TableName() string { return "seats" }

func (row seatRow) seat(rules *scoring.Rules, joker scoring.Joker) (scoring.Seat, error) {
	seat, err := domain.WrittenSeat{Entry: row.Entry, Total: row.Total, Boxes: row.fill}.Seat(rules, joker)
	seat.Player, seat.Name, seat.Left = row.PlayerID, row.PlayerName, row.HasLeft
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
func (g *storedGame) nextSeats() []seatRow {
	finished := g.cardsAreFull()
	rows := make([]seatRow, len(g.Seats))
	for i, seat := range g.Seats {
		rows[i] = seatRow{
			GameSeq: g.row.Seq, Seat: i + 1, HouseholdID: g.row.HouseholdID,
			PlayerID: seat.Player, PlayerName: seat.Name, HasLeft: seat.Left, Entry: seat.Entry,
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

// seatsOf returns the seats of each game, in order. It scans by hand, since every read of a game comes here.
func (tx *txn) seatsOf(games []int64) (map[int64][]seatRow, error) {
	// A seat has an heir only until a merge is settled.
	rows, err := tx.Raw(`SELECT game_seq, seat, COALESCE(heir.id, player_id), COALESCE(heir.name, players.name),
			has_left, entry, boxes, yahtzee_bonus, total
		FROM seats JOIN players ON players.id = player_id LEFT JOIN players heir ON heir.id = players.merged_into
		WHERE game_seq IN ? ORDER BY game_seq, seat`, games).Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	seats := make(map[int64][]seatRow, len(games))
	row := seatRow{HouseholdID: tx.household}
	for rows.Next() {
		err := rows.Scan(&row.GameSeq, &row.Seat, &row.PlayerID, &row.PlayerName, &row.HasLeft,
			(*string)(&row.Entry), &row.Boxes, &row.YahtzeeBonus, &row.Total)
		if err != nil {
			row.Entry = "unreadable" // which makes its game damaged, and no other
		}
		seats[row.GameSeq] = append(seats[row.GameSeq], row)
	}
	return seats, rows.Err()
}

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
	rules, rest := card.Rules(), row.Boxes
	for place := range rules.Boxes {
		var text string
		text, rest, _ = strings.Cut(rest, " ")
		points, err := strconv.Atoi(text)
		if err != nil {
			return card, err
		}
		if card, err = card.With(rules.Boxes[place].ID, points); err != nil {
			return card, err
		}
	}
	return card.WithYahtzeeBonus(row.YahtzeeBonus)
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

func encodeBoxes(card scoring.Card) string {
	if !card.Full() {
		return ""
	}
	boxes := make([]string, card.Filled())
	for place := range boxes {
		points, _ := card.At(place)
		boxes[place] = strconv.Itoa(points)
	}
	return strings.Join(boxes, " ")
}

package models

import (
	"strconv"
	"strings"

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

func (row seatRow) seat(rules *scoring.Rules, joker scoring.Joker) (seat scoring.Seat, err error) {
	switch row.Entry {
	case scoring.FromTotal:
		seat, err = scoring.TotalSeat(rules, row.Total)
	case scoring.FromBoxes:
		if seat.Card, err = row.card(rules); err == nil {
			seat, err = scoring.BoxesSeat(seat.Card)
		}
	default:
		seat = scoring.DiceSeat(rules, joker)
	}
	seat.Player, seat.Name, seat.Left = row.PlayerID, row.PlayerName, row.HasLeft
	return seat, err
}

// card is the inverse of encodeBoxes.
func (row seatRow) card(rules *scoring.Rules) (scoring.Card, error) {
	card, rest := rules.EmptyCard(), row.Boxes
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

// seatRows holds results only for a finished game, so that most turns leave the seats alone.
func (g *Game) seatRows() []seatRow {
	finished := g.Game.Status() == scoring.Finished
	rows := make([]seatRow, len(g.Seats))
	for i, seat := range g.Seats {
		rows[i] = seatRow{
			GameSeq: g.stored.Seq, Seat: i + 1, HouseholdID: g.stored.HouseholdID,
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

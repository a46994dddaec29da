package importing

import (
	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

// A file's header may change, and earlier releases remembered no choices. So a spreadsheet's new games are also held
// against those that were imported: under other rules, or with a column more or less, they would be stored twice.

// dayResult is a player's total on some day.
type dayResult struct {
	day  domain.Day
	seat Seat
}

// noteLookalikes takes the imported games that the file does not account for.
func (p *Plan) noteLookalikes(games []*Game) {
	for _, game := range games {
		for _, seat := range game.Seats {
			if game.ImportID != "" && !game.HasTurns && len(p.file.Columns) > 0 {
				key := dayResult{game.PlayedOn, seat}
				p.lookalikes[key] = append(p.lookalikes[key], game)
			}
		}
	}
}

// checkIsNoLookalike finds a game of the same day which has all of a new one's results, or none that this lacks.
// One result alone may be equal by chance.
func (p *Plan) checkIsNoLookalike(record *domain.Record) error {
	shared := map[*Game]int{}
	for _, seat := range record.Seats {
		games := p.lookalikes[dayResult{record.PlayedOn, Seat{Player: p.whoIs(seat.Name), Total: seat.Total()}}]
		for _, game := range games[:min(len(games), maxReadings)] {
			if shared[game]++; shared[game] > 1 && shared[game] == min(len(game.Seats), len(record.Seats)) {
				return problem.Conflict.New("import.lookalike", record.Source.Row, game.id(), game.ImportID)
			}
		}
	}
	return nil
}

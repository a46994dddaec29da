package importing

import (
	"cmp"
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

// These keep each commit of an import to a few milliseconds.
const (
	namesPerBatch = 200
	seatsPerBatch = 100
)

// PlayerBatches returns the players that the file lists, under their present names.
// One with many merged names comes in several parts.
func (p *Plan) PlayerBatches() (batches [][]domain.PlayerRecord) {
	var batch []domain.PlayerRecord
	names := 0
	for _, player := range p.file.Players {
		for rest, more := player.MergedNames, true; more; more = len(rest) > 0 {
			count := min(len(rest), namesPerBatch)
			player.MergedNames, rest = rest[:count], rest[count:]
			batch = append(batch, player)
			if names += 1 + count; names >= namesPerBatch {
				batches, batch, names = append(batches, batch), nil, 0
			}
		}
	}
	return append(batches, batch)
}

// StoreGames reads the file again, and hands its new games over in batches. The new rule sets must be in OwnRules.
func (p *Plan) StoreGames(store func([]*domain.Record) error) error {
	var batch []*domain.Record
	place, seats := -1, 0
	for record, err := range p.file.Games {
		if err != nil {
			return err
		}
		if place++; !p.wanted[place] {
			continue
		}
		record = p.renamed(record)
		record.Rules = cmp.Or(p.OwnRules[record.Rules.ID], record.Rules)
		batch = append(batch, record)
		if seats += len(record.Seats); seats >= seatsPerBatch {
			if err := store(batch); err != nil {
				return err
			}
			batch, seats = nil, 0
		}
	}
	return store(batch)
}

// WithOwnPlayers replaces the names by which a file's seats and turns know their players with ids.
func WithOwnPlayers(game domain.Game, ids map[string]string) (domain.Game, error) {
	game.Seats, game.Turns = slices.Clone(game.Seats), slices.Clone(game.Turns)
	for i, seat := range game.Seats {
		game.Seats[i].Player = ids[seat.Name]
		if first, _ := game.SeatOf(ids[seat.Name]); first != i {
			return game, problem.Conflict.New("import.merged_meanwhile", seat.Name)
		}
	}
	for i, turn := range game.Turns {
		game.Turns[i].Player = ids[turn.Player]
		game.LastTurnID = turn.ID
	}
	return game, nil
}

package importing

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// maxReadings bounds the ways in which the names of one game are tried, when several players have had each.
const maxReadings = 32

// recognize goes through a file before any game is judged, for what a later game can tell about an earlier one:
// who has been renamed, and which stored games are spoken for.
func (p *Plan) recognize(ctx context.Context, stored []Game) error {
	if len(stored) == 0 {
		return nil
	}
	spokenFor := map[*Game]bool{}
	// Two games that both have turns are never taken for one.
	mayHaveTwins := slices.ContainsFunc(stored, func(game Game) bool { return !game.HasTurns })
	for record, err := range p.file.Games {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		mayHaveTwins = mayHaveTwins || len(record.Turns) == 0
		if game, seen := p.find(record); seen {
			spokenFor[game] = true
			p.proveRenames(record, game)
			p.compareMatches(record, game)
		}
	}
	if !mayHaveTwins {
		return nil
	}
	free := byResult{}
	for i := range stored {
		if game := &stored[i]; game.Finished && game.PlayedOn != "" && !spokenFor[game] {
			key := resultKey(game.Rules, game.PlayedOn, game.Seats)
			free[key] = append(free[key], game)
		}
	}
	err := p.findTwins(ctx, free)
	for _, games := range free {
		p.noteLookalikes(games)
	}
	return err
}

// byResult holds stored games under their resultKey.
type byResult map[string][]*Game

// resultKey is equal for games with the same rules, day, players and totals, in whatever seats.
func resultKey(rules string, day domain.Day, seats []Seat) string {
	var results []string
	for _, seat := range seats {
		if !seat.Left {
			results = append(results, fmt.Sprint(seat.Player, "=", seat.Total))
		}
	}
	slices.Sort(results)
	return fmt.Sprint(rules, day, results)
}

// findTwins pairs a file's unknown games with stored ones that have the same result, one for one.
func (p *Plan) findTwins(ctx context.Context, free byResult) error {
	place := 0
	for record, err := range p.file.Games {
		if err := cmp.Or(err, ctx.Err()); err != nil || len(free) == 0 {
			return err
		}
		if twin := p.takeTwin(record, free); twin != nil {
			p.twins[place] = true
			p.proveRenames(record, twin)
		}
		place++
	}
	return nil
}

func (p *Plan) takeTwin(record *domain.Record, free byResult) *Game {
	if _, seen := p.find(record); seen || len(record.Faults) > 0 || record.Status() != scoring.Finished {
		return nil
	}
	for _, seats := range p.readings(record) {
		key := resultKey(cmp.Or(p.OwnRules[record.Rules.ID], record.Rules).ID, record.PlayedOn, seats)
		games := free[key]
		place := slices.IndexFunc(games, func(game *Game) bool { return !game.HasTurns || len(record.Turns) == 0 })
		if place >= 0 {
			games[0], games[place] = games[place], games[0]
			free[key] = games[1:]
			return games[0]
		}
	}
	return nil
}

// readings lists who a game's names could be: first whoever has each now, then those who had it.
func (p *Plan) readings(record *domain.Record) [][]Seat {
	readings := [][]Seat{nil}
	for _, seat := range record.Seats {
		if seat.Left {
			continue
		}
		key := domain.NameKey(p.present(seat.Name))
		bearers := p.formerly[key][:min(len(p.formerly[key]), maxReadings)]
		if present := p.players[key]; present != "" {
			bearers = slices.Concat([]string{present}, bearers)
		}
		var longer [][]Seat
		for _, reading := range readings {
			for _, player := range bearers[:min(len(bearers), maxReadings-len(longer))] {
				longer = append(longer, slices.Concat(reading, []Seat{{Player: player, Total: seat.Total()}}))
			}
		}
		readings = longer
	}
	return readings
}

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

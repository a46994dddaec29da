package importing

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring"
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

package archive

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"time"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// maxFingerprints is far more than a game gathers, at one for each move to another household.
const maxFingerprints = 32

var fingerprintShape = regexp.MustCompile(`^[\w-]{1,64}$`)

// record checks a game as closely as if it were played now, since a file can be edited. It is never nil.
func (g game) record(house []domain.RuleSet) (*domain.Record, error) {
	known := slices.Concat(g.Fingerprints, []string{g.ID})
	slices.Sort(known)
	r := &domain.Record{Fingerprints: slices.Compact(known)}
	r.ID, r.NextGame = g.ID, g.NextGame
	r.Abandoned, r.Deleted = g.Abandoned, g.Deleted
	r.StartedAt, r.CreatedAt, r.FinishedAt = g.StartedAt, g.CreatedAt, g.FinishedAt
	misshapen := func(text string) bool { return !fingerprintShape.MatchString(text) }
	if len(r.Fingerprints) > maxFingerprints || slices.ContainsFunc(r.Fingerprints, misshapen) ||
		g.NextGame != "" && misshapen(g.NextGame) {
		return r, problem.Invalid.New("archive.game_id")
	}
	err := cmp.Or(g.readSettings(r, house), checkTime(g.StartedAt), checkTime(g.CreatedAt), checkTime(g.FinishedAt))
	if err != nil {
		return r, err
	}
	for _, written := range g.Players {
		seat, err := written.seat(r.Rules, r.Joker)
		if err == nil {
			r.Table, err = r.Seated(seat)
		}
		if err != nil {
			return r, err
		}
	}
	if err := g.checkSeats(r.Table); err != nil {
		return r, err
	}
	turns, err := g.turns(r.Rules, r.Seats)
	if err == nil {
		r.Table, err = r.Replay(turns)
	}
	return r, err
}

func (g game) readSettings(r *domain.Record, house []domain.RuleSet) (err error) {
	if r.Rules = findRules(house, g.Rules); r.Rules == nil {
		if r.Rules, err = scoring.ParseRules(g.Rules); err != nil {
			return err
		}
	}
	var jokerErr, orderErr, nameErr, noteErr, tagErr, dayErr, clientErr error
	r.Joker, jokerErr = r.Rules.ParseJoker(g.Joker)
	r.Order, orderErr = scoring.ParseTurnOrder(g.TurnOrder)
	r.Name, nameErr = domain.CleanLabel(g.Name)
	r.Note, noteErr = domain.CleanNote(g.Note)
	r.Tag, tagErr = domain.CleanLabel(g.Tag)
	if g.ClientID != "" {
		r.ClientID, clientErr = domain.ParseClientID(g.ClientID)
	}
	if g.PlayedOn != "" {
		r.PlayedOn, dayErr = domain.ParseDay(g.PlayedOn)
	}
	return cmp.Or(jokerErr, orderErr, nameErr, noteErr, tagErr, dayErr, clientErr)
}

// checkTime refuses a time whose offset takes it out of the years that RFC 3339 can write.
func checkTime(t time.Time) error {
	if year := t.UTC().Year(); year < 1 || year > 9999 {
		return problem.Invalid.New("archive.year", year)
	}
	return nil
}

func (s seat) seat(rules *scoring.Rules, joker scoring.Joker) (scoring.Seat, error) {
	seat, err := domain.WrittenSeat{Entry: s.Entry, Total: s.Total, Boxes: s.fill}.Seat(rules, joker)
	name, nameErr := domain.CleanPlayerName(s.Name)
	seat.Player, seat.Name, seat.Left = name, name, s.Left
	return seat, cmp.Or(err, nameErr)
}

func (s seat) fill(empty scoring.Card) (scoring.Card, error) {
	return domain.CopyCard(empty, s.Boxes, s.YahtzeeBonus, (*scoring.Rules).ParseBox)
}

func (g game) checkSeats(table scoring.Game) error {
	past := slices.ContainsFunc(table.Seats, func(s scoring.Seat) bool { return s.Entry != scoring.FromDice })
	live := slices.ContainsFunc(table.Seats, func(s scoring.Seat) bool { return s.Entry == scoring.FromDice || s.Left })
	switch {
	case past && (live || g.Abandoned || len(g.Turns) > 0):
		return problem.Invalid.New("archive.past_game")
	case !slices.ContainsFunc(table.Seats, func(s scoring.Seat) bool { return !s.Left }):
		return problem.Invalid.New("archive.nobody_stayed")
	default:
		return nil
	}
}

func (g game) turns(rules *scoring.Rules, seats []scoring.Seat) ([]scoring.Turn, error) {
	turns := make([]scoring.Turn, len(g.Turns))
	lastID := 0
	for i, t := range g.Turns {
		if t.ID <= lastID || t.ID > math.MaxInt32/2 || t.Seat < 1 || t.Seat > len(seats) {
			return nil, problem.Invalid.New("archive.turn_order", t.ID)
		}
		move, err := t.move(rules)
		if err = cmp.Or(err, checkTime(t.At)); err != nil {
			return nil, problem.Invalid.New("archive.in_turn", t.ID, problem.MessageOf(err))
		}
		turns[i] = scoring.Turn{ID: t.ID, Player: seats[t.Seat-1].Player, At: t.At, Move: move}
		lastID = t.ID
	}
	return turns, nil
}

func (t turn) move(rules *scoring.Rules) (move scoring.Move, err error) {
	move = scoring.Move{Box: t.Box, Scratch: t.Scratch}
	if len(t.Dice) > 0 {
		move.Dice, err = rules.NewRoll(t.Dice)
	}
	if t.Points != nil {
		move.Points, move.HasPoints = *t.Points, true
	}
	return move, cmp.Or(err, rules.CheckMove(move))
}

package archive

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"time"

	"dicepad/models"
	"dicepad/scoring"
)

// maxFingerprints is far more than a game gathers, at one for each move to another household.
const maxFingerprints = 32

var fingerprintShape = regexp.MustCompile(`^[\w-]{1,64}$`)

// record checks a game as closely as if it were played now, since a file can be edited. It is never nil.
func (g game) record() (*models.Record, error) {
	r := &models.Record{Fingerprints: slices.Compact(slices.Sorted(slices.Values(append(g.Fingerprints, g.ID))))}
	r.Abandoned, r.Deleted, r.CreatedAt, r.FinishedAt = g.Abandoned, g.Deleted, g.CreatedAt, g.FinishedAt
	if len(r.Fingerprints) > maxFingerprints || slices.ContainsFunc(r.Fingerprints, func(text string) bool { return !fingerprintShape.MatchString(text) }) {
		return r, fault("The game's id is missing, or it or a fingerprint is damaged.")
	}
	if err := cmp.Or(g.readSettings(r), checkTime(g.CreatedAt), checkTime(g.FinishedAt)); err != nil {
		return r, err
	}
	for _, written := range g.Players {
		seat, err := written.seat(r.Rules, r.Joker)
		if err == nil {
			r.Game.Game, err = r.Seated(seat)
		}
		if err != nil {
			return r, err
		}
	}
	if err := g.checkSeats(r.Game.Game); err != nil {
		return r, err
	}
	turns, err := g.turns(r.Seats)
	if err == nil {
		r.Game.Game, err = r.Replay(turns)
	}
	return r, err
}

// fault is an error whose text is a sentence for the user.
func fault(format string, args ...any) error { return fmt.Errorf(format, args...) }

func (g game) readSettings(r *models.Record) (err error) {
	if r.Rules, err = scoring.ParseRules(g.Rules); err != nil {
		return err
	}
	var jokerErr, orderErr, nameErr, dayErr error
	r.Joker, jokerErr = r.Rules.ParseJoker(g.Joker)
	r.Order, orderErr = scoring.ParseTurnOrder(g.TurnOrder)
	r.Name, nameErr = models.CleanLabel(g.Name)
	if g.PlayedOn != "" {
		r.PlayedOn, dayErr = models.ParseDay(g.PlayedOn)
	}
	return cmp.Or(jokerErr, orderErr, nameErr, dayErr)
}

// checkTime refuses a time whose offset takes it out of the years that RFC 3339 can write.
func checkTime(t time.Time) error {
	if year := t.UTC().Year(); year < 1 || year > 9999 {
		return fault("The year %d is out of range.", year)
	}
	return nil
}

func (s seat) seat(rules *scoring.Rules, joker scoring.Joker) (seat scoring.Seat, err error) {
	switch s.Entry {
	case scoring.FromDice:
		seat = scoring.DiceSeat(rules, joker)
	case scoring.FromTotal:
		seat, err = scoring.TotalSeat(rules, s.Total)
	case scoring.FromBoxes:
		if seat.Card, err = models.CopyCard(rules.EmptyCard(), s.Boxes, s.YahtzeeBonus); err == nil {
			seat, err = scoring.BoxesSeat(seat.Card)
		}
	default:
		err = fault("%.20q is not a kind of entry.", s.Entry)
	}
	name, nameErr := models.CleanPlayerName(s.Name)
	seat.Player, seat.Name, seat.Left = name, name, s.Left
	return seat, cmp.Or(err, nameErr)
}

func (g game) checkSeats(table scoring.Game) error {
	past := slices.ContainsFunc(table.Seats, func(s scoring.Seat) bool { return s.Entry != scoring.FromDice })
	live := slices.ContainsFunc(table.Seats, func(s scoring.Seat) bool { return s.Entry == scoring.FromDice || s.Left })
	switch {
	case past && (live || g.Abandoned || len(g.Turns) > 0):
		return fault("A past game has only results: no dice, and nobody who left or gave up.")
	case !slices.ContainsFunc(table.Seats, func(s scoring.Seat) bool { return !s.Left }):
		return fault("The game has no player who stayed.")
	default:
		return nil
	}
}

func (g game) turns(seats []scoring.Seat) ([]scoring.Turn, error) {
	turns := make([]scoring.Turn, len(g.Turns))
	lastID := 0
	for i, t := range g.Turns {
		if t.ID <= lastID || t.ID > math.MaxInt32/2 || t.Seat < 1 || t.Seat > len(seats) {
			return nil, fault("Turn %d is out of order, or names no seat of its game.", t.ID)
		}
		dice, err := scoring.NewDice(t.Dice)
		if err = cmp.Or(err, checkTime(t.At)); err != nil {
			return nil, fault("Turn %d: %v", t.ID, err)
		}
		turns[i] = scoring.Turn{ID: t.ID, Player: seats[t.Seat-1].Player, At: t.At, Move: scoring.Move{Dice: dice, Box: t.Box, Scratch: t.Scratch}}
		lastID = t.ID
	}
	return turns, nil
}

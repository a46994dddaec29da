package models

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"dicepad/scoring"
)

// A game's turns are stored in one column, so that a turn costs one row to read
// and one to write however long the game has run. Each line is a turn:
//
//	id seat dice box scratch unix-time
//	7 2 33531 threes 0 1798225420
//	8 1 =25 full_house 0 1798225461
//	9 2 - ones 1 1798225502
//
// Points stand here only in place of dice. Otherwise scoring works them out on every read.
const turnFields = 6

func encodeTurns(game scoring.Game) string {
	log := make([]byte, 0, 40*len(game.Turns))
	for i := range game.Turns {
		turn := &game.Turns[i]
		seat, _ := game.SeatOf(turn.Player)
		scratch := " 0 "
		if turn.Scratch {
			scratch = " 1 "
		}
		log = append(strconv.AppendInt(log, int64(turn.ID), 10), ' ')
		log = append(strconv.AppendInt(log, int64(seat+1), 10), ' ')
		log = append(appendDice(log, turn.Move), ' ')
		log = append(append(log, turn.Box...), scratch...)
		log = append(strconv.AppendInt(log, turn.At.Unix(), 10), '\n')
	}
	return string(log)
}

func decodeTurns(log string, game scoring.Game) ([]scoring.Turn, error) {
	turns := make([]scoring.Turn, 0, strings.Count(log, "\n"))
	for line := range strings.Lines(log) {
		turn, err := decodeTurn(strings.TrimSuffix(line, "\n"), &game)
		if err != nil {
			return nil, fmt.Errorf("turn %q: %w", line, err)
		}
		turns = append(turns, turn)
	}
	return turns, nil
}

func decodeTurn(line string, game *scoring.Game) (scoring.Turn, error) {
	var fields [turnFields]string
	for i := range fields {
		fields[i], line, _ = strings.Cut(line, " ")
	}
	id, idErr := strconv.Atoi(fields[0])
	seat, seatErr := strconv.Atoi(fields[1])
	move, diceErr := decodeDice(fields[2], game.Rules)
	scratch, scratchErr := strconv.ParseBool(fields[4])
	at, atErr := strconv.ParseInt(fields[5], 10, 64)
	if err := errors.Join(idErr, seatErr, diceErr, scratchErr, atErr); err != nil {
		return scoring.Turn{}, err
	}
	if seat < 1 || seat > len(game.Seats) {
		return scoring.Turn{}, errors.New("no such seat")
	}
	move.Box, move.Scratch = scoring.Box(fields[3]), scratch
	return scoring.Turn{ID: id, Player: game.Seats[seat-1].Player, Move: move, At: time.Unix(at, 0).UTC()}, nil
}

// timeOfLastTurn is 1970 for a log that is damaged.
func timeOfLastTurn(log string) time.Time {
	seconds, _ := strconv.ParseInt(strings.TrimSpace(log[strings.LastIndex(log, " ")+1:]), 10, 64)
	return time.Unix(seconds, 0)
}

// appendDice writes a move's dice, or what it has in their place.
func appendDice(log []byte, move scoring.Move) []byte {
	switch {
	case move.Dice.Len() > 0:
		return append(log, move.Dice.String()...)
	case move.HasPoints:
		return strconv.AppendInt(append(log, '='), int64(move.Points), 10)
	default:
		return append(log, '-')
	}
}

func decodeDice(field string, rules *scoring.Rules) (scoring.Move, error) {
	if field == "-" {
		return scoring.Move{}, nil
	}
	if text, ok := strings.CutPrefix(field, "="); ok {
		points, err := strconv.Atoi(text)
		return scoring.Move{Points: points, HasPoints: true}, err
	}
	// Bare digits are read at a fraction of the cost of ParseRoll.
	values := make([]int, 0, scoring.Faces)
	for _, digit := range field {
		values = append(values, int(digit-'0'))
	}
	roll, err := rules.NewRoll(values)
	return scoring.Move{Dice: roll}, err
}

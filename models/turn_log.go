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
//
// Points are never stored here: scoring works them out on every read.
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
		log = append(append(log, turn.Dice.String()...), ' ')
		log = append(append(log, turn.Box...), scratch...)
		log = append(strconv.AppendInt(log, turn.At.Unix(), 10), '\n')
	}
	return string(log)
}

func decodeTurns(log string, seats []scoring.Seat) ([]scoring.Turn, error) {
	turns := make([]scoring.Turn, 0, strings.Count(log, "\n"))
	for line := range strings.Lines(log) {
		turn, err := decodeTurn(strings.TrimSuffix(line, "\n"), seats)
		if err != nil {
			return nil, fmt.Errorf("turn %q: %w", line, err)
		}
		turns = append(turns, turn)
	}
	return turns, nil
}

func decodeTurn(line string, seats []scoring.Seat) (scoring.Turn, error) {
	var fields [turnFields]string
	for i := range fields {
		fields[i], line, _ = strings.Cut(line, " ")
	}
	id, idErr := strconv.Atoi(fields[0])
	seat, seatErr := strconv.Atoi(fields[1])
	dice, diceErr := decodeDice(fields[2])
	scratch, scratchErr := strconv.ParseBool(fields[4])
	at, atErr := strconv.ParseInt(fields[5], 10, 64)
	if err := errors.Join(idErr, seatErr, diceErr, scratchErr, atErr); err != nil {
		return scoring.Turn{}, err
	}
	if seat < 1 || seat > len(seats) {
		return scoring.Turn{}, errors.New("no such seat")
	}
	return scoring.Turn{
		ID: id, Player: seats[seat-1].Player, At: time.Unix(at, 0).UTC(),
		Move: scoring.Move{Dice: dice, Box: scoring.Box(fields[3]), Scratch: scratch},
	}, nil
}

// decodeDice reads only bare digits, at a fraction of the cost of scoring.ParseDice.
func decodeDice(digits string) (scoring.Dice, error) {
	values := make([]int, 0, len(scoring.Dice{}))
	for _, digit := range digits {
		values = append(values, int(digit-'0'))
	}
	return scoring.NewDice(values)
}

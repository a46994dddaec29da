// Package scoring holds the rules: dice, boxes, rule sets, a card and a game.
//
// It is pure. A state and a move give a new state, and nothing here reads a
// clock, rolls a die or stores anything.
package scoring

import (
	"strings"
	"unicode"
)

// Faces is the number of sides of a die.
const Faces = 6

// Dice are the five values that a turn ended with, in the order given.
type Dice [5]int

// NewDice checks that values are five dice.
func NewDice(values []int) (Dice, error) {
	var dice Dice
	if len(values) != len(dice) {
		return Dice{}, refuse(InvalidDice, say("dice.count", len(values)))
	}
	for i, value := range values {
		if value < 1 || value > Faces {
			return Dice{}, refuse(InvalidDice, say("dice.face", value))
		}
		dice[i] = value
	}
	return dice, nil
}

// ParseDice reads dice written as "3,3,5,3,1", "3-3-5-3-1", "3 3 5 3 1" or "33531".
func ParseDice(text string) (Dice, error) {
	text = strings.TrimSpace(text)
	if text == "" {
		return Dice{}, refuse(InvalidDice, say("dice.none"))
	}
	separator := ""
	if i := strings.IndexAny(text, ",- "); i >= 0 {
		separator = text[i : i+1]
	}
	values := make([]int, 0, len(Dice{}))
	for part := range strings.SplitSeq(text, separator) {
		part = strings.TrimSpace(part)
		if len(part) != 1 || !unicode.IsDigit(rune(part[0])) {
			return Dice{}, refuse(InvalidDice, say("dice.unreadable", text))
		}
		values = append(values, int(part[0]-'0'))
	}
	return NewDice(values)
}

// String writes the dice as five digits, which ParseDice reads.
func (d Dice) String() string {
	var digits [len(d)]byte
	for i, value := range d {
		digits[i] = byte('0' + value)
	}
	return string(digits[:])
}

// FiveAlike reports whether all the dice show one face.
func (d Dice) FiveAlike() bool {
	return d == Dice{d[0], d[0], d[0], d[0], d[0]}
}

// distinctRolls lists the 252 rolls that differ in more than their order.
func distinctRolls() []Dice {
	var rolls []Dice
	var extend func(dice Dice, count, lowest int)
	extend = func(dice Dice, count, lowest int) {
		if count == len(dice) {
			rolls = append(rolls, dice)
			return
		}
		for face := lowest; face <= Faces; face++ {
			dice[count] = face
			extend(dice, count+1, face)
		}
	}
	extend(Dice{}, 0, 1)
	return rolls
}

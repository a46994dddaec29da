// Package scoring holds the rules: dice, boxes, rule sets, a card and a game.
//
// It is pure. A state and a move give a new state, and nothing here reads a
// clock, rolls a die or stores anything. Every refusal is a *problem.Error.
package scoring

import (
	"strings"
	"unicode"

	"dicepad/scoring/problem"
)

// Faces is the number of sides of a die.
const Faces = 6

// A rule set has five dice, or six.
const (
	fewestDice = 5
	mostDice   = 6
)

// Dice are what a turn ended with, in the order given. A roll of five leaves the last one 0, and no roll leaves all.
type Dice [mostDice]int

// NewRoll checks that values are as many dice as the rule set has.
func (r *Rules) NewRoll(values []int) (dice Dice, err error) {
	if len(values) != r.Dice {
		return Dice{}, problem.InvalidDice.New("dice.count", numberWord(r.Dice), len(values))
	}
	for i, value := range values {
		if value < 1 || value > Faces {
			return Dice{}, problem.InvalidDice.New("dice.face", value)
		}
		dice[i] = value
	}
	return dice, nil
}

var exampleRoll = Dice{3, 3, 5, 3, 1, 6}

// ParseRoll reads dice written as "3,3,5,3,1", "3-3-5-3-1", "3 3 5 3 1" or "33531".
func (r *Rules) ParseRoll(text string) (Dice, error) {
	example := exampleRoll[:r.Dice]
	text = strings.TrimSpace(text)
	if text == "" {
		return Dice{}, problem.InvalidDice.New("dice.none", numberWord(r.Dice), join(example, ""))
	}
	separator := ""
	if i := strings.IndexAny(text, ",- "); i >= 0 {
		separator = text[i : i+1]
	}
	values := make([]int, 0, mostDice)
	for part := range strings.SplitSeq(text, separator) {
		part = strings.TrimSpace(part)
		if len(part) != 1 || !unicode.IsDigit(rune(part[0])) {
			return Dice{}, problem.InvalidDice.New("dice.unreadable", join(example, ","), join(example, ""), text)
		}
		values = append(values, int(part[0]-'0'))
	}
	return r.NewRoll(values)
}

// Len counts the dice.
func (d Dice) Len() int {
	count := len(d)
	for count > 0 && d[count-1] == 0 {
		count--
	}
	return count
}

// Faces returns what each die shows.
func (d Dice) Faces() []int { return d[:d.Len()] }

// String writes the dice as digits, which ParseRoll reads.
func (d Dice) String() string {
	var digits [mostDice]byte
	for i, face := range d {
		digits[i] = byte('0' + face)
	}
	return string(digits[:d.Len()])
}

// AllAlike reports whether there are dice, and all show one face.
func (d Dice) AllAlike() bool {
	for _, face := range d.Faces() {
		if face != d[0] {
			return false
		}
	}
	return d[0] != 0
}

// tally counts the dice that show each face. Index 0 is unused.
type tally [Faces + 1]int8

func (d Dice) tally() (t tally) {
	for _, face := range d {
		if 1 <= face && face <= Faces {
			t[face]++
		}
	}
	return t
}

// distinctRolls lists the rolls that differ in more than their order: 252 of five dice, 462 of six.
func distinctRolls(dice int) (rolls []Dice) {
	var extend func(roll Dice, count, lowest int)
	extend = func(roll Dice, count, lowest int) {
		if count == dice {
			rolls = append(rolls, roll)
			return
		}
		for face := lowest; face <= Faces; face++ {
			roll[count] = face
			extend(roll, count+1, face)
		}
	}
	extend(Dice{}, 0, 1)
	return rolls
}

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

// A rule set has five dice, or six.
const (
	fewestDice = 5
	mostDice   = 6
)

// Roll is the dice that a turn ended with, in the order given. The zero Roll has none.
type Roll struct {
	faces [mostDice]int // 0 where there is no die
}

// NewRoll checks that values are as many dice as the rule set has.
func (r *Rules) NewRoll(values []int) (Roll, error) { return newRoll(values, r.Dice) }

// ParseRoll reads dice written as "3,3,5,3,1", "3-3-5-3-1", "3 3 5 3 1" or "33531".
func (r *Rules) ParseRoll(text string) (Roll, error) { return parseRoll(text, r.Dice) }

func newRoll(values []int, dice int) (roll Roll, err error) {
	if len(values) != dice {
		return Roll{}, refuse(InvalidDice, say("dice.count", numberWord(dice), len(values)))
	}
	for i, value := range values {
		if value < 1 || value > Faces {
			return Roll{}, refuse(InvalidDice, say("dice.face", value))
		}
		roll.faces[i] = value
	}
	return roll, nil
}

var exampleRoll = Roll{[mostDice]int{3, 3, 5, 3, 1, 6}}

func parseRoll(text string, dice int) (Roll, error) {
	example := exampleRoll.String()[:dice]
	text = strings.TrimSpace(text)
	if text == "" {
		return Roll{}, refuse(InvalidDice, say("dice.none", numberWord(dice), example))
	}
	separator := ""
	if i := strings.IndexAny(text, ",- "); i >= 0 {
		separator = text[i : i+1]
	}
	values := make([]int, 0, dice)
	for part := range strings.SplitSeq(text, separator) {
		part = strings.TrimSpace(part)
		if len(part) != 1 || !unicode.IsDigit(rune(part[0])) {
			withCommas := strings.Join(strings.Split(example, ""), ",")
			return Roll{}, refuse(InvalidDice, say("dice.unreadable", withCommas, example, text))
		}
		values = append(values, int(part[0]-'0'))
	}
	return newRoll(values, dice)
}

// Len counts the dice.
func (r Roll) Len() int {
	count := len(r.faces)
	for count > 0 && r.faces[count-1] == 0 {
		count--
	}
	return count
}

// Faces returns what each die shows.
func (r Roll) Faces() []int { return r.faces[:r.Len()] }

// String writes the dice as digits, which ParseRoll reads.
func (r Roll) String() string {
	var digits [mostDice]byte
	for i, face := range r.faces {
		digits[i] = byte('0' + face)
	}
	return string(digits[:r.Len()])
}

// Into is the move that puts the roll in a box.
func (r Roll) Into(box Box) Move {
	return Move{Dice: Dice(r.faces[:fewestDice]), sixthDie: r.faces[fewestDice], Box: box}
}

// tally counts the dice that show each face. Index 0 is unused.
type tally [Faces + 1]int8

func (r Roll) tally() (t tally) {
	for _, face := range r.faces {
		t[face]++
	}
	return t
}

// allAlike is false for no dice.
func (r Roll) allAlike() bool { return r.faces[0] != 0 && int(r.tally()[r.faces[0]]) == r.Len() }

// distinctRolls lists the rolls that differ in more than their order: 252 of five dice, 462 of six.
func distinctRolls(dice int) (rolls []Roll) {
	var extend func(roll Roll, count, lowest int)
	extend = func(roll Roll, count, lowest int) {
		if count == dice {
			rolls = append(rolls, roll)
			return
		}
		for face := lowest; face <= Faces; face++ {
			roll.faces[count] = face
			extend(roll, count+1, face)
		}
	}
	extend(Roll{}, 0, 1)
	return rolls
}

// Dice are a roll of five, which is what most rule sets have.
type Dice [fewestDice]int

// NewDice checks that values are five dice.
func NewDice(values []int) (Dice, error) {
	roll, err := newRoll(values, fewestDice)
	return Dice(roll.faces[:fewestDice]), err
}

// ParseDice reads five dice, as Rules.ParseRoll does.
func ParseDice(text string) (Dice, error) {
	roll, err := parseRoll(text, fewestDice)
	return Dice(roll.faces[:fewestDice]), err
}

// Roll returns the same dice as a Roll.
func (d Dice) Roll() Roll { return Move{Dice: d}.Roll() }

// String writes the dice as five digits, which ParseDice reads.
func (d Dice) String() string { return d.Roll().String() }

// FiveAlike reports whether all the dice show one face.
func (d Dice) FiveAlike() bool { return d == Dice{d[0], d[0], d[0], d[0], d[0]} }

package scoring

// Move is what a player does with the dice.
type Move struct {
	Dice    Dice
	Box     Box
	Scratch bool // write 0, whatever the dice would pay
}

// Option is a legal box for some dice, and what filling it earns.
type Option struct {
	Box          Box
	Points       int
	Joker        bool // the roll is an extra Yahtzee, played as a Joker
	UpperBonus   int  // earned by this very turn
	YahtzeeBonus int  // earned by this very turn
	Total        int  // of the card afterwards
}

// Options lists the legal boxes for the dice, in card order.
func (c Card) Options(dice Dice) []Option {
	legal := c.legalBoxes(dice)
	options := make([]Option, 0, len(c.rules.Boxes)-c.Filled())
	for place := range c.rules.Boxes {
		if legal.allows(place) {
			_, option := c.write(place, legal.points(place), legal.joker)
			options = append(options, option)
		}
	}
	return options
}

// Play makes a move, and returns the new card and what the move earned.
func (c Card) Play(move Move) (Card, Option, error) {
	place, ok := c.rules.places[move.Box]
	if !ok {
		return Card{}, Option{}, c.rules.unknownBox(string(move.Box))
	}
	legal := c.legalBoxes(move.Dice)
	if !legal.allows(place) {
		return Card{}, Option{}, c.whyNot(place, move.Dice)
	}
	points := 0
	if !move.Scratch {
		points = legal.points(place)
	}
	next, option := c.write(place, points, legal.joker)
	return next, option, nil
}

// legalBoxes says where a roll may go and what it pays there.
type legalBoxes struct {
	rules       *Rules
	tally       tally
	places      uint16
	joker       bool
	jokerValues bool
}

func (l legalBoxes) allows(place int) bool { return l.places>>place&1 == 1 }

func (l legalBoxes) points(place int) int {
	box := &l.rules.Boxes[place]
	if l.jokerValues && box.jokerPays > 0 {
		return box.jokerPays
	}
	return box.pays(l.tally)
}

// legalBoxes is the one judge of a roll. It serves both Options and Play, so
// what is offered and what is accepted cannot differ.
func (c Card) legalBoxes(dice Dice) legalBoxes {
	const upperPlaces = 1<<Faces - 1
	open := ^c.filled & uint16(1<<len(c.rules.Boxes)-1)
	legal := legalBoxes{rules: c.rules, tally: tallyOf(dice), places: open}
	if c.joker == noJoker || !dice.FiveAlike() || c.isOpen(c.fiveAlikePlace()) {
		return legal
	}

	own := dice[0] - 1
	legal.joker = true
	legal.jokerValues = !c.isOpen(own)
	if c.joker == forcedJoker {
		if c.isOpen(own) {
			legal.places = 1 << own
		} else if openLower := open &^ upperPlaces; openLower != 0 {
			legal.places = openLower
		}
	}
	return legal
}

// write fills a box and awards the bonuses that follow.
func (c Card) write(place, points int, joker bool) (Card, Option) {
	next := c.fill(place, points)
	if joker && c.EarnsYahtzeeBonus() {
		next.yahtzeeBonus += c.rules.YahtzeeBonus
	}
	before, after := c.Totals(), next.Totals()
	return next, Option{
		Box:          c.rules.Boxes[place].ID,
		Points:       points,
		Joker:        joker,
		UpperBonus:   after.UpperBonus - before.UpperBonus,
		YahtzeeBonus: after.YahtzeeBonus - before.YahtzeeBonus,
		Total:        after.Total,
	}
}

// whyNot explains why the dice may not go in a box.
func (c Card) whyNot(place int, dice Dice) *Refusal {
	var refusal *Refusal
	face := dice[0]
	switch {
	case !c.isOpen(place):
		refusal = refuse(BoxFilled, say("box.filled", c.rules.Boxes[place].Label, c.points[place]))
	case c.isOpen(face - 1):
		refusal = refuse(JokerBoxRequired, say("joker.upper_box", face, c.rules.Boxes[face-1].Label))
	default:
		refusal = refuse(JokerBoxRequired, say("joker.lower_box", face))
	}
	refusal.Options = c.Options(dice)
	return refusal
}

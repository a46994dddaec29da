package scoring

var say = Phrasebook{
	"box.filled":  "%s is already filled, with %d.",
	"box.none":    "Name the box to fill. Choose from: %s.",
	"box.unknown": "%s has no box called %.40q. Choose from: %s.",

	"card.bonus_needs_turns":   "A Yahtzee bonus of %d needs more turns than this card has had.",
	"card.bonus_needs_yahtzee": "A Yahtzee bonus of %d needs a Yahtzee in the Yahtzee box.",
	"card.bonus_steps":         "The Yahtzee bonus comes in steps of %d, so it cannot be %d.",
	"card.box_missing":         "%s is missing. A past game needs every box, with 0 for a scratch.",
	"card.box_twice":           "%s is given twice.",
	"card.impossible_points":   "No dice give %d in %s.",
	"card.no_bonus":            "These rules have no Yahtzee bonus, so it cannot be %d.",
	"card.total_range":         "A total in %s is 0 to %d, not %d.",

	"correction.box_taken":        "It has already filled that box.",
	"correction.in_the_way":       "%s's turn in round %d (%s) is in the way. %s",
	"correction.not_latest":       "Only a player's latest turn can be undone.",
	"correction.would_be_illegal": "After this correction it would be illegal: %s",

	"dice.count":      "A roll has five dice, not %d.",
	"dice.face":       "A die shows 1 to 6, not %d.",
	"dice.none":       "Give the five dice, as in dice=33531.",
	"dice.unreadable": "Write the dice as 3,3,5,3,1 or 33531, not as %.40q.",

	"game.abandoned":  "This game was abandoned. Resume it to go on.",
	"game.finished":   "This game is finished.",
	"game.turn_order": "%.40q is not a turn order. Choose from: %s.",

	"joker.lower_box": "Five %ds must go in a lower box while one is open.",
	"joker.unknown":   "%.40q is not a joker setting of %s. Choose from: %s.",
	"joker.upper_box": "Five %ds must go in %s while it is open.",

	"rules.unknown": "There are no rules called %.40q. Choose from: %s.",

	"seat.card_full":     "%s's card is full.",
	"seat.has_scored":    "%s has already scored, so the seat cannot be removed.",
	"seat.last_player":   "%s is the last player in this game. Abandon the game instead.",
	"seat.left":          "%s has left this game.",
	"seat.number":        "The seats are 1 to %d, so there is no seat %d.",
	"seat.result_stands": "%s's card is full, so the result stands.",
	"seat.taken":         "%s already has a seat in this game.",
	"seat.too_many":      "A game takes at most %d players.",

	"turn.no_seat":        "The player of turn %d has no seat in this game.",
	"turn.not_found":      "This game has no turn %d.",
	"turn.not_yours":      "It is %s's turn, not %s's.",
	"turn.round_mismatch": "This turn is for round %d, but %s is in round %d.",
}.Say

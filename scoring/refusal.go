package scoring

// Code names a kind of refusal. Codes reach clients, so they never change.
type Code string

// The reasons for which the rules refuse something.
const (
	InvalidDice        Code = "invalid_dice"
	InvalidPoints      Code = "invalid_points"
	UnknownBox         Code = "unknown_box"
	Invalid            Code = "invalid_request"
	NotFound           Code = "not_found"
	GameOver           Code = "game_over"
	PlayerDone         Code = "player_done"
	RoundMismatch      Code = "round_mismatch"
	NotYourTurn        Code = "not_your_turn"
	BoxFilled          Code = "box_filled"
	BoxOutOfOrder      Code = "box_out_of_order"
	JokerBoxRequired   Code = "joker_box_required"
	CorrectionConflict Code = "correction_conflict"
	Conflict           Code = "conflict"
	NoAdvice           Code = "no_advice"
)

// Refusal says why something is not allowed, in words for a player.
type Refusal struct {
	Code Code
	// Detail is Message in English.
	Detail  string
	Message Message
	// Field is the JSON pointer of the part of a definition or a move that is at fault, if one is.
	Field string
	// Options are the legal boxes, with BoxFilled, BoxOutOfOrder and JokerBoxRequired.
	// For a move with no dice, each is valued as a scratch.
	Options []Option
	// Turn is the id of the later turn in the way, with CorrectionConflict.
	Turn int
}

func (r *Refusal) Error() string { return r.Detail }

func refuse(code Code, message Message) *Refusal {
	return &Refusal{Code: code, Detail: message.String(), Message: message}
}

func (r *Refusal) in(field string) *Refusal {
	r.Field = field
	return r
}

package scoring

// Code names a kind of refusal. Codes reach clients, so they never change.
type Code string

// The reasons for which the rules refuse something.
const (
	InvalidDice        Code = "invalid_dice"
	UnknownBox         Code = "unknown_box"
	Invalid            Code = "invalid_request"
	NotFound           Code = "not_found"
	GameOver           Code = "game_over"
	PlayerDone         Code = "player_done"
	RoundMismatch      Code = "round_mismatch"
	NotYourTurn        Code = "not_your_turn"
	BoxFilled          Code = "box_filled"
	JokerBoxRequired   Code = "joker_box_required"
	CorrectionConflict Code = "correction_conflict"
	Conflict           Code = "conflict"
)

// Refusal says why something is not allowed, in words for a player.
type Refusal struct {
	Code Code
	// Detail is Message in English.
	Detail  string
	Message Message
	// Options are the legal boxes, with BoxFilled and JokerBoxRequired.
	Options []Option
	// Turn is the id of the later turn in the way, with CorrectionConflict.
	Turn int
}

func (r *Refusal) Error() string { return r.Detail }

func refuse(code Code, message Message) *Refusal {
	return &Refusal{Code: code, Detail: message.String(), Message: message}
}

package reply

// Ready is the data that a household's stream begins with.
type Ready struct {
	Me Me `json:"me,omitzero"`
}

// The other types only describe the streams in the OpenAPI document. Package stream writes their events.

// GameEvent is an event of a game's stream.
//
// @Description One server-sent event, field by field. Its data is sent as JSON.
type GameEvent struct {
	Event string `json:"event" enums:"game" example:"game"`
	// The game's version.
	ID   string `json:"id" example:"2"`
	Data Game   `json:"data"`
} // @name GameEvent

// HouseholdEvent is an event of a household's stream.
//
// @Description One server-sent event, field by field. Its data is sent as JSON.
type HouseholdEvent struct {
	// Today ready, game or refresh. Pass over any other.
	Event string `json:"event" example:"game"`
	// With game: its version.
	ID string `json:"id,omitempty" example:"2"`
	// With game, the whole Game. With ready and refresh, an empty object, or {"me": Me} if that was asked for.
	Data struct{} `json:"data"`
} // @name HouseholdEvent

package reply

// Health is the server's state.
type Health struct {
	Status string `json:"status" example:"ok"`
} // @name Health

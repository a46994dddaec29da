package reply

import "time"

// Health is the server's state.
type Health struct {
	Status string `json:"status" example:"ok"`
} // @name Health

// Server is what the home household's owner may know of the server.
type Server struct {
	Version string `json:"version" example:"v3.0.0"`
	// A file's full path, or a URL without its password.
	Database string `json:"database" example:"/home/ann/dicepad.db"`
	// When the newest backup was made.
	BackedUpAt *time.Time `json:"backed_up_at" format:"date-time" extensions:"x-nullable"`
	// The local network is let in, by --lan or by an owner.
	LAN bool `json:"lan" example:"true"`
	// How links start.
	URL string `json:"url" example:"http://192.168.1.20:8080"`
} // @name Server

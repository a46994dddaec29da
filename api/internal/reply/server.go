package reply

import (
	"time"

	"dicepad/models"
)

// Health is the server's state.
type Health struct {
	Status string `json:"status" example:"ok"`
} // @name Health

// Server is what the home household's owner may know of the server.
type Server struct {
	Version string `json:"version" example:"v3.0.0"`
	// A file's full path, or a URL without its password.
	Database string `json:"database" example:"/home/ann/dicepad.db"`
	Backups
	// The local network is let in, by --lan or by an owner.
	LAN bool `json:"lan" example:"true"`
	// A flag or PostgreSQL keeps lan from being changed.
	LANFixed bool `json:"lan_fixed" example:"false"`
	// How links start.
	URL string `json:"url" example:"http://192.168.1.20:8080"`
} // @name Server

// Backups is how the server's backups stand.
type Backups struct {
	// When the newest sound backup was made. There is no new one while nothing changes.
	BackedUpAt *time.Time `json:"backed_up_at" format:"date-time" extensions:"x-nullable"`
	// Where they go, unless the server makes none.
	Folder *string `json:"backups" extensions:"x-nullable" example:"/home/ann/dicepad.db.backups"`
	// Why the last one failed, if it did, in the words of the log.
	Failure *string `json:"backup_failure" extensions:"x-nullable" example:"cannot write in the folder /mnt/usb/dice"`
	// The ids of the home household's games that it found damaged.
	Damaged []string `json:"damaged"`
}

// NewBackups describes how they stand.
func NewBackups(state models.Backups) Backups {
	backups := Backups{BackedUpAt: orNull(state.Newest), Folder: orNull(state.Folder), Damaged: state.Damaged}
	if state.Failure != nil {
		backups.Failure = new(state.Failure.Error())
	}
	return backups
}

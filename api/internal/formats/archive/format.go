// Package archive writes and reads dicepad's own JSON: everything in a household but its keys.
//
// The types here are a stored format, kept apart from the API's replies so that
// those can grow freely. A change to them needs a new version, and every older
// version must still be read.
package archive

import (
	"time"

	"dicepad/scoring"
)

const (
	// FormatName is what the field "format" of an export says.
	FormatName    = "dicepad"
	formatVersion = 3
)

type household struct {
	Name     string `json:"name"`
	TimeZone string `json:"time_zone"`
}

type player struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	MergedNames []string `json:"merged_names"`
	FormerNames []string `json:"former_names,omitempty"` // folded, as names are compared
	Archived    bool     `json:"archived,omitzero"`
	FormerIDs   []string `json:"former_ids,omitempty"` // from version 3 on
	Colour      *int     `json:"colour,omitzero"`      // likewise
}

// ruleSet is a house rule set. Version 1 has none.
type ruleSet struct {
	ID       string `json:"id"`
	BaseID   string `json:"base"`
	Archived bool   `json:"archived"`
	scoring.Definition
}

type game struct {
	ID           string    `json:"id"`
	Fingerprints []string  `json:"fingerprints"`
	Name         string    `json:"name,omitempty"`
	Note         string    `json:"note,omitempty"`
	Tag          string    `json:"tag,omitempty"` // from version 3 on
	ClientID     string    `json:"client_id,omitempty"`
	NextGame     string    `json:"next_game,omitempty"`
	Rules        string    `json:"rules"`
	Joker        string    `json:"joker"`
	TurnOrder    string    `json:"turn_order"`
	Abandoned    bool      `json:"abandoned"`
	Deleted      bool      `json:"deleted"`
	PlayedOn     string    `json:"played_on,omitempty"`
	StartedAt    time.Time `json:"started_at,omitzero"` // version 1 has none
	CreatedAt    time.Time `json:"created_at"`
	UpdatedAt    time.Time `json:"updated_at"` // for people: an import sets it anew
	FinishedAt   time.Time `json:"finished_at,omitzero"`
	Players      []seat    `json:"players"`
	Turns        []turn    `json:"turns"`
}

// seat names its player, so that each game stands by itself.
type seat struct {
	Name  string        `json:"name"`
	Left  bool          `json:"left"`
	Entry scoring.Entry `json:"entry"`
	// Total is read only with the entry "total". Otherwise it is there for people.
	Total        int             `json:"total"`
	Boxes        map[string]*int `json:"boxes,omitempty"`
	YahtzeeBonus int             `json:"yahtzee_bonus,omitzero"`
}

type turn struct {
	ID      int         `json:"id"`
	Seat    int         `json:"seat"` // from 1
	Dice    []int       `json:"dice"`
	Points  *int        `json:"points,omitzero"` // in place of dice
	Box     scoring.Box `json:"box"`
	Scratch bool        `json:"scratch,omitzero"`
	At      time.Time   `json:"at"`
}

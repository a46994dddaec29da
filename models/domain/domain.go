// Package domain holds what dicepad stores, as plain values: games, names, days and the contents of a file.
// It knows no database, so that the readers of files can share it with package models.
package domain

import (
	"cmp"
	"slices"
	"strings"
)

// Household is the people who share players, games and keys.
type Household struct {
	ID       string
	Name     string
	TimeZone string
}

// Player is someone who plays in a household or, once they are merged, an id and a name that lead to another.
type Player struct {
	ID      string
	Name    string
	NameKey string
	Colour  int
	// Archived tells a pad not to offer the player.
	Archived   bool
	MergedInto string
	FormerKeys string // a line for each name that was given up
	ForeignIDs string `gorm:"column:foreign_ids"` // those in other households, between spaces
}

// LeadsTo is the id of the player whom the name means.
func (p Player) LeadsTo() string { return cmp.Or(p.MergedInto, p.ID) }

// HasName is false of a merged player whose name has gone to the heir.
func (p Player) HasName() bool { return p.NameKey != p.ID }

// Formerly lists the keys of the former names.
func (p Player) Formerly() []string {
	return strings.FieldsFunc(p.FormerKeys, func(r rune) bool { return r == '\n' })
}

// Remember adds to the former names. Past the limit the first one stays, as old files are likeliest to use it.
func (p *Player) Remember(keys ...string) {
	former := p.Formerly()
	for _, key := range keys {
		if !slices.Contains(former, key) {
			former = append(former, key)
		}
	}
	former = slices.DeleteFunc(former, func(key string) bool { return key == p.NameKey })
	if excess := len(former) - MaxFormerNames; excess > 0 {
		former = slices.Delete(former, 1, 1+excess)
	}
	p.FormerKeys = strings.Join(former, "\n")
}

// RememberIDs adds to the ids that the player has in other households. Past the limit the oldest go.
func (p *Player) RememberIDs(ids []string) {
	known := strings.Fields(p.ForeignIDs)
	for _, id := range ids[max(0, len(ids)-MaxFormerNames):] {
		if IsID(id) && id != p.ID && !slices.Contains(known, id) {
			known = append(known, id)
		}
	}
	p.ForeignIDs = strings.Join(known[max(0, len(known)-MaxFormerNames):], " ")
}

// Package domain holds what dicepad stores, as plain values: games, names, days and the contents of a file.
// It knows no database, so that the readers of files can share it with package models.
package domain

// Household is the people who share players, games and keys.
type Household struct {
	ID       string
	Name     string
	TimeZone string
}

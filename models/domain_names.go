package models

import (
	"dicepad/models/domain"
	"dicepad/scoring"
)

// These values are defined in package domain, which needs no database.
type (
	// Cell is domain.Cell.
	Cell = domain.Cell
	// Day is domain.Day.
	Day = domain.Day
	// Error is domain.Error.
	Error = domain.Error
	// Fault is domain.Fault.
	Fault = domain.Fault
	// Faults is domain.Faults.
	Faults = domain.Faults
	// File is domain.File.
	File = domain.File
	// Game is domain.Game.
	Game = domain.Game
	// Household is domain.Household.
	Household = domain.Household
	// PlayerRecord is domain.PlayerRecord.
	PlayerRecord = domain.PlayerRecord
	// Receipt is domain.Receipt.
	Receipt = domain.Receipt
	// Record is domain.Record.
	Record = domain.Record
)

// The constants of package domain.
const (
	InvalidImport   = domain.InvalidImport
	KeyReused       = domain.KeyReused
	NameTaken       = domain.NameTaken
	StatusDeleted   = domain.StatusDeleted
	TooLarge        = domain.TooLarge
	Unauthorized    = domain.Unauthorized
	Unavailable     = domain.Unavailable
	UnknownPlayer   = domain.UnknownPlayer
	VersionMismatch = domain.VersionMismatch
)

// CleanLabel calls domain.CleanLabel.
//
// Deprecated: call that.
func CleanLabel(text string) (string, error) { return domain.CleanLabel(text) }

// CleanPlayerName calls domain.CleanPlayerName.
//
// Deprecated: call that.
func CleanPlayerName(text string) (string, error) { return domain.CleanPlayerName(text) }

// CopyCard calls domain.CopyCard.
//
// Deprecated: call that.
func CopyCard(card scoring.Card, boxes map[string]*int, yahtzeeBonus int) (scoring.Card, error) {
	return domain.CopyCard(card, boxes, yahtzeeBonus, (*scoring.Rules).ParseBox)
}

// HasCode calls domain.HasCode.
//
// Deprecated: call that.
func HasCode(err error, code scoring.Code) bool { return domain.HasCode(err, code) }

// InField calls domain.InField.
//
// Deprecated: call that.
func InField(pointer string, err error) error { return domain.InField(pointer, err) }

// IsID calls domain.IsID.
//
// Deprecated: call that.
func IsID(text string) bool { return domain.IsID(text) }

// NameKey calls domain.NameKey.
//
// Deprecated: call that.
func NameKey(name string) string { return domain.NameKey(name) }

// ParseDay calls domain.ParseDay.
//
// Deprecated: call that.
func ParseDay(text string) (Day, error) { return domain.ParseDay(text) }

// RefuseImport calls domain.RefuseImport.
//
// Deprecated: call that.
func RefuseImport(fault Fault) error { return domain.RefuseImport(fault) }

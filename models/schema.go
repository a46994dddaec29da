package models

import (
	"embed"

	"dicepad/models/internal/engine"
)

// Migrations are append-only: a released one is never edited.
//
//go:embed migrations
var migrations embed.FS

// currentFormat is the number of the last migration.
const currentFormat = 2

var (
	upgradingSchema = engine.Schema{Migrations: migrations, Format: currentFormat}
	visitingSchema  = engine.Schema{Migrations: migrations, Format: currentFormat, KeepOlder: true}
)

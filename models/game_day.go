package models

import (
	"time"

	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

const firstDay domain.Day = "1900-01-01"

// setDay refuses a day that can only be a slip of the finger, unless the game has it already.
func (tx *txn) setDay(game *storedGame, day domain.Day) error {
	// Somewhere it is tomorrow already.
	lastDay := domain.DayOf(tx.now.AddDate(1, 0, 0).Add(14 * time.Hour))
	if day != "" && day != game.PlayedOn && (day < firstDay || day > lastDay) {
		return problem.Invalid.New("day.unlikely", day).At("/played_on")
	}
	game.PlayedOn = day
	return nil
}

// An evening may go on past midnight, but not past dawn, nor over a long break.
const (
	dawn         = 6
	longestBreak = 5 * time.Hour
)

// nightOf returns the day that a game which begins at a moment is played on: its own, or that of the evening before.
func (tx *txn) nightOf(start time.Time, timeZone string) (domain.Day, error) {
	local, err := tx.store.inZone(start, timeZone)
	day := domain.DayOf(local)
	if err != nil || local.Hour() >= dawn {
		return day, err
	}
	var rows []gameRow
	err = tx.own().Select("played_on", "turns").
		Where("played_on IN ?", []domain.Day{domain.DayOf(local.AddDate(0, 0, -1)), day}).
		Where("status <> ? AND turns <> ''", domain.StatusDeleted).
		Where("started_at <= ? AND updated_at >= ?", start.Add(longestBreak), start.Add(-longestBreak)).
		Order(newestFirst).Limit(rowsPerBatch).Find(&rows).Error
	shortest := longestBreak + time.Second
	for _, row := range rows {
		if pause := start.Sub(timeOfLastTurn(row.Turns)).Abs(); pause < shortest {
			day, shortest = row.PlayedOn, pause
		}
	}
	return day, err
}

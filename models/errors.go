package models

import (
	"errors"

	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/models/internal/engine"
	"dicepad/scoring"
)

func conflict(message scoring.Message) *Error { return domain.Refuse(scoring.Conflict, message) }

func notFound(message scoring.Message) *Error { return domain.Refuse(scoring.NotFound, message) }

func unavailable(cause error) *Error { return domain.Outage(say("storage.unavailable"), cause) }

// classify marks the failures of the storage itself, which a retry may get past.
func (s *Store) classify(err error) error {
	if _, outage := errors.AsType[*engine.Outage](err); !outage {
		return err
	}
	if s.file != nil {
		err = s.file.explain(err)
	}
	return unavailable(err)
}

// orRefusal turns a missing row into a refusal.
func orRefusal(err error, missing *Error) error {
	if errors.Is(err, gorm.ErrRecordNotFound) {
		return missing
	}
	return err
}

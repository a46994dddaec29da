package models

import (
	"cmp"
	"errors"
	"io"
	"slices"
	"testing"
	"time"

	"gorm.io/gorm"

	"dicepad/models/internal/engine"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// failingCommits runs each write on the real engine, and then fails as its commit might.
type failingCommits struct {
	engine.Engine
	failure error
}

func (f failingCommits) Write(household string, change func(*gorm.DB) error) error {
	return f.Engine.Write(household, func(tx *gorm.DB) error { return cmp.Or(change(tx), f.failure) })
}

func TestAChangeIsPublishedOnlyIfItMayHaveBeenCommitted(t *testing.T) {
	store := must(open(t.Context(), newPath(t), time.Now, forCommands()))
	defer store.Close()
	game, db := startGame(store.Home(), "Ann"), store.db
	var published []string
	store.OnChange(func(change Change) { published = append(published, change.notice()) })

	for name, c := range map[string]struct {
		failure error
		code    problem.Code
		want    []string
	}{
		"committed":   {nil, "", []string{store.home + "," + game.ID + ",false"}},
		"refused":     {problem.Conflict.With(locale.Message{}), problem.Conflict, nil},
		"rolled back": {engine.Outage(io.EOF), problem.Unavailable, nil},
		"in doubt": {engine.Outage(errors.Join(io.EOF, engine.ErrInDoubt)), problem.Unavailable,
			[]string{store.home + ",,false"}},
	} {
		store.db, published = failingCommits{db, c.failure}, nil
		_, err := store.Home().UpdateGame(game.ID, GameChange{Name: &name})
		if (err != nil || c.code != "") && problem.CodeOf(err) != c.code || !slices.Equal(published, c.want) {
			t.Errorf("%s: got %v, and published %v", name, err, published)
		}
	}
}

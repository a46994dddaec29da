package models

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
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

// SQLite rolls back by itself after some failures, so a statement that came after one would be committed alone.
func TestAFailedStatementKeepsTheLaterOnesFromTheDatabase(t *testing.T) {
	home := openAt(t, newPath(t)).Home()
	game := startGame(home, "Ann")
	err := home.commit(func(tx *txn) error {
		builtBefore := tx.own().Model(&gameRow{})
		tx.run(tx.Exec("ROLLBACK"))
		tx.run(tx.Exec("SELECT * FROM nowhere"))
		if tx.run(builtBefore.Update("name", "Never stored")) || tx.exists(tx.own().Model(&gameRow{})) {
			t.Error("a later statement found a row")
		}
		return nil
	})
	if name := must(home.Game(t.Context(), game.ID)).Name; err == nil || name != "" {
		t.Errorf("got %v, and the name %q", err, name)
	}
}

func TestAFailedStatementIsNotTakenForAMissingRow(t *testing.T) {
	store := openAt(t, newPath(t))
	home, ctx := store.Home(), t.Context()
	game := startGame(home, "Ann")
	must(0, home.commit(func(tx *txn) error { return tx.Exec("ALTER TABLE players RENAME TO away").Error }))
	for name, err := range map[string]error{
		"a player":     second(home.Player(ctx, "Ann")),
		"a new player": second(home.CreatePlayer("Bo")),
		"a game":       second(home.Game(ctx, game.ID)),
		"a list":       second(home.Games(ctx, GameFilter{}, Place{}, PageSize{Games: 1})),
		"a turn":       second(home.EnterTurn(game.ID, scratch("ones"))),
		"a deletion":   home.DeleteGame(game.ID),
		"a check":      store.query(ctx, inspectGames),
	} {
		if problem.CodeOf(err) != "" || !strings.Contains(fmt.Sprint(err), "no such table") {
			t.Errorf("%s got %v", name, err)
		}
	}
}

func second[T any](_ T, err error) error { return err }

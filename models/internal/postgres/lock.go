package postgres

import (
	"cmp"
	"context"

	"github.com/jackc/pgx/v5"

	"dicepad/models/internal/engine"
)

// TryLock holds an advisory lock on a connection of its own.
func (d *database) TryLock(ctx context.Context, name string) (unlock func(), err error) {
	holder, err := pgx.ConnectConfig(ctx, d.config)
	if err != nil {
		return nil, markOutage(err)
	}
	unlock = func() {
		// Closing alone would give the lock up too, but only some time after it returns.
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), connectTimeout)
		defer cancel()
		_, _ = holder.Exec(ctx, "SELECT pg_advisory_unlock_all()")
		_ = holder.Close(ctx)
	}
	var locked bool
	err = holder.QueryRow(ctx, "SELECT pg_try_advisory_lock(hashtextextended($1, 0))", name).Scan(&locked)
	if err != nil || !locked {
		unlock()
		return nil, cmp.Or(markOutage(err), engine.ErrLocked)
	}
	return unlock, nil
}

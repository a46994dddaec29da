package postgres

import (
	"context"
	"sync"

	"github.com/jackc/pgx/v5"
)

// locks holds all of a server's advisory locks on one connection, so that many of them cannot use connections up.
type locks struct {
	mu     sync.Mutex
	holder *pgx.Conn
}

// lockNumber has the schema in it, since a lock holds for the whole database and a copy has the same households.
const lockNumber = "hashtextextended(current_schema() || $1, 0)"

func (d *database) TryLock(ctx context.Context, name string) (unlock func(), err error) {
	const lock = "SELECT pg_try_advisory_lock(" + lockNumber + ")"
	locked, err := d.askHolder(ctx, lock, name)
	if err != nil { // the connection may have been lost since its last use
		locked, err = d.askHolder(ctx, lock, name)
	}
	if err != nil || !locked {
		return nil, markOutage(err)
	}
	// If it fails, the connection is closed, which gives the lock up too.
	return func() { _, _ = d.askHolder(ctx, "SELECT pg_advisory_unlock("+lockNumber+")", name) }, nil
}

func (d *database) askHolder(ctx context.Context, query, name string) (answer bool, err error) {
	d.locks.mu.Lock()
	defer d.locks.mu.Unlock()
	// A client that hangs up must not break the connection for the others.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), connectTimeout)
	defer cancel()
	if d.locks.holder == nil {
		if d.locks.holder, err = pgx.ConnectConfig(ctx, d.config); err != nil {
			return false, err
		}
	}
	if err = d.locks.holder.QueryRow(ctx, query, name).Scan(&answer); err != nil {
		d.locks.giveUp()
	}
	return answer, err
}

func (l *locks) giveUp() {
	if l.holder != nil {
		_ = l.holder.Close(context.Background()) // it is closed whatever the error
		l.holder = nil
	}
}

package postgres

import (
	"context"
	"log/slog"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"gorm.io/gorm"
)

const (
	channel = "dicepad_changes"
	// quietSpell is how long a quiet connection is trusted before it is pinged.
	quietSpell     = 15 * time.Second
	reconnectAfter = 500 * time.Millisecond
)

func (d *database) Notify(tx *gorm.DB, notice string) error {
	return tx.Exec("SELECT pg_notify(?, ?)", channel, d.server+","+notice).Error
}

// Listen outlasts restarts of the database.
func (d *database) Listen(ctx context.Context, log *slog.Logger, hear func(notice string)) {
	connected := true
	for {
		err := d.listenOnce(ctx, func(notice string) {
			connected = true
			hear(notice)
		})
		if connected && ctx.Err() == nil {
			log.Warn("lost touch with the database; reconnecting", "cause", err)
		}
		connected = false
		select {
		case <-time.After(reconnectAfter):
		case <-ctx.Done():
			return
		}
	}
}

func (d *database) listenOnce(ctx context.Context, hear func(notice string)) error {
	conn, err := pgx.ConnectConfig(ctx, d.config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, "LISTEN "+channel); err != nil {
		return err
	}
	hear("") // for whatever happened while nobody was listening

	for {
		payload, err := nextNotification(ctx, conn)
		if err != nil {
			return err
		}
		if sender, notice, ok := strings.Cut(payload, ","); ok && sender != d.server {
			hear(notice)
		}
	}
}

// nextNotification returns "" after a quiet spell on a connection that still answers.
func nextNotification(ctx context.Context, conn *pgx.Conn) (string, error) {
	wait, cancel := context.WithTimeout(ctx, quietSpell)
	defer cancel()
	notification, err := conn.WaitForNotification(wait)
	if err == nil {
		return notification.Payload, nil
	}
	if wait.Err() == nil {
		return "", err
	}
	ping, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	return "", conn.Ping(ping)
}

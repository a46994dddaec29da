package postgres

import (
	"context"
	"log/slog"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"gorm.io/gorm"
)

// NOTIFY holds a lock on the whole cluster through its commit, so writes that used it would commit one at a time.
// A write only leaves its notices in a table. After the commit they are taken out and sent, by a statement that waits
// for no disk. Every server also looks there now and then, for those of one that died in between.

const (
	// lookEvery is well within a stream's keep-alive time.
	lookEvery = 3 * time.Second
	// sendPause lets the notices of a busy server gather.
	sendPause = 10 * time.Millisecond

	channel = "dicepad_changes"
	// quietSpell is how long a quiet connection is trusted before it is pinged.
	quietSpell     = 15 * time.Second
	reconnectAfter = 500 * time.Millisecond
)

type noticeRow struct{ Payload string }

func (d *database) Notify(tx *gorm.DB, notice string) error {
	return tx.Create(&noticeRow{d.server + "," + notice}).Error
}

// keepSending sends once more after ctx has ended.
func (d *database) keepSending(ctx context.Context) {
	for ticks, isLast := time.Tick(lookEvery), false; !isLast; time.Sleep(sendPause) {
		select {
		case <-d.committed:
		case <-ticks:
		case <-ctx.Done():
			isLast = true
		}
		d.sendNotices()
	}
}

// sendNotices leaves them to the next time if it fails. It uses a reader, since every writer may be waiting for a lock.
func (d *database) sendNotices() {
	ctx, cancel := context.WithTimeout(context.Background(), connectTimeout)
	defer cancel()
	d.reads.WithContext(ctx).Exec(`WITH taken AS (DELETE FROM notices RETURNING seq, payload)
		SELECT pg_notify(?, payload) FROM (SELECT payload FROM taken ORDER BY seq) AS in_order`, channel)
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

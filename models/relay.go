package models

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
)

const (
	relayChannel = "dicepad_changes"
	// relayCheck is how long a quiet connection is trusted before it is pinged.
	relayCheck = 15 * time.Second
	relayRetry = 500 * time.Millisecond
)

// relay carries changes between the servers that share a PostgreSQL database.
type relay struct {
	config *pgx.ConnConfig
	server string // tells this server's notifications from the others'
}

// send queues a notification for each change. PostgreSQL delivers them only if the transaction commits.
func (r *relay) send(tx *txn) error {
	for _, change := range tx.changes {
		if err := tx.Exec("SELECT pg_notify(?, ?)", relayChannel, r.server+","+change.Household+","+change.GameID).Error; err != nil {
			return err
		}
	}
	return nil
}

// followOtherServers publishes their changes here until ctx ends, and outlasts restarts of the database.
func (s *Store) followOtherServers(ctx context.Context) {
	connected := true
	for {
		err := s.relay.listen(ctx, func(change Change) {
			connected = true
			s.publish(change)
		})
		if connected && ctx.Err() == nil {
			s.log.Warn("lost touch with the database; reconnecting", "cause", err)
		}
		connected = false
		select {
		case <-time.After(relayRetry):
		case <-ctx.Done():
			return
		}
	}
}

func (r *relay) listen(ctx context.Context, publish func(Change)) error {
	conn, err := pgx.ConnectConfig(ctx, r.config)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, "LISTEN "+relayChannel); err != nil {
		return err
	}
	publish(Change{}) // whatever happened while nobody was listening

	for {
		payload, err := nextNotification(ctx, conn)
		if err != nil {
			return err
		}
		if parts := strings.Split(payload, ","); len(parts) >= 3 && parts[0] != r.server {
			publish(Change{Household: parts[1], GameID: parts[2]})
		}
	}
}

// nextNotification returns "" after a quiet spell on a connection that still answers.
func nextNotification(ctx context.Context, conn *pgx.Conn) (string, error) {
	wait, cancel := context.WithTimeout(ctx, relayCheck)
	defer cancel()
	notification, err := conn.WaitForNotification(wait)
	if err == nil {
		return notification.Payload, nil
	}
	if wait.Err() == nil {
		return "", err
	}
	ping, cancel := context.WithTimeout(ctx, postgresConnectTimeout)
	defer cancel()
	return "", conn.Ping(ping)
}

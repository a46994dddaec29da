package models

import (
	"sync"
	"time"
)

// recentKeysLife is how long a key that was revoked behind the server's back may go on working.
const recentKeysLife = time.Second

// recentKeys spares most requests the lookup of their key. A change to keys replaces
// it whole, so a lookup that was under way meanwhile goes into one that nobody asks.
type recentKeys struct {
	since  time.Time
	byHash sync.Map
}

// keysOfTheMoment returns nil on PostgreSQL, where a key that another server has revoked must stop working at once.
func (s *Store) keysOfTheMoment() *recentKeys {
	if IsPostgres(s.Location) {
		return nil
	}
	keys := s.recentKeys.Load()
	if keys == nil || time.Since(keys.since) > recentKeysLife {
		keys = &recentKeys{since: time.Now()}
		s.recentKeys.Store(keys)
	}
	return keys
}

func (r *recentKeys) find(hash []byte, lookUp func() (Key, error)) (Key, error) {
	if r == nil {
		return lookUp()
	}
	if key, known := r.byHash.Load(string(hash)); known {
		return key.(Key), nil
	}
	key, err := lookUp()
	if err == nil {
		r.byHash.Store(string(hash), key)
	}
	return key, err
}

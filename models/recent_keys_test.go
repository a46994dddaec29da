package models

import (
	"testing"
	"testing/synctest"
	"time"

	"dicepad/models/domain"
)

func TestARevokedKeyFailsAtOnceOrIfAnotherProcessRevokedItWithinASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := newPath(t)
		store := openAt(t, path)
		for revoker, wait := range map[*Store]time.Duration{store: 0, visitAt(t, path): recentKeysLife + 1} {
			key, secret, _ := store.Home().CreateKey(Key{Role: Play})
			_, _, err := store.Authenticate(t.Context(), secret)
			must(0, err)
			must(0, revoker.Home().RevokeKey(Revocation{Key: key.ID}))
			time.Sleep(wait)
			if _, _, err := store.Authenticate(t.Context(), secret); !domain.HasCode(err, domain.Unauthorized) {
				t.Errorf("after %v, got %v", wait, err)
			}
		}
	})
}

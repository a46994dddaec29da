package models

import (
	"testing"

	"dicepad/scoring/problem"
)

func TestARevokedKeyFailsAtOnceWhicheverProcessRevokedIt(t *testing.T) {
	path := newPath(t)
	store := openAt(t, path)
	for _, revoker := range []*Store{store, visitAt(t, path)} {
		key, secret, _ := store.Home().CreateKey(Key{Role: Play})
		_, _, err := store.Authenticate(t.Context(), secret)
		must(0, err)
		must(0, revoker.Home().RevokeKey(Revocation{Key: key.ID}))
		if _, _, err := store.Authenticate(t.Context(), secret); problem.CodeOf(err) != problem.Unauthorized {
			t.Errorf("got %v", err)
		}
	}
}

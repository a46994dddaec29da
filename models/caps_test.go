package models

import (
	"strings"
	"testing"

	"dicepad/scoring/problem"
)

func TestASignedUpHouseholdHasCaps(t *testing.T) {
	defer func(usual caps) { signedUpCaps = usual }(signedUpCaps)
	signedUpCaps = capsOf(1, 2, 2)
	store := openAt(t, newPath(t))
	household, _, err := store.SignUp(HouseholdChange{Name: new("Next door")})
	if err != nil {
		t.Fatal(err)
	}
	scope := Scope{store: store, household: household.ID}
	wantCap := func(err error, things string) {
		t.Helper()
		if problem.CodeOf(err) != problem.Conflict || !strings.Contains(err.Error(), things) {
			t.Errorf("got %v, want the cap of %s", err, things)
		}
	}

	_, _, err = scope.CreateKey(Key{Role: Watch})
	wantCap(err, "1 keys")
	if _, _, err = scope.CreateKey(Key{Role: Owner}); err != nil {
		t.Errorf("an owner key got %v", err)
	}
	_, err = scope.StartGame(setupFor("Ann", "Bo", "Cy"))
	wantCap(err, "2 players")
	startGame(scope, "Ann", "Bo")
	startGame(scope, "Bo")
	_, err = scope.StartGame(setupFor("Ann"))
	wantCap(err, "2 games")
	startGame(store.Home(), "Ann", "Bo", "Cy")
}

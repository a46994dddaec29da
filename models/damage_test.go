package models

import (
	"errors"
	"testing"

	"dicepad/scoring"
)

func TestACheckKeepsEachHouseholdsRulesToItself(t *testing.T) {
	store := openAt(t, newPath(t))
	var rules, strays []string
	for _, s := range []Scope{store.Home(), signUp(store)} {
		setup := setupFor("Ann")
		setup.Rules = must(s.CreateRules(scoring.DefaultRules().Definition())).Rules
		must(s.StartGame(setup))
		rules, strays = append(rules, setup.Rules.ID), append(strays, startGame(s, "Ann").ID)
	}
	for i, id := range strays {
		must(0, store.Home().commit(func(tx *txn) error {
			return tx.Exec("UPDATE games SET rules = ? WHERE id = ?", rules[1-i], id).Error
		}))
	}
	if found, _ := errors.AsType[damagedGames](store.query(t.Context(), inspectGames)); len(found.all) != 2 {
		t.Errorf("found %v, and not %v", found.all, strays)
	}
}

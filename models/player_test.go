package models

import "testing"

// Folding swaps the case of Cherokee letters, so the key of such a name's key is another.
func TestACherokeeNameFindsItsPlayer(t *testing.T) {
	home := openAt(t, newPath(t)).Home()
	made := must(home.CreatePlayer("ᏣᎳᎩ"))
	if found, err := home.Player(t.Context(), made.Name); found.ID != made.ID {
		t.Errorf("got %v, %v", found, err)
	}
}

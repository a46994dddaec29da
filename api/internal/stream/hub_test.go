package stream

import "testing"

func TestTheHubKeepsNothingOfStreamsThatHaveEnded(t *testing.T) {
	h := NewHub()
	first, _ := h.subscribe("home", "a game")
	second, _ := h.subscribe("home", "another game")
	h.unsubscribe(first)
	if games := h.households["home"].games; len(games) != 1 {
		t.Errorf("with one stream, it keeps %v", games)
	}
	h.unsubscribe(second)
	if len(h.households) != 0 {
		t.Errorf("with no streams, it keeps %v", h.households)
	}
}

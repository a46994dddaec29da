package bgstats

import "testing"

func TestScoresThatAreSums(t *testing.T) {
	for text, want := range map[score]int{"7": 7, "12+30": 42, "12+30+": 42, "9--9": 18, "50 - 8": 42, "-3+-4": -7} {
		if got, ok := text.points(); got != want || !ok {
			t.Errorf("%q is %d, %v; want %d", text, got, ok, want)
		}
	}
	for _, text := range []score{"", "+", "12 30", "2*3", "1.5", "won", "99999999999999999999"} {
		if got, ok := text.points(); ok {
			t.Errorf("%q was read as %d", text, got)
		}
	}
}

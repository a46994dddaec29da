package bgstats

import (
	"maps"
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

// tally counts what was not taken as it stood. A warning for each of a thousand other plays would hide the rest.
type tally struct {
	otherGames   int
	ignored      int
	teams        int
	noScore      int
	totalOnly    int
	noNote       int
	anonymous    int
	otherWinners int
	seated       map[int]bool // by the id of each player
}

func newTally() *tally { return &tally{seated: map[int]bool{}} }

func (t *tally) warnings(l *library) (warnings domain.Faults) {
	warn := func(count int, message locale.Message) {
		if count > 0 {
			warnings.Add(problem.Cell{Pointer: "/plays"}.Fault(message))
		}
	}
	warn(t.otherGames, locale.Say("bgstats.other_games", t.otherGames))
	warn(t.ignored, locale.Say("bgstats.ignored", t.ignored))
	warn(t.teams, locale.Say("bgstats.teams", t.teams))
	warn(t.noScore, locale.Say("bgstats.no_score", t.noScore))
	warn(t.totalOnly, locale.Say("bgstats.total_only", t.totalOnly))
	warn(t.noNote, locale.Say("bgstats.no_note", t.noNote))
	warn(t.otherWinners, locale.Say("bgstats.other_winners", t.otherWinners))
	warn(t.anonymous, locale.Say("bgstats.anonymous"))
	for _, id := range slices.Sorted(maps.Keys(l.numbered)) {
		if t.seated[id] {
			message := locale.Say("bgstats.namesakes", l.numbered[id], l.players[id].Name)
			warnings.Add(problem.Cell{Pointer: "/players"}.Fault(message))
		}
	}
	return warnings
}

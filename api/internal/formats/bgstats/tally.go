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
}

func (l *library) warnings() (warnings domain.Faults) {
	warn := func(count int, message locale.Message) {
		if count > 0 {
			warnings.Add(problem.Cell{Pointer: "/plays"}.Fault(message))
		}
	}
	warn(l.otherGames, locale.Say("bgstats.other_games", l.otherGames))
	warn(l.ignored, locale.Say("bgstats.ignored", l.ignored))
	warn(l.teams, locale.Say("bgstats.teams", l.teams))
	warn(l.noScore, locale.Say("bgstats.no_score", l.noScore))
	warn(l.totalOnly, locale.Say("bgstats.total_only", l.totalOnly))
	warn(l.noNote, locale.Say("bgstats.no_note", l.noNote))
	warn(l.otherWinners, locale.Say("bgstats.other_winners", l.otherWinners))
	warn(l.anonymous, locale.Say("bgstats.anonymous"))
	for _, id := range slices.Sorted(maps.Keys(l.numbered)) {
		if l.seated[id] {
			message := locale.Say("bgstats.namesakes", l.numbered[id], l.players[id].Name)
			warnings.Add(problem.Cell{Pointer: "/players"}.Fault(message))
		}
	}
	return warnings
}

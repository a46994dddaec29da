package bgstats

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

// fingerprintPrefix and the lower case of what follows it are stored, and must never change.
const fingerprintPrefix = "bgstats-"

var uuidShape = regexp.MustCompile(`^[\w-]{1,56}$`)

// record makes a game of a play, or counts it as left out and returns nil.
func (l *library) record(p play) (*domain.Record, error) {
	switch {
	case l.rules[p.Title] == nil:
		l.otherGames++
	case p.Ignored:
		l.ignored++
	case p.Teams:
		l.teams++
	case len(p.Seats) == 0 || slices.ContainsFunc(p.Seats, func(s seat) bool { return s.Score == "" }):
		l.noScore++
	default:
		r := &domain.Record{}
		return r, l.fill(r, p)
	}
	return nil, nil
}

func (l *library) fill(r *domain.Record, p play) (err error) {
	r.Table = scoring.NewGame(l.rules[p.Title])
	if !uuidShape.MatchString(p.UUID) {
		return problem.Invalid.New("bgstats.uuid")
	}
	r.Fingerprints = []string{fingerprintPrefix + strings.ToLower(p.UUID)}
	if day, _, _ := strings.Cut(p.Date, " "); day != "" {
		if r.PlayedOn, err = domain.ParseDay(day); err != nil {
			return err
		}
	}
	if r.Note, err = domain.CleanNote(p.Comments); err != nil {
		l.noNote++
	}
	if err := domain.CheckSeatCount(len(p.Seats)); err != nil {
		return err
	}
	sheet, strangers := readScoresheet(p.Scoresheet, r.Rules), map[string]int{}
	for _, written := range p.Seats {
		name, nameErr := l.nameOf(written.Player, strangers)
		result, err := written.result(r.Rules, sheet)
		if err := cmp.Or(nameErr, err); err != nil {
			return err
		}
		if p.Scoresheet != "" && result.Entry == scoring.FromTotal {
			l.totalOnly++
		}
		result.Player, result.Name = name, name
		r.Seats, l.seated[written.Player] = append(r.Seats, result), true
	}
	if l.anonymous += len(strangers); hasOtherWinners(p.Seats, r.Seats) {
		l.otherWinners++
	}
	return nil
}

// hasOtherWinners reports a play whose winners were picked by hand, as when a tie was broken.
func hasOtherWinners(written []seat, results []scoring.Seat) bool {
	best := slices.MaxFunc(results, func(a, b scoring.Seat) int { return a.Total() - b.Total() }).Total()
	for i, s := range written {
		if s.Winner != (results[i].Total() == best) {
			return slices.ContainsFunc(written, func(s seat) bool { return s.Winner })
		}
	}
	return false
}

// nameOf numbers the anonymous players of one play, whom it counts in strangers.
func (l *library) nameOf(id int, strangers map[string]int) (string, error) {
	p, listed := l.players[id]
	if !listed {
		return "", problem.Invalid.New("bgstats.no_player", id)
	}
	name, err := domain.CleanPlayerName(p.Name)
	if err != nil || !p.Anonymous {
		return name, err
	}
	key := domain.NameKey(name)
	strangers[key]++
	if number := l.bearers[key] + strangers[key]; number > 1 {
		return domain.Numbered(name, number), nil
	}
	return name, nil
}

// result has the boxes only if they give the score.
func (s seat) result(rules *scoring.Rules, sheet scoresheet) (scoring.Seat, error) {
	total, ok := s.Score.points()
	if !ok {
		return scoring.Seat{}, problem.Invalid.New("bgstats.score", string(s.Score))
	}
	if withBoxes, ok := sheet.seat(rules, s.MetaData); ok && withBoxes.Total() == total {
		return withBoxes, nil
	}
	return scoring.TotalSeat(rules, total)
}

package archive

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"time"
	"unicode"

	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"dicepad/models/domain"
	"dicepad/scoring"
)

const (
	// maxValueBytes bounds memory. The largest real game, indented, is well under it.
	maxValueBytes = 8 << 20
	maxPlayers    = 100_000
	maxRuleSets   = 200 // twice what a household can have
)

// text reads a file from its start, as UTF-8. A shell or an editor may have saved it with a BOM, or as UTF-16.
func text(file io.ReaderAt) io.Reader {
	return transform.NewReader(io.NewSectionReader(file, 0, math.MaxInt64), encodings.BOMOverride(transform.Nop))
}

// IsJSON reports whether a file starts like a JSON object.
func IsJSON(file io.ReaderAt) bool {
	for in := bufio.NewReader(io.LimitReader(text(file), 1024)); ; {
		if r, _, err := in.ReadRune(); err != nil || !unicode.IsSpace(r) {
			return r == '{'
		}
	}
}

// head is all of a file but its games.
type head struct {
	format  string
	version int
	players []player
	rules   []ruleSet
}

// Read reads all but the games, which are streamed from the file each time they are asked for.
func Read(file io.ReaderAt) (read domain.File, err error) {
	var h head
	in := newWalker(file)
	switch err := in.eachField(func(name string) error { return h.readField(in, name) }); {
	case h.format == formatName && h.version > formatVersion:
		return read, refuseAt("/version", say("archive.newer", h.version, formatVersion))
	case err != nil:
		return read, in.refusal(err)
	case h.format != formatName || h.version < 1:
		return read, refuseAt("", say("archive.foreign"))
	}
	if read.Players, err = playerRecords(h.players); err != nil {
		return read, err
	}
	read.Rules, err = houseRules(h.rules)
	read.Games = func(yield func(*domain.Record, error) bool) { readGames(file, read.Rules, yield) }
	return read, err
}

func (h *head) readField(in walker, name string) error {
	switch name {
	case "format":
		return in.decode(&h.format)
	case "version":
		return in.decode(&h.version)
	case "players":
		return decodeList(in, &h.players, maxPlayers, say("unreadable.too_many_players", maxPlayers))
	case "rules":
		return decodeList(in, &h.rules, maxRuleSets, say("unreadable.too_many_rules", maxRuleSets))
	default:
		return in.skip()
	}
}

func decodeList[T any](in walker, list *[]T, most int, tooMany scoring.Message) error {
	return in.eachItem(func(i int) error {
		if i == most {
			return domain.Invalid(tooMany)
		}
		var item T
		err := in.decode(&item)
		*list = append(*list, item)
		return err
	})
}

func houseRules(written []ruleSet) ([]domain.RuleSet, error) {
	sets := make([]domain.RuleSet, len(written))
	for i, set := range written {
		pointer := fmt.Sprint("/rules/", i)
		if !domain.IsRulesID(set.ID) || findRules(sets[:i], set.ID) != nil {
			return nil, refuseAt(pointer+"/id", say("archive.rules_id"))
		}
		rules, err := set.Rules(set.ID, set.Name)
		if refusal, ok := domain.AsError(err); ok {
			return nil, refuseAt(pointer+refusal.Pointer, refusal.Message)
		}
		sets[i] = domain.RuleSet{Rules: rules, Base: set.Base, Archived: set.Archived}
	}
	return sets, nil
}

func findRules(sets []domain.RuleSet, id string) *scoring.Rules {
	if i := slices.IndexFunc(sets, func(set domain.RuleSet) bool { return set.ID == id }); i >= 0 {
		return sets[i].Rules
	}
	return nil
}

func refuseAt(pointer string, message scoring.Message) error {
	return domain.RefuseImport(domain.Cell{Pointer: pointer}.Fault(message))
}

func playerRecords(players []player) ([]domain.PlayerRecord, error) {
	records := make([]domain.PlayerRecord, len(players))
	for i, p := range players {
		for _, name := range append(p.MergedNames, p.Name) {
			if _, err := domain.CleanPlayerName(name); err != nil {
				return nil, refuseAt(fmt.Sprint("/players/", i), domain.MessageOf(err))
			}
		}
		records[i] = domain.PlayerRecord(p)
	}
	return records, nil
}

// latestStarts keeps version 1's games of each day in the order of the file, as the migration of its database does.
type latestStarts map[string]time.Time

func (l latestStarts) fillIn(g *game) {
	if !g.StartedAt.IsZero() || g.CreatedAt.IsZero() {
		return
	}
	if g.CreatedAt.After(l[g.PlayedOn]) {
		l[g.PlayedOn] = g.CreatedAt
	}
	g.StartedAt = l[g.PlayedOn]
}

var errEnough = errors.New("the caller wants no more games")

func readGames(file io.ReaderAt, house []domain.RuleSet, yield func(*domain.Record, error) bool) {
	in, starts := newWalker(file), latestStarts{}
	err := in.eachField(func(name string) error {
		if name != "games" {
			return in.skip()
		}
		return in.eachItem(func(i int) error {
			var g game
			if err := in.decode(&g); err != nil {
				return err
			}
			starts.fillIn(&g)
			record, err := g.record(house)
			record.Source.Pointer = fmt.Sprint("/games/", i)
			if err != nil {
				record.Faults = []domain.Fault{record.Source.Fault(domain.MessageOf(err))}
			}
			if !yield(record, nil) {
				return errEnough
			}
			return nil
		})
	})
	if err != nil && !errors.Is(err, errEnough) {
		yield(nil, in.refusal(err))
	}
}

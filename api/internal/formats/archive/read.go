package archive

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"dicepad/api/internal/formats/jsonwalk"
	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/locale"
	"dicepad/scoring/problem"
)

const (
	maxPlayers    = 100_000
	maxOtherNames = 200_000 // merged and former ones, repeats included
	maxRuleSets   = 200     // twice what a household can have
	// maxFormerNameBytes is past any name. Folding can lengthen one, so its characters cannot be counted.
	maxFormerNameBytes = 1024
)

// head is all of a file but its games.
type head struct {
	domain.File
	version    int
	otherNames int
}

// Read reads all of an export but the games, which are streamed from the file each time they are asked for.
func Read(file io.ReaderAt) (domain.File, error) {
	var h head
	in := jsonwalk.New(file)
	for name := range in.Fields {
		switch name {
		case "version":
			in.Decode(&h.version)
		case "players":
			jsonwalk.Keep(in, h.addPlayer)
		case "rules":
			jsonwalk.Keep(in, h.addRules)
		}
	}
	switch err := in.Err(); {
	case h.version > formatVersion:
		return domain.File{}, refuseAt("/version", locale.Say("archive.newer", h.version, formatVersion))
	case err != nil:
		return domain.File{}, err
	case h.version < 1:
		return domain.File{}, refuseAt("/version", locale.Say("archive.no_version"))
	}
	h.Games = func(yield func(*domain.Record, error) bool) {
		starts := latestStarts{}
		read := func(g game) (*domain.Record, error) { return starts.filledIn(g).record(h.Rules) }
		jsonwalk.Games(file, "games", read, yield)
	}
	h.IsExport, h.HasExactNames, h.Header = true, true, FormatName
	return h.File, nil
}

func (h *head) addPlayer(i int, p player) error {
	pointer := fmt.Sprint("/players/", i)
	h.otherNames += len(p.MergedNames) + len(p.FormerNames) + len(p.FormerIDs)
	if i == maxPlayers || h.otherNames > maxOtherNames {
		return refuseAt(pointer, locale.Say("archive.too_many_names", maxPlayers, maxOtherNames))
	}
	for _, name := range append(p.MergedNames, p.Name) {
		if _, err := domain.CleanPlayerName(name); err != nil {
			return refuseAt(pointer, problem.MessageOf(err))
		}
	}
	for place, name := range p.FormerNames {
		damaged := len(name) > maxFormerNameBytes || strings.ContainsFunc(name, unicode.IsControl)
		if damaged || place == domain.MaxFormerNames {
			return refuseAt(pointer, locale.Say("archive.former_names", domain.MaxFormerNames))
		}
		p.FormerNames[place] = domain.NameKey(name)
	}
	h.Players = append(h.Players, domain.PlayerRecord(p))
	return nil
}

func (h *head) addRules(i int, set ruleSet) error {
	pointer := fmt.Sprint("/rules/", i)
	if i == maxRuleSets {
		return refuseAt(pointer, locale.Say("archive.too_many_rules", maxRuleSets))
	}
	if !domain.IsRulesID(set.ID) || findRules(h.Rules, set.ID) != nil {
		return refuseAt(pointer+"/id", locale.Say("archive.rules_id"))
	}
	rules, err := domain.ReadRules(set.ID, set.Definition)
	if refusal, ok := errors.AsType[*problem.Error](err); ok {
		return refuseAt(pointer+refusal.Pointer, refusal.Message)
	}
	h.Rules = append(h.Rules, domain.RuleSet{Rules: rules, Base: set.BaseID, Archived: set.Archived})
	return err
}

func findRules(sets []domain.RuleSet, id string) *scoring.Rules {
	if i := slices.IndexFunc(sets, func(set domain.RuleSet) bool { return set.ID == id }); i >= 0 {
		return sets[i].Rules
	}
	return nil
}

func refuseAt(pointer string, message locale.Message) error {
	return domain.RefuseImport(problem.Cell{Pointer: pointer}.Fault(message))
}

// latestStarts keeps version 1's games of each day in the order of the file, as the migration of its database does.
type latestStarts map[string]time.Time

func (l latestStarts) filledIn(g game) game {
	if g.StartedAt.IsZero() && !g.CreatedAt.IsZero() && len(g.PlayedOn) <= len(time.DateOnly) {
		if g.CreatedAt.After(l[g.PlayedOn]) {
			l[g.PlayedOn] = g.CreatedAt
		}
		g.StartedAt = l[g.PlayedOn]
	}
	return g
}

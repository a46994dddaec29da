package models

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"dicepad/scoring"
)

// File is what a reader made of an imported file.
type File struct {
	Players []PlayerRecord
	// Games is read twice, to check and then to store, so that it need not fit in memory.
	Games    iter.Seq2[*Record, error]
	Warnings Faults
}

// ImportOptions say how to import a file.
type ImportOptions struct {
	DryRun      bool
	SkipInvalid bool
	// Digest identifies the file, so that sending it again after an interruption continues the same import.
	Digest []byte
}

// ImportResult tells what an import did, or in a dry run would do.
type ImportResult struct {
	ID                            string
	Imported, Duplicates, Skipped int
	NewPlayers                    []string
	Warnings                      []Fault
}

// importPlan is what is learnt from checking a whole file against the household.
type importPlan struct {
	ImportResult
	file   File
	wanted []bool // for each game of the file, whether to store it

	caps    caps
	games   int               // that the household has already
	seen    map[string]bool   // game ids and fingerprints
	renamed map[string]string // from the key of a name that a player gave up to the present name
	players map[string]string // from the key of each name to who it leads to
}

func (s Scope) planImport(ctx context.Context, file File, options ImportOptions) (*importPlan, error) {
	plan, err := readHistory(ctx, s, func(tx *txn) (*importPlan, error) { return tx.startPlan() })
	if err != nil {
		return nil, err
	}
	if file, err = plan.followRenames(file); err != nil {
		return nil, err
	}
	plan.file = file
	for _, player := range file.Players {
		plan.notePlayer(player)
	}
	var faults Faults
	for record, err := range file.Games {
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		for _, fault := range plan.noteGame(record) {
			faults.Add(fault)
			fault.Detail += " This game was left out."
			file.Warnings.Add(fault)
		}
	}
	if plan.Skipped > 0 && !options.SkipInvalid {
		return nil, faults.refusal()
	}
	plan.Warnings = file.Warnings.warnings()
	return plan, cmp.Or(checkCap(len(plan.players), plan.caps.players, "players"), checkCap(plan.games+plan.Imported, plan.caps.games, "games"))
}

func (tx *txn) startPlan() (*importPlan, error) {
	var household householdRow
	var players []playerRow
	var ids, prints []string
	if err := cmp.Or(
		orRefusal(tx.Take(&household, "id = ?", tx.household).Error, householdGone()),
		tx.own().Find(&players).Error,
		tx.own().Model(&gameRow{}).Pluck("id", &ids).Error,
		tx.own().Model(&fingerprintRow{}).Pluck("fingerprint", &prints).Error,
	); err != nil {
		return nil, err
	}
	plan := &importPlan{caps: household.caps(), games: len(ids), seen: map[string]bool{}, players: map[string]string{}, renamed: map[string]string{}}
	for _, fingerprint := range append(ids, prints...) {
		plan.seen[fingerprint] = true
	}
	for _, player := range players {
		plan.players[player.NameKey] = cmp.Or(player.MergedInto, player.ID)
	}
	for _, player := range players {
		if plan.players[player.FirstKey] == "" {
			plan.renamed[player.FirstKey] = player.Name
		}
	}
	return plan, nil
}

func (p *importPlan) isDuplicate(record *Record) bool {
	return slices.ContainsFunc(record.Fingerprints, func(fingerprint string) bool { return p.seen[fingerprint] })
}

// whoIs returns something equal for names that lead to one player.
func (p *importPlan) whoIs(name string) string {
	key := NameKey(name)
	return cmp.Or(p.players[key], key)
}

func (p *importPlan) notePlayer(player PlayerRecord) {
	key := NameKey(player.Name)
	if p.players[key] == "" {
		p.players[key], p.NewPlayers = key, append(p.NewPlayers, player.Name)
	}
	for _, name := range player.MergedNames {
		p.players[NameKey(name)] = cmp.Or(p.players[NameKey(name)], p.players[key])
	}
}

// noteGame decides what becomes of a game, and returns its faults if that is nothing.
func (p *importPlan) noteGame(record *Record) []Fault {
	p.wanted = append(p.wanted, false)
	faults := record.Faults
	if len(faults) == 0 {
		if p.isDuplicate(record) {
			p.Duplicates++
			return nil
		}
		faults = p.checkSeats(record)
	}
	if len(faults) > 0 {
		p.Skipped++
		return faults
	}
	for _, fingerprint := range record.Fingerprints {
		p.seen[fingerprint] = true
	}
	for _, seat := range record.Seats {
		p.notePlayer(PlayerRecord{Name: seat.Name})
	}
	p.wanted[len(p.wanted)-1] = true
	p.Imported++
	return nil
}

func (p *importPlan) checkSeats(record *Record) []Fault {
	if err := checkSeatCount(len(record.Seats)); err != nil {
		return []Fault{record.Source.Faultf("%v", err)}
	}
	seated := map[string]scoring.Seat{}
	for _, seat := range record.Seats {
		who := p.whoIs(seat.Name)
		if other, twice := seated[who]; twice {
			return []Fault{record.Source.Faultf("%s and %s are one player, who cannot sit twice in a game.", other.Name, seat.Name)}
		}
		seated[who] = seat
	}
	return nil
}

package models

import (
	"cmp"
	"iter"
	"slices"

	"dicepad/models/domain"
)

// namesPerBatch keeps a commit to a few milliseconds, however the names are spread over players.
const namesPerBatch = 200

// nameBatches cuts a file's players up. One with many merged names comes in several parts.
func nameBatches(players []PlayerRecord) iter.Seq[[]PlayerRecord] {
	return func(yield func([]PlayerRecord) bool) {
		var batch []PlayerRecord
		names := 0
		for _, player := range players {
			for rest, more := player.MergedNames, true; more; more = len(rest) > 0 {
				count := min(len(rest), namesPerBatch)
				player.MergedNames, rest = rest[:count], rest[count:]
				batch = append(batch, player)
				if names += 1 + count; names < namesPerBatch {
					continue
				}
				if !yield(batch) {
					return
				}
				batch, names = nil, 0
			}
		}
		if len(batch) > 0 {
			yield(batch)
		}
	}
}

// roster finds and makes many players with a statement or two. The household must be locked.
type roster struct {
	tx    *txn
	rows  map[string]*playerRow // by the key of each name
	added []*playerRow
}

// rosterOf reads the rows that have these names.
func (tx *txn) rosterOf(names []string) (*roster, error) {
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = domain.NameKey(name)
	}
	var rows []*playerRow
	err := tx.own().Where("name_key IN ?", keys).Find(&rows).Error
	r := &roster{tx: tx, rows: map[string]*playerRow{}}
	for _, row := range rows {
		r.rows[row.NameKey] = row
	}
	return r, err
}

// findOrAdd takes one of the names that were read. A new row is not stored until save.
func (r *roster) findOrAdd(name string) (row *playerRow, added bool, err error) {
	if row := r.rows[domain.NameKey(name)]; row != nil {
		return row, false, nil
	}
	made, err := r.tx.newPlayerRow(name)
	if err != nil {
		return nil, false, err
	}
	r.rows[made.NameKey], r.added = &made, append(r.added, &made)
	return &made, true, nil
}

func (r *roster) save() error { return r.tx.CreateInBatches(r.added, namesPerBatch).Error }

// leadsTo is the id of the player whom the row's name means.
func (row playerRow) leadsTo() string { return cmp.Or(row.MergedInto, row.ID) }

func (tx *txn) importPlayers(players []PlayerRecord) error {
	var names []string
	for _, player := range players {
		names = append(append(names, player.Name), player.MergedNames...)
	}
	r, err := tx.rosterOf(names)
	if err != nil {
		return err
	}
	for _, player := range players {
		if err := r.enter(player); err != nil {
			return err
		}
	}
	return r.save()
}

// enter only adds names to a player who is here already: whether they are archived is this household's choice.
func (r *roster) enter(player PlayerRecord) error {
	heir, added, err := r.findOrAdd(player.Name)
	if err != nil {
		return err
	}
	known := heir.FormerKeys
	heir.remember(player.FormerNames...)
	if added {
		heir.Archived = player.Archived
	} else if heir.FormerKeys != known {
		if err := r.tx.Select("former_keys").Updates(heir).Error; err != nil {
			return err
		}
	}
	for _, name := range player.MergedNames {
		merged, added, err := r.findOrAdd(name)
		if err != nil {
			return err
		}
		if added {
			merged.MergedInto = heir.leadsTo()
		}
	}
	return nil
}

// playerIDs leads from the name in each seat of some games to a player, who is made if need be.
func (tx *txn) playerIDs(records []*Record) (map[string]string, error) {
	var names []string
	for _, record := range records {
		for _, seat := range record.Seats {
			if !slices.Contains(names, seat.Name) {
				names = append(names, seat.Name)
			}
		}
	}
	r, err := tx.rosterOf(names)
	if err != nil {
		return nil, err
	}
	ids := map[string]string{}
	for _, name := range names {
		row, _, err := r.findOrAdd(name)
		if err != nil {
			return nil, err
		}
		ids[name] = row.leadsTo()
	}
	return ids, r.save()
}

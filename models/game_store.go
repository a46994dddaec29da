package models

import (
	"cmp"
	"maps"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"dicepad/models/domain"
	"dicepad/scoring"
	"dicepad/scoring/problem"
)

type gameChange = func(*txn, *storedGame) error

// changeGame is the one way in which a stored game is changed: it is locked and read, changed, and stored.
// A change that may make players needs the household locked too.
func (s Scope) changeGame(id string, change gameChange) (*Receipt, error) {
	return write(s, func(tx *txn) (*Receipt, error) { return tx.changeGame(id, tx.liveGame, change) })
}

func (tx *txn) changeGame(id string, lock func(id string) (*storedGame, error), change gameChange) (*Receipt, error) {
	game, err := lock(id)
	if err != nil {
		return nil, err
	}
	if err := tx.attempt.checkVersion(game.Version); err != nil {
		return nil, err
	}
	before := *game
	err = change(tx, game)
	// A turn that comes too late is told that the game is over, whoever sends it.
	if tx.key.isBelowOwner() && before.IsClosed(tx.now) && problem.CodeOf(err) != problem.GameOver {
		return nil, problem.Forbidden.New("game.closed")
	}
	if err != nil {
		return nil, err
	}
	isOwnChange := game.Deleted == before.Deleted
	tx.storeChanges(game, isOwnChange)
	if tx.overwrites.action != "" && game.Version != before.Version {
		tx.keepRevision(&before)
	}
	return tx.receiptFor(game, false)
}

var forUpdate = clause.Locking{Strength: clause.LockingStrengthUpdate}

// liveGame reads a game, and treats a deleted one as missing.
func (tx *txn) liveGame(id string) (*storedGame, error) {
	game, err := tx.anyGame(id)
	if err == nil && game.Deleted {
		return nil, noSuchGame(id)
	}
	return game, err
}

// anyGame reads a game. A write locks it first, or a change could come between its row and its seats.
func (tx *txn) anyGame(id string) (*storedGame, error) {
	if !domain.IsID(id) {
		return nil, noSuchGame(id)
	}
	query := tx.Where("id = ? AND household_id = ?", id, tx.household)
	if tx.writes {
		if game := tx.lockRemembered(id); game != nil {
			return game, nil
		}
		query = query.Clauses(forUpdate)
	}
	for _, row := range tx.gameRows(query, columnsOfAGame, 1) {
		if game, err := tx.gameOf(row); err == nil || row.Status != domain.StatusDeleted {
			return game, err
		}
	}
	return nil, noSuchGame(id)
}

func noSuchGame(id string) error { return problem.NotFound.New("game.not_found", id) }

// soundGamesOf works out the cards of some games. Of a damaged game it returns the id.
func (tx *txn) soundGamesOf(rows []gameRow) (games []*storedGame, damagedIDs []string) {
	for _, row := range rows {
		if game, err := tx.gameOf(row); err == nil {
			games = append(games, game)
		} else if row.Status != domain.StatusDeleted && tx.failure == nil { // or its seats may only be unread
			tx.passOver(err)
			damagedIDs = append(damagedIDs, row.ID)
		}
	}
	return games, damagedIDs
}

// gameOf fails only for a game that is damaged.
func (tx *txn) gameOf(row gameRow) (game *storedGame, err error) {
	rules, err := tx.ruleSet(row.Rules)
	if err = cmp.Or(row.unreadable, err); err == nil {
		game, err = row.game(rules.Rules)
	}
	return game, damaged(row.ID, err)
}

// columnsOfAGame are those that a domain.Game is made from. What a list needs of
// a damaged game comes first, since a scan stops at a column that it cannot read.
const columnsOfAGame = `seq, id, status, played_on, started_at, name, note, rules, joker, turn_order, abandoned,
	version, created_at, updated_at, finished_at, changed_at, last_turn_id, turns, next_game, client_id, tag`

// gameRows reads some columns of the games that a query finds, and their seats.
func (tx *txn) gameRows(query *gorm.DB, columns string, limit int) []gameRow {
	query = query.Model(&gameRow{}).Clauses(selecting(columns)).Limit(limit)
	rows := findEvenDamaged(tx, query, limit, func(row *gameRow, why error) { row.unreadable = why })
	seats := tx.seatsOf(seqsOf(rows))
	for i := range rows {
		rows[i].seats = seats[rows[i].Seq]
	}
	return rows
}

// walk goes through a household's games in the order of creation. Each page may be read in another transaction.
type walk struct {
	after int64
	done  bool
}

func (w *walk) next(tx *txn, columns string, limit int) []gameRow {
	rows := tx.gameRows(tx.own().Where("seq > ?", w.after).Order("seq"), columns, limit)
	if w.done = len(rows) == 0; !w.done {
		w.after = rows[len(rows)-1].Seq
	}
	return rows
}

func seqsOf(rows []gameRow) []int64 {
	seqs := make([]int64, len(rows))
	for i := range rows {
		seqs[i] = rows[i].Seq
	}
	return seqs
}

// createGame stores a new game with its idempotency key. The household must be locked.
func (tx *txn) createGame(game *storedGame) (*Receipt, error) {
	if err := tx.insertGame(game); err != nil {
		return nil, err
	}
	tx.announce(&game.Game)
	return tx.receiptFor(game, false)
}

func (tx *txn) insertGame(game *storedGame) error {
	if err := cmp.Or(tx.checkRulesExist(game.Rules), tx.makeRoom(tx.lockedRow.caps().games)); err != nil {
		return err
	}
	game.ID, game.Version = domain.NewID("g"), 1
	game.CreatedAt = storedTime(cmp.Or(game.CreatedAt, tx.now))
	game.StartedAt = tx.noLaterThanNow(cmp.Or(game.StartedAt, game.CreatedAt))
	game.UpdatedAt = tx.now
	game.FinishedAt = storedTime(game.FinishedAt)
	game.noteFinish(tx.now)

	game.row.HouseholdID, game.row.ImportID = tx.household, tx.importID
	game.row = game.nextRow()
	tx.run(tx.Create(&game.row))
	tx.run(tx.Create(game.nextSeats(tx.household)))
	return nil
}

// storeChanges raises the version and tells the streams, unless nothing differs.
// Deleting a game, bringing it back and giving it a rematch are not its own changes.
func (tx *txn) storeChanges(game *storedGame, isOwnChange bool) {
	game.noteFinish(tx.now)
	row := game.nextRow()
	row.seats = game.nextSeats("") // as they are read
	changes, reseated := row.changesFrom(&game.row), !slices.Equal(row.seats, game.row.seats)
	if len(changes) == 0 && !reseated {
		return
	}
	game.Version, game.UpdatedAt = game.Version+1, tx.now
	note(changes, "updated_at", row.UpdatedAt, game.UpdatedAt)
	if isOwnChange {
		game.ChangedAt = tx.now
		note(changes, "changed_at", row.ChangedAt, nullIfZero(tx.now))
	}
	changes["version"] = game.Version
	tx.run(tx.Model(&gameRow{}).Where("seq = ?", row.Seq).UpdateColumns(changes))
	if reseated {
		tx.run(tx.Delete(&seatRow{}, "game_seq = ?", row.Seq))
		tx.run(tx.Create(game.nextSeats(tx.household)))
	}
	game.row, game.origins = row, row.seats
	tx.stored = append(tx.stored, game)
	tx.announce(&game.Game)
}

// touchGames raises the version of the games that a query finds, and sets any further columns.
func (tx *txn) touchGames(which *gorm.DB, changes columns) {
	all := columns{"version": gorm.Expr("version + 1"), "updated_at": tx.now}
	maps.Copy(all, changes)
	tx.run(which.Model(&gameRow{}).UpdateColumns(all))
}

// A server remembers the games that it has just stored. If the next write finds a game's row as it was left,
// it need not read the game and replay its turns again. That earns a third more turns a second.

// These bound that memory at some 15 MB.
const (
	gamesRemembered     = 256
	mostTurnsRemembered = 256
)

// remember is called once a game's change has been committed. Nothing modifies a table: a change makes a new one.
func (s *Store) remember(game *storedGame) {
	if len(game.Turns) > mostTurnsRemembered || game.Status() != scoring.InProgress {
		s.remembered.Remove(game.ID)
		return
	}
	s.remembered.Add(game.ID, *game)
}

// lockRemembered returns nil unless the database shows that a game is as it is remembered.
// Every change raises the version, but for a rename or a merge that is not settled, and a new name for the rules.
// The turns are compared too, in case a backup was restored under the server.
func (tx *txn) lockRemembered(id string) *storedGame {
	const asLeft = `id = ? AND household_id = ? AND version = ? AND turns = ?
		AND NOT EXISTS (SELECT 1 FROM players WHERE household_id = games.household_id AND ` + isUnsettled + `)`
	game, found := tx.store.remembered.Peek(id)
	if !found {
		return nil
	}
	same := tx.Model(&gameRow{}).Clauses(forUpdate).Where(asLeft, id, tx.household, game.Version, game.row.Turns)
	if !tx.run(same.Select("seq").Find(&game.row.Seq)) {
		return nil
	}
	if rules, _ := tx.ruleSet(game.row.Rules); rules.Rules != game.Rules { // a failure comes again when it is read
		return nil
	}
	return &game
}

package models

import (
	"cmp"
	"maps"
	"slices"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"dicepad/models/domain"
	"dicepad/scoring/problem"
)

// changeGame is the one way in which a stored game is changed: it is locked and read, changed, and stored.
// A change that may make players needs the household locked too.
func (s Scope) changeGame(id string, change func(*txn, *storedGame) error) (*Receipt, error) {
	return write(s, func(tx *txn) (*Receipt, error) { return tx.changeGame(id, change) })
}

func (tx *txn) changeGame(id string, change func(*txn, *storedGame) error) (*Receipt, error) {
	game, err := tx.liveGame(id, forWriting)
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
	isOwnChange := !game.Deleted
	if err := tx.storeChanges(game, isOwnChange); err != nil {
		return nil, err
	}
	if tx.overwrites.action != "" && game.Version != before.Version {
		if err := tx.keepRevision(&before); err != nil {
			return nil, err
		}
	}
	return tx.receiptFor(game, false)
}

var forUpdate = clause.Locking{Strength: clause.LockingStrengthUpdate}

type intent bool

const (
	forReading intent = false
	forWriting intent = true
)

// liveGame reads a game, and treats a deleted one as missing.
func (tx *txn) liveGame(id string, use intent) (*storedGame, error) {
	game, err := tx.anyGame(id, use)
	if err == nil && game.Deleted {
		return nil, noSuchGame(id)
	}
	return game, err
}

func (tx *txn) anyGame(id string, use intent) (*storedGame, error) {
	if !domain.IsID(id) {
		return nil, noSuchGame(id)
	}
	query := tx.Where("id = ? AND household_id = ?", id, tx.household)
	if use == forWriting {
		if game, err := tx.lockRemembered(id); game != nil || err != nil {
			return game, err
		}
		query = query.Clauses(forUpdate)
	}
	rows, err := findGameRows(query, columnsOfAGame, 1)
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, noSuchGame(id)
	}
	row := rows[0]
	seats, err := tx.seatsOf([]int64{row.Seq})
	if err != nil {
		return nil, err
	}
	game, err := tx.gameOf(row, seats[row.Seq])
	if isDamage(err) && row.Status == domain.StatusDeleted {
		return nil, noSuchGame(id)
	}
	return game, err
}

func noSuchGame(id string) *problem.Error {
	return problem.NotFound.New("game.not_found", id)
}

// soundGamesOf reads the seats of some games, and works out their cards. Of a damaged game it returns the id.
func (tx *txn) soundGamesOf(rows []gameRow) (games []*storedGame, damagedIDs []string, err error) {
	seats, err := tx.seatsOf(seqsOf(rows))
	if err != nil {
		return nil, nil, err
	}
	for _, row := range rows {
		switch game, err := tx.gameOf(row, seats[row.Seq]); {
		case err == nil:
			games = append(games, game)
		case !isDamage(err):
			return nil, nil, err
		case row.Status != domain.StatusDeleted:
			tx.passOver(err)
			damagedIDs = append(damagedIDs, row.ID)
		}
	}
	return games, damagedIDs, nil
}

func (tx *txn) gameOf(row gameRow, seats []seatRow) (*storedGame, error) {
	rules, err := tx.ruleSet(row.Rules)
	if err != nil && !isDamage(err) && problem.CodeOf(err) != problem.Invalid {
		return nil, err
	}
	var game *storedGame
	if err = cmp.Or(row.unreadable, err); err == nil {
		game, err = row.game(rules.Rules, seats)
	}
	if err != nil {
		return nil, damaged(row.ID, err)
	}
	return game, nil
}

// columnsOfAGame are those that a domain.Game is made from. What a list needs of
// a damaged game comes first, since a scan stops at a column that it cannot read.
const columnsOfAGame = `seq, id, status, played_on, started_at, name, note, rules, joker, turn_order, abandoned,
	version, created_at, updated_at, finished_at, changed_at, last_turn_id, turns, next_game, client_id, tag`

func findGameRows(query *gorm.DB, columns string, limit int) ([]gameRow, error) {
	query = query.Model(&gameRow{}).Clauses(selecting(columns)).Limit(limit)
	return findEvenDamaged(query, limit, func(row *gameRow, why error) { row.unreadable = why })
}

// walk goes through a household's games in the order of creation. Each page may be read in another transaction.
type walk struct {
	after int64
	done  bool
}

func (w *walk) next(tx *txn, columns string, limit int) ([]gameRow, error) {
	rows, err := findGameRows(tx.own().Where("seq > ?", w.after).Order("seq"), columns, limit)
	if w.done = len(rows) == 0; !w.done {
		w.after = rows[len(rows)-1].Seq
	}
	return rows, err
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
	if err := tx.checkRulesExist(game.Rules); err != nil {
		return err
	}
	if err := tx.makeRoom(tx.lockedRow.caps().games); err != nil {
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
	if err := tx.Create(&game.row).Error; err != nil {
		return err
	}
	return tx.insertSeats(game.nextSeats())
}

// storeChanges raises the version and tells the streams, unless nothing differs.
// Deleting a game, bringing it back and giving it a rematch are not its own changes.
func (tx *txn) storeChanges(game *storedGame, isOwnChange bool) error {
	game.noteFinish(tx.now)
	row, seats := game.nextRow(), game.nextSeats()
	changes, reseated := row.changesFrom(&game.row), !slices.Equal(seats, game.seats)
	if len(changes) == 0 && !reseated {
		return nil
	}
	game.Version, game.UpdatedAt = game.Version+1, tx.now
	note(changes, "updated_at", row.UpdatedAt, game.UpdatedAt)
	if isOwnChange {
		game.ChangedAt = tx.now
		note(changes, "changed_at", row.ChangedAt, nullIfZero(tx.now))
	}
	changes["version"] = game.Version
	if err := tx.Model(&gameRow{}).Where("seq = ?", row.Seq).UpdateColumns(changes).Error; err != nil {
		return err
	}
	game.row, game.seats, game.origins = row, seats, seats
	tx.stored = append(tx.stored, game)
	tx.announce(&game.Game)
	if !reseated {
		return nil
	}
	if err := tx.Delete(&seatRow{}, "game_seq = ?", row.Seq).Error; err != nil {
		return err
	}
	return tx.insertSeats(seats)
}

func (tx *txn) insertSeats(seats []seatRow) error {
	for i := range seats {
		seats[i].HouseholdID = tx.household
	}
	return tx.Create(seats).Error
}

// touchGames raises the version of the games that a query finds, and sets any further columns.
func (tx *txn) touchGames(which *gorm.DB, changes columns) *gorm.DB {
	all := columns{"version": gorm.Expr("version + 1"), "updated_at": tx.now}
	maps.Copy(all, changes)
	return which.Model(&gameRow{}).UpdateColumns(all)
}

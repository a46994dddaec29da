// Package models stores households, players and games. Each exported method owns
// its transactions, and asks package scoring what a move leads to. Only the long
// jobs, such as an import, take more than one.
package models

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"gorm.io/gorm"

	"dicepad/models/domain"
	"dicepad/models/internal/engine"
	"dicepad/models/internal/postgres"
	"dicepad/models/internal/sqlite"
	"dicepad/scoring"
)

// Store is an open database.
type Store struct {
	// Location names the database for people: a full path, or a URL without its password.
	Location string
	// Created is true if opening the database made it.
	Created bool
	// OlderCopy is where a SQLite file was copied to, if opening it migrated it.
	OlderCopy string

	db    engine.Engine
	file  *servedFile // nil on PostgreSQL, and for a command
	clock func() time.Time
	log   *slog.Logger
	home  string

	readyRules *lru.Cache[rulesVersion, *scoring.Rules]
	keyUses    *lru.Cache[keyUse, struct{}]
	remembered *lru.Cache[string, storedGame]
	listener   atomic.Pointer[func(Change)]
	shares     shares
	importing  sync.Map // the ids of the households with an import under way
	chores     sync.WaitGroup
	running    context.Context // ends with Close
	stopChores context.CancelFunc
}

// Settings say what a server stores its games in.
type Settings struct {
	// Location is a SQLite file, or a PostgreSQL URL.
	Location string
	// Backups is the folder for copies of a file, "" for the default, or BackupsOff.
	Backups string
	Clock   func() time.Time
	Log     *slog.Logger
}

// Open opens a database for a server, creating and migrating it as needed. It starts the chores that run until Close.
func Open(ctx context.Context, settings Settings) (*Store, error) {
	rotation, err := settings.rotation()
	if err == nil && rotation != nil {
		err = rotation.CheckNamed() // before the database is made or upgraded
	}
	if err != nil {
		return nil, err
	}
	options := engine.Options{Schema: currentSchema, Log: settings.Log, Serve: true}
	store, err := open(ctx, settings.Location, settings.Clock, options)
	if err != nil {
		return nil, err
	}
	if store.OlderCopy != "" {
		store.log.Info("upgraded the database", "older_copy", store.OlderCopy)
	}
	if file, isFile := store.db.(*sqlite.Database); isFile {
		store.lookAfter(file, rotation)
	}
	store.startChores()
	return store, nil
}

func open(ctx context.Context, location string, clock func() time.Time, options engine.Options) (*Store, error) {
	connect := sqlite.Open
	if IsPostgres(location) {
		connect = postgres.Open
	}
	db, err := connect(ctx, location, options)
	if err != nil {
		return nil, err
	}
	store := newStore(clock, options.Log)
	store.Location, store.Created, store.OlderCopy, store.db = db.Location, db.Created, db.OlderCopy, db.Engine
	store.running, store.stopChores = context.WithCancel(context.WithoutCancel(ctx))
	if err := store.findHome(ctx); err != nil {
		return nil, errors.Join(err, store.Close())
	}
	return store, nil
}

func newStore(clock func() time.Time, log *slog.Logger) *Store {
	store := &Store{clock: clock, log: log, shares: newShares()}
	// These fail only for a size under 1.
	store.readyRules, _ = lru.New[rulesVersion, *scoring.Rules](rulesKept)
	store.remembered, _ = lru.New[string, storedGame](gamesRemembered)
	store.keyUses, _ = lru.New[keyUse, struct{}](keyUsesKept)
	return store
}

// IsPostgres reports whether a location is a PostgreSQL URL, and not a SQLite file.
func IsPostgres(location string) bool { return postgres.IsURL(location) }

// Close finishes the writes that are waiting, makes a server's last backup, and closes the database.
func (s *Store) Close() (err error) {
	wasOpen := s.running.Err() == nil
	s.stopChores()
	s.chores.Wait()
	if s.file != nil && wasOpen {
		err = s.file.leave()
	}
	return errors.Join(err, s.db.Close())
}

// Now reads the store's clock.
func (s *Store) Now() time.Time { return s.clock() }

// pingTimeout gives a health probe its answer before it gives up itself.
const pingTimeout = 3 * time.Second

// Ping reports whether the database can be read.
func (s *Store) Ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, pingTimeout)
	defer cancel()
	err := s.query(ctx, func(db *gorm.DB) error { return db.Take(&householdRow{}, "id = ?", s.home).Error })
	if err == nil && s.file != nil {
		err = s.file.checkSound()
	}
	if err != nil {
		return engine.Outage(err)
	}
	return nil
}

// Scope is one household's part of a Store. Nothing that belongs to another
// household can be reached through it.
type Scope struct {
	store     *Store
	household string
	key       Key    // zero for the operator, and where no key is needed
	locks     bool   // its writes lock the household first
	importer  string // the token of the import under way
	importID  string // of the import that new games and players belong to
	attempt   Attempt
	boxes     domain.BoxReader
}

// ReadingBoxesBy returns a scope whose turns and corrections may name a box in more ways than its rules know.
func (s Scope) ReadingBoxesBy(reader domain.BoxReader) Scope {
	s.boxes = reader
	return s
}

// HouseholdID says whose scope it is.
func (s Scope) HouseholdID() string { return s.household }

// Home returns the scope of the household that every database starts with.
func (s *Store) Home() Scope { return Scope{store: s, household: s.home} }

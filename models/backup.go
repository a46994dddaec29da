package models

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"time"

	"gorm.io/gorm"

	"dicepad/models/internal/sqlite"
)

// BackupsOff is the setting of Backups for none.
const BackupsOff = "off"

var errOnlySQLite = errors.New("dicepad backs up only SQLite: use pg_dump for PostgreSQL")

// Backup copies a SQLite database as of one moment, even while it is being served.
// The copy gets its name only once it is whole, checked and on disk.
func Backup(ctx context.Context, location, destination string) error {
	if IsPostgres(location) {
		return errOnlySQLite
	}
	return sqlite.Backup(ctx, location, destination, forCommands(), inspectGames)
}

// rotation returns nil if there are to be no backups.
func (s Settings) rotation() (*sqlite.Rotation, error) {
	switch {
	case s.Backups == BackupsOff, s.Backups == "" && IsPostgres(s.Location):
		return nil, nil
	case IsPostgres(s.Location):
		return nil, errOnlySQLite
	default:
		return sqlite.NewRotation(s.Location, s.Backups, s.Log)
	}
}

// firstBackupWait lets the start-up text tell how the first backup went, without a large one holding the start up.
const firstBackupWait = 2 * time.Second

// keepBackingUp makes one now and one a day. One that fails is tried again every hour.
func (f *servedFile) keepBackingUp(tried func()) {
	var last time.Time
	var err error
	f.store.repeat(time.Hour, f.retry, func() {
		// By the wall's clock, which unlike a timer goes on while a laptop sleeps.
		if now := f.store.clock().Round(0); err != nil || now.Sub(last).Abs() >= 24*time.Hour {
			last, err = now, f.backUp(f.store.running)
		}
		tried()
	})
}

func (f *servedFile) backUp(ctx context.Context) error {
	if err := f.CheckInPlace(); err != nil { // or it would copy whatever has the name now
		return err
	}
	added, err := f.rotation.BackUp(ctx, f.store.home, f.store.clock(), inspectGames)
	if added != "" {
		f.store.log.Info("backed up", "file", added)
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		err = f.explain(err)
		f.store.log.Error("the backup failed", "cause", err)
	}
	f.lastBackup.Store(&err)
	return err
}

// retryBackup is for when the cause of a failure may be gone.
func (s *Store) retryBackup() {
	if s.file != nil {
		select {
		case s.file.retry <- struct{}{}:
		default:
		}
	}
}

// Backups is how a server's backups stand.
type Backups struct {
	// Folder is "" if it makes none.
	Folder string
	// Newest is when the newest sound copy was made, if there is one.
	Newest time.Time
	// Tried is false until the first backup of this run has ended.
	Tried bool
	// Failure is why the last one failed, if it did.
	Failure error
	// Damaged lists the home household's games that it found damaged.
	Damaged []string
}

// Backups says how they stand.
func (s *Store) Backups() (state Backups) {
	f := s.file
	if f == nil || f.rotation == nil {
		return state
	}
	state.Folder = f.rotation.Folder
	if last := f.lastBackup.Load(); last != nil {
		state.Tried, state.Failure = true, *last
	}
	if copies := f.rotation.Newest(f.isOwn); len(copies) > 0 && !copies[0].IsDamaged() {
		state.Newest = copies[0].Made
	}
	damaged, _ := errors.AsType[damagedGames](state.Failure)
	state.Damaged = damaged.atHome
	return state
}

// AdviceIfEmpty says how to get an earlier database of this name back, for as long as this one has no games.
func (s *Store) AdviceIfEmpty(ctx context.Context) string {
	if s.file == nil {
		return ""
	}
	copies := s.file.rotation.Newest(func(id string) bool { return id != s.home })
	err := s.query(ctx, func(db *gorm.DB) error { return db.Select("seq").Take(&gameRow{}).Error })
	if len(copies) == 0 || !errors.Is(err, gorm.ErrRecordNotFound) {
		return ""
	}
	return "There was a database of this name before" + restoreAdvice(s.Location, copies)
}

// WithRestoreAdvice names the newest backup in the error for a malformed file. Other errors pass unchanged.
func WithRestoreAdvice(err error, location, backups string) error {
	if !sqlite.IsMalformed(err) || IsPostgres(location) {
		return err
	}
	rotation, _ := Settings{Location: location, Backups: backups, Log: slog.Default()}.rotation()
	return fmt.Errorf("%w%s", err, restoreAdvice(location, rotation.Newest(func(string) bool { return true })))
}

// restoreAdvice returns sentences to end an error with, the command last.
// It names every copy, since the newest sound one may not have the most games.
func restoreAdvice(location string, copies []sqlite.Copy) (advice string) {
	if len(copies) == 0 {
		return ". No backup of it was found; if you have one, dicepad restore puts it back"
	}
	for _, other := range copies[1:] {
		advice += ". If the newest backup lacks games, try " + quoted(other.Path) + " instead"
	}
	return advice + fmt.Sprintf(". To go back to the newest backup, of %s, stop the server and run %s",
		copies[0].Made.Local().Format("2 Jan 2006 15:04"), restoreCommand(location, copies[0].Path))
}

func restoreCommand(location, backup string) string {
	return "dicepad restore --db " + quoted(location) + " " + quoted(backup)
}

var plainPath = regexp.MustCompile(`^[\w/.:-]+$`)

// quoted writes a path for a shell. It avoids double quotes where it can, since the log escapes them.
func quoted(path string) string {
	switch {
	case plainPath.MatchString(filepath.ToSlash(path)):
		return path
	case runtime.GOOS == "windows":
		return `"` + path + `"`
	default:
		return "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
}

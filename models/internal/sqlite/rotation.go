package sqlite

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// defaultRoom bounds the default folder, which shares the database's disk.
const defaultRoom = 1e9

// Rotation is a folder of a database's backups. Other files in it are left alone.
type Rotation struct {
	Folder string

	database  string
	isDefault bool
	log       *slog.Logger
}

// NewRotation takes the folder that is named, or else the default one beside the database.
func NewRotation(location, folder string, log *slog.Logger) (*Rotation, error) {
	database, err := fullPath(location)
	if err != nil {
		return nil, err
	}
	if folder == "" {
		return &Rotation{Folder: database + ".backups", database: database, isDefault: true, log: log}, nil
	}
	folder, err = filepath.Abs(folder)
	return &Rotation{Folder: folder, database: database, log: log}, err
}

// CheckNamed refuses a named folder that is of no use. One that is missing may be on a disk that is not mounted.
func (r *Rotation) CheckNamed() error {
	if r.isDefault {
		return nil
	}
	return checkFolderWritable(r.Folder)
}

// Newest finds the newest sound copy of each database whose id passes a test, and any damaged one made after it.
// The sound ones come first, newest first. A nil Rotation has none.
func (r *Rotation) Newest(isWanted func(id string) bool) []Copy {
	if r == nil {
		return nil
	}
	var sound, damaged []Copy
	hasSound := map[string]bool{}
	for _, c := range slices.Backward(copiesIn(r.Folder, r.database)) {
		switch {
		case hasSound[c.Of] || !isWanted(c.Of):
		case c.IsDamaged():
			damaged = append(damaged, c)
		default:
			sound, hasSound[c.Of] = append(sound, c), true
		}
	}
	slices.SortFunc(sound, func(a, b Copy) int { return b.Made.Compare(a.Made) })
	return append(sound, damaged...)
}

// BackUp adds a copy and returns its path, or "" if nothing has changed since the newest. The id keeps the copies
// apart from those of another database of the same name, such as a new and empty one.
// A copy that fails its check is marked, and replaces only an earlier such copy.
func (r *Rotation) BackUp(ctx context.Context, id string, now time.Time, inspect Inspection) (added string, err error) {
	err = r.withDraft(ctx, copierOf(r.database), func(draft string) error {
		newest := r.lastOf(id)
		isSame := sameContent(draft, newest.Path) // equal data gives an equal copy
		if isSame && newest.mark == "" {
			return nil
		}
		next := Copy{Of: id, Made: now}
		fault := checkDraft(ctx, draft, r.database, inspect)
		if ctx.Err() != nil || isSame && fault != nil {
			return fault
		}
		if fault != nil {
			next.mark = markDamaged
		}
		if added, err = r.add(draft, next); err != nil {
			return errors.Join(fault, err)
		}
		r.prune(id, fault == nil)
		return fault
	})
	return added, err
}

// Rescue copies a database that has lost its file. Nothing ever removes that copy.
func (r *Rotation) Rescue(lost *Database, id string, now time.Time) (added string, err error) {
	err = r.withDraft(context.Background(), lost.copyLost, func(draft string) (err error) {
		added, err = r.add(draft, Copy{Of: id, Made: now, mark: markRescued})
		return err
	})
	return added, err
}

func (r *Rotation) withDraft(ctx context.Context, fill copier, use func(draft string) error) error {
	if r.isDefault {
		if err := os.Mkdir(r.Folder, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
			return cannotWriteIn(r.Folder, err)
		}
	}
	if err := r.CheckNamed(); err != nil {
		return err
	}
	unlock, err := lockFolder(ctx, r.Folder, r.log)
	if err != nil {
		return err
	}
	defer unlock()
	return withDraft(ctx, r.Folder, fill, use)
}

func (r *Rotation) copiesOf(id string) []Copy {
	return slices.DeleteFunc(copiesIn(r.Folder, r.database), func(c Copy) bool { return c.Of != id })
}

// lastOf is the zero Copy for a database that has none.
func (r *Rotation) lastOf(id string) (last Copy) {
	for _, c := range r.copiesOf(id) {
		last = c
	}
	return last
}

func (r *Rotation) add(draft string, c Copy) (path string, err error) {
	c.number = r.lastOf(c.Of).number + 1
	path = filepath.Join(r.Folder, c.name(r.database))
	if err := publishFile(draft, path); err != nil {
		return "", err
	}
	return path, nil
}

// prune removes no sound copy unless the database is sound.
func (r *Rotation) prune(id string, isSound bool) {
	var room int64
	if r.isDefault {
		room = defaultRoom
	}
	for _, c := range needless(r.copiesOf(id), room) {
		if !isSound && c.mark != markDamaged {
			continue
		}
		if err := os.Remove(c.Path); err != nil {
			r.log.Warn("an old backup could not be removed", "cause", err)
		}
	}
}

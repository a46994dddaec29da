package sqlite

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"dicepad/models/internal/engine"
)

// Backup copies a SQLite database as of one moment, even while it is being served.
// The copy gets its name only once it is whole, checked and on disk.
func Backup(ctx context.Context, location, destination string, schema engine.Schema) error {
	source, err := existing(location, schema)
	if err != nil {
		return err
	}
	destination, err = backupPath(source, destination)
	if err != nil {
		return err
	}
	unlock, err := lockFolder(ctx, filepath.Dir(destination))
	if err != nil {
		return err
	}
	defer unlock()
	return withDraft(ctx, source, filepath.Dir(destination), func(draft string) error {
		return publishFile(draft, destination)
	})
}

// backupPath checks where a backup is to go, and returns the full path.
func backupPath(source, destination string) (string, error) {
	namesFile := destination != "" && !os.IsPathSeparator(destination[len(destination)-1])
	if !namesFile || mistypedURL.MatchString(destination) {
		return "", errors.New("name the backup's file, not a folder or a URL")
	}
	path, err := filepath.Abs(destination)
	if err != nil {
		return "", err
	}
	if slices.Contains([]string{source + "-wal", source + "-shm", source + "-journal"}, path) {
		return "", fmt.Errorf("SQLite keeps the name %s for itself", path)
	}
	return path, checkFree(path)
}

const draftPattern = ".dicepad-backup-*.partial"

// withDraft makes a checked copy in a locked folder, which is gone again after its use.
func withDraft(ctx context.Context, source, folder string, use func(draft string) error) error {
	dropDrafts(folder)
	draft, err := os.CreateTemp(folder, draftPattern)
	if err != nil {
		return cannotWriteIn(folder, err)
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if err := copyDatabase(ctx, source, draft.Name()); err != nil {
		return fmt.Errorf("cannot copy %s: %w", source, err)
	}
	if err := checkIntegrity(ctx, draft.Name()); err != nil {
		return fmt.Errorf("the copy of %s failed its check: %w", source, err)
	}
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return use(draft.Name())
}

// dropDrafts removes what killed backups left in a locked folder, their journals too.
func dropDrafts(folder string) {
	drafts, _ := fs.Glob(os.DirFS(folder), draftPattern+"*")
	for _, name := range drafts {
		_ = os.Remove(filepath.Join(folder, name)) // one that stays only takes room
	}
}

func checkFree(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s already exists, and a backup never overwrites a file", path)
	}
	return nil
}

func copyDatabase(ctx context.Context, source, draft string) error {
	// mode=rw creates nothing and, unlike mode=ro, can tidy the -wal file away after itself.
	db, err := connect(source, "mode=rw", 1)
	if err != nil {
		return err
	}
	return errors.Join(db.WithContext(ctx).Exec("VACUUM INTO ?", draft).Error, engine.ClosePool(db))
}

func checkIntegrity(ctx context.Context, path string) error {
	db, err := connect(path, "mode=ro&immutable=1", 1)
	if err != nil {
		return err
	}
	const check = `SELECT * FROM pragma_integrity_check WHERE integrity_check <> 'ok'
		UNION ALL SELECT 'a row of ' || "table" || ' has lost its parent' FROM pragma_foreign_key_check LIMIT 3`
	var findings []string
	err = db.WithContext(ctx).Raw(check).Scan(&findings).Error
	if len(findings) > 0 {
		err = errors.New(strings.Join(findings, "; "))
	}
	return errors.Join(err, engine.ClosePool(db))
}

// publishFile uses a hard link, which unlike a rename fails if the name was taken meanwhile.
func publishFile(draft, destination string) error {
	if os.Link(draft, destination) != nil {
		// Either the name is taken, or this is a file system without links, as on a USB stick.
		if err := checkFree(destination); err != nil {
			return err
		}
		if err := os.Rename(draft, destination); err != nil {
			return err
		}
	}
	folder, err := os.Open(filepath.Dir(destination))
	if err != nil {
		return err
	}
	_ = folder.Sync() // not every system can sync a folder
	return folder.Close()
}

// keepCopy backs a file up beside itself before it is migrated, so that the release which wrote it can be run again.
// The copy from an upgrade that was killed will do, if nothing has changed since.
func keepCopy(ctx context.Context, path string, format int64) (name string, err error) {
	name = fmt.Sprintf("%s.format-%d.backup", path, format)
	err = withDraft(ctx, path, filepath.Dir(path), func(draft string) error {
		for n := 2; checkFree(name) != nil; n++ {
			if sameContent(draft, name) {
				return nil
			}
			name = fmt.Sprintf("%s.format-%d.backup-%d", path, format, n)
		}
		return publishFile(draft, name)
	})
	if err != nil {
		return "", fmt.Errorf("%s was not upgraded, since no copy of it could be kept: %w", path, err)
	}
	return name, nil
}

// dropNeedlessCopy is for a migration that failed and changed nothing.
// Otherwise a service that is restarted again and again would fill the disk with copies.
func dropNeedlessCopy(copyPath, path string, format int64, schema engine.Schema) {
	if now, err := identify(path, schema); copyPath != "" && err == nil && now == format {
		_ = os.Remove(copyPath) // one that stays does no harm
	}
}

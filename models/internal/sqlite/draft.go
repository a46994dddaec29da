package sqlite

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"

	"gorm.io/gorm"
)

// Every copy of a database begins as a draft, and gets its name only once it is whole and on disk.

// draftPattern names a draft's own folder, which also takes whatever SQLite puts beside it.
const draftPattern = ".dicepad-backup-*.partial"

// A copier fills an empty file with a database as of one moment.
type copier func(ctx context.Context, draft string) error

func copierOf(source string) copier {
	return func(ctx context.Context, draft string) error {
		// mode=rw creates nothing and, unlike mode=ro, can tidy the -wal file away after itself.
		err := withFile(source, "mode=rw", func(db *gorm.DB) error {
			return db.WithContext(ctx).Exec("VACUUM INTO ?", draft).Error
		})
		if err != nil {
			return fmt.Errorf("cannot copy %s: %w", source, err)
		}
		return nil
	}
}

// withDraft makes a copy in a locked folder, which is gone again after its use.
func withDraft(ctx context.Context, folder string, fill copier, use func(draft string) error) error {
	dropDrafts(folder)
	own, err := os.MkdirTemp(folder, draftPattern)
	if err != nil {
		return cannotWriteIn(folder, err)
	}
	defer os.RemoveAll(own)
	draft := filepath.Join(own, "draft")
	if err := os.WriteFile(draft, nil, 0o600); err != nil {
		return cannotWriteIn(folder, err)
	}
	if err := fill(ctx, draft); err != nil {
		return err
	}
	return use(draft)
}

// dropDrafts removes what killed backups left in a locked folder.
func dropDrafts(folder string) {
	drafts, _ := fs.Glob(os.DirFS(folder), draftPattern+"*")
	for _, name := range drafts {
		_ = os.RemoveAll(filepath.Join(folder, name)) // one that stays only takes room
	}
}

// An Inspection looks for faults in a copy which SQLite cannot know of. It may be nil.
type Inspection func(*gorm.DB) error

// checkDraft has SQLite check a copy of the source, and then inspects it.
func checkDraft(ctx context.Context, draft, source string, inspect Inspection) error {
	const check = `SELECT * FROM pragma_integrity_check WHERE integrity_check <> 'ok'
		UNION ALL SELECT 'a row of ' || "table" || ' has lost its parent' FROM pragma_foreign_key_check LIMIT 3`
	return peek(draft, func(db *gorm.DB) error {
		var findings []string
		switch err := db.WithContext(ctx).Raw(check).Scan(&findings).Error; {
		case len(findings) > 0:
			return fmt.Errorf("the copy of %s %w: %s", source, errUnsound, strings.Join(findings, "; "))
		case err != nil || inspect == nil:
			return err
		default:
			return inspect(db.WithContext(ctx))
		}
	})
}

func checkFree(path string) error {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s already exists, and a backup never overwrites a file", path)
	}
	return nil
}

// publishFile uses a hard link, which unlike a rename fails if the name was taken meanwhile.
func publishFile(draft, destination string) error {
	if err := syncFile(draft); err != nil {
		return err
	}
	if os.Link(draft, destination) != nil {
		// Either the name is taken, or this is a file system without links, as on a USB stick.
		if err := checkFree(destination); err != nil {
			return err
		}
		if err := os.Rename(draft, destination); err != nil {
			return err
		}
	}
	syncFolder(filepath.Dir(destination))
	return nil
}

func syncFile(path string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	return errors.Join(file.Sync(), file.Close())
}

// syncFolder does what it can: not every system can sync a folder.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_, _ = folder.Sync(), folder.Close()
	}
}

func sameContent(path, other string) bool {
	first, err := digestOf(path)
	second, otherErr := digestOf(other)
	return err == nil && otherErr == nil && bytes.Equal(first, second)
}

// digestOf leaves out the header, where a server writes its stamp.
func digestOf(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	const headerBytes = 100
	hash := sha256.New()
	_, err = io.Copy(hash, io.NewSectionReader(file, headerBytes, math.MaxInt64))
	return hash.Sum(nil), err
}

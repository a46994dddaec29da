package sqlite

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	backupsKept = 14
	// stampLayout sorts by time, and has no colon, which Windows forbids.
	stampLayout = "2006-01-02T150405.000Z.db"
)

// Rotation is a folder of a database's newest backups. Other files in it are left alone.
type Rotation struct{ source, folder, prefix string }

// NewRotation makes the folder if it is missing. The source is an open database's full path.
// The id keeps its copies apart from those of another database of the same name, such as a new and empty one.
func NewRotation(source, id, folder string) (Rotation, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return Rotation{}, cannotWriteIn(folder, err)
	}
	name := strings.TrimSuffix(filepath.Base(source), ".db")
	folder, err := filepath.Abs(folder)
	return Rotation{source, folder, name + "-" + id + "-"}, errors.Join(err, checkFolderWritable(folder))
}

// BackUp adds a copy and returns its path, or "" if nothing has changed since the newest.
func (r Rotation) BackUp(ctx context.Context, now time.Time) (added string, err error) {
	unlock, err := lockFolder(ctx, r.folder)
	if err != nil {
		return "", err
	}
	defer unlock()
	older, err := r.backupsUpTo(now)
	if err != nil {
		return "", err
	}
	err = withDraft(ctx, r.source, r.folder, func(draft string) error {
		if len(older) > 0 && sameContent(draft, older[len(older)-1]) { // equal data gives an equal copy
			return nil
		}
		added = filepath.Join(r.folder, r.prefix+now.UTC().Format(stampLayout))
		return publishFile(draft, added)
	})
	if err != nil || added == "" {
		return "", err
	}
	for _, path := range older[:max(0, len(older)+1-backupsKept)] {
		err = errors.Join(err, os.Remove(path))
	}
	return added, err
}

// backupsUpTo lists them, oldest first. It leaves out those of a clock that was ahead, which are not the newest.
func (r Rotation) backupsUpTo(now time.Time) (paths []string, err error) {
	files, err := os.ReadDir(r.folder)
	for _, file := range files {
		stamp, isOurs := strings.CutPrefix(file.Name(), r.prefix)
		if made, err := time.Parse(stampLayout, stamp); isOurs && err == nil && !made.After(now) {
			paths = append(paths, filepath.Join(r.folder, file.Name()))
		}
	}
	slices.Sort(paths)
	return paths, err
}

func sameContent(path, other string) bool {
	first, err := digestOf(path)
	second, otherErr := digestOf(other)
	return err == nil && otherErr == nil && bytes.Equal(first, second)
}

func digestOf(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hash.Sum(nil), err
}

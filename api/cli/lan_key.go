package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"dicepad/models"
	"dicepad/models/domain"
)

// lanKeyPath is beside a SQLite database, and otherwise in the working folder.
func lanKeyPath(store *models.Store) string {
	if models.IsPostgres(store.Location) {
		return "dicepad.lan-key"
	}
	return store.Location + ".lan-key"
}

// lanKey returns the play key of the printed link. It is the one key that is kept
// in the clear, so that the link still works after a restart. Once revoked, it is replaced.
func lanKey(ctx context.Context, store *models.Store) (string, error) {
	path := lanKeyPath(store)
	saved, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("cannot read the key for the link: %w", err)
	}
	secret := strings.TrimSpace(string(saved))
	_, key, err := store.Authenticate(ctx, secret)
	if err == nil && key.Role == models.Play {
		return secret, os.Chmod(path, 0o600)
	} else if err != nil && !domain.HasCode(err, domain.Unauthorized) {
		return "", err
	}

	_, secret, err = store.Home().CreateKey(models.Key{Role: models.Play, Label: "Phones at the table"})
	if err != nil {
		return "", err
	}
	_ = os.Remove(path) // writing to a file that exists would keep its mode
	if err := os.WriteFile(path, []byte(secret+"\n"), 0o600); err != nil {
		return "", fmt.Errorf("cannot keep the key for the link: %w", err)
	}
	return secret, nil
}

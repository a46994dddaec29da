package cli

import (
	"context"
	"fmt"

	"dicepad/models"
)

type keyCommand struct{}

// Run prints the key alone on standard output, so that a script can capture it.
func (keyCommand) Run(ctx context.Context, in invocation) error {
	secret, created, err := models.NewHomeKey(ctx, in.DB)
	if err != nil {
		return err
	}
	if created {
		fmt.Fprintln(in.stderr, "There was no database there, so this key is for a new, empty one.")
	}
	_, err = fmt.Fprintln(in.stdout, secret)
	return err
}

type backupCommand struct {
	File string `arg:"" help:"Where to put the copy. It must not exist yet."`
}

// Run makes the backup.
func (c backupCommand) Run(ctx context.Context, in invocation) error {
	if err := models.Backup(ctx, in.DB, c.File); err != nil {
		return err
	}
	fmt.Fprintf(in.stdout, "Copied to %s, and checked.\n", c.File)
	return nil
}

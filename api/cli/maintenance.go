package cli

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"text/tabwriter"
	"time"

	"dicepad/models"
)

type keyCommand struct {
	// A pointer, so that an empty variable in a script cannot hand out the operator's own household.
	Household *string `env:"-" placeholder:"ID" help:"The household, if it is not the home household."`
}

// Run prints the key alone on standard output, so that a script can capture it.
func (c keyCommand) Run(ctx context.Context, in invocation) (err error) {
	var secret string
	var created bool
	if c.Household == nil {
		secret, created, err = models.NewHomeKey(ctx, in.DB)
	} else {
		secret, err = models.NewHouseholdKey(ctx, in.DB, *c.Household)
	}
	if err != nil {
		return in.explained(err)
	}
	if created {
		fmt.Fprintln(in.stderr, "There was no database there, so this key is for a new, empty one.")
	}
	_, err = fmt.Fprintln(in.stdout, secret)
	return err
}

type householdsCommand struct{}

// playersShown is enough to recognise a family by.
const playersShown = 8

// Run prints a line for each household.
func (householdsCommand) Run(ctx context.Context, in invocation) error {
	households, err := models.Households(ctx, in.DB)
	if err != nil {
		return in.explained(err)
	}
	table := tabwriter.NewWriter(in.stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tNAME\tCREATED\tGAMES\tLAST PLAYED\tPLAYERS")
	for _, h := range households {
		if h.Home {
			h.Name += " (home)"
		}
		if len(h.Players) > playersShown {
			h.Players = append(h.Players[:playersShown], fmt.Sprintf("and %d more", len(h.Players)-playersShown))
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%d\t%s\t%s\n", h.ID, h.Name, h.CreatedAt.UTC().Format(time.DateOnly),
			h.Games, cmp.Or(h.LastPlayed, "-"), strings.Join(h.Players, ", "))
	}
	return table.Flush()
}

type backupCommand struct {
	File string `arg:"" help:"Where to put the copy. It must not exist yet."`
}

// Run makes the backup.
func (c backupCommand) Run(ctx context.Context, in invocation) error {
	if err := models.Backup(ctx, in.DB, c.File); err != nil {
		return in.explained(err)
	}
	fmt.Fprintf(in.stdout, "Copied to %s, and checked.\n", c.File)
	return nil
}

type restoreCommand struct {
	File string `arg:"" help:"The backup. It is left as it is."`
}

// Run swaps the backup in, and says who can get in now.
func (c restoreCommand) Run(ctx context.Context, in invocation) error {
	restored, err := models.Restore(ctx, in.DB, c.File)
	say := func(format string, values ...any) { fmt.Fprintf(in.stdout, format+"\n", values...) }
	if restored.Replaced != "" {
		say("The database that was there is kept in %s", restored.Replaced)
	}
	if err != nil {
		return err
	}
	say("Restored %s as %s.", c.File, in.DB)
	say("Games that have a new version: %d.", restored.Games)
	if restored.GamesBefore > restored.Games {
		say("The database that was there had more: %d. To go back, restore its file in turn.", restored.GamesBefore)
	}
	const revokeAgain = "Revoke again any that were revoked since the copy was made."
	if restored.OverItself {
		say("Keys and links stay as they were just now.")
		for _, household := range restored.WithOldKeys {
			say("But %s (%s) was only in the copy, and has the copy's keys. %s",
				household.Name, household.ID, revokeAgain)
		}
	} else {
		say("The keys are the copy's, since no later state of this database was there to be read. %s", revokeAgain)
	}
	if restored.Erased > 0 {
		say("Households that were erased since, and stay so: %d.", restored.Erased)
	}
	if restored.Missing > 0 {
		say("Households that are newer than the copy, and so are not in it: %d.", restored.Missing)
	}
	if restored.Damage != nil {
		say("Warning: %v.", restored.Damage)
	}
	return nil
}

type renewCommand struct{}

// Run gives every game a new version.
func (renewCommand) Run(ctx context.Context, in invocation) error {
	games, olderCopy, err := models.RenewVersions(ctx, in.DB)
	if err != nil {
		return in.explained(err)
	}
	if olderCopy != "" {
		fmt.Fprintln(in.stdout, upgraded+olderCopy)
	}
	fmt.Fprintf(in.stdout, "Games that have a new version: %d.\n", games)
	return nil
}

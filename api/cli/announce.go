package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/mattn/go-isatty"

	"dicepad/api"
	"dicepad/api/internal/reply"
	"dicepad/models"
)

const upgraded = "It was upgraded for this release. A copy from before is at "

// announce says where the server and its data are and how to get in, and opens the pad for someone at a terminal.
func announce(ctx context.Context, in invocation, config api.Config, network *lan) error {
	store, address := network.store, network.port.address()
	url := urlAt(address, loopback)
	origin := cmp.Or(config.PublicURL, url)
	var text strings.Builder
	fmt.Fprintf(&text, "dicepad is listening on %s", url)
	if address.IP.IsUnspecified() {
		text.WriteString(" and on every other interface")
	}

	// Elsewhere than at a terminal the text goes to a log, which gets a way in only while there is nothing to lose.
	atTerminal, link := isTerminal(in.stdout), ""
	if atTerminal || store.Created {
		invitation, err := store.Home().Invite(models.Key{Role: models.Owner, Label: "Start-up link"})
		if err != nil {
			return err
		}
		link = reply.CodeLink(origin, invitation.Code)
		fmt.Fprintf(&text, "\n\nTo keep score, open %s in a browser.\n"+
			"That link makes one browser the owner, within %.0f minutes.\n", link, models.InvitationLife.Minutes())
	} else {
		fmt.Fprintf(&text, "\n\nTo keep score, open %s in a browser.\n", origin)
	}
	if !network.IsFixed() && network.URL() == "" {
		text.WriteString("For the phones at the table, tap Invite in a game.\n")
	}
	text.WriteString("Leave this running while you play.\n" +
		"Ctrl+C or closing the window stops it, and no turn is lost.\n")
	fmt.Fprintf(&text, "\nThe API is described at %s/docs. \"dicepad key\" prints an owner key for it.\n", origin)
	if config.Keyless {
		text.WriteString("--no-require-key is set: whatever can reach this port from this machine, " +
			"a proxy too, is the owner.\n")
	}
	text.WriteString(describeStorage(ctx, store))
	if network.URL() != "" {
		phones, err := network.invitePhones(ctx)
		if err != nil {
			return err
		}
		text.WriteString(phones)
	}

	fmt.Fprint(network.stdout, text.String())
	if atTerminal && !in.NoBrowser {
		go openInBrowser(link) //nolint:errcheck // where there is no browser, the printed link will do
	}
	return nil
}

func describeStorage(ctx context.Context, store *models.Store) string {
	text := "\nYour games are kept in this database.\nDatabase: " + store.Location
	if store.Created {
		text += " (created just now)"
	}
	if store.OlderCopy != "" {
		text += "\n" + upgraded + store.OlderCopy
	}
	if advice := store.AdviceIfEmpty(ctx); advice != "" {
		text += "\n" + advice
	}
	if !models.IsPostgres(store.Location) {
		text += "\n" + describeBackups(store.Backups())
	}
	return text + "\n"
}

func describeBackups(backups models.Backups) string {
	if backups.Folder == "" {
		return "Backups are off."
	}
	text := "Backups: " + backups.Folder
	if backups.Newest.IsZero() {
		text += " (none yet)"
	} else {
		text += backups.Newest.Local().Format(" (the last was made on 2 Jan 2006 at 15:04)")
	}
	switch {
	case !backups.Tried:
		text += "\nA new one is under way."
	case backups.Failure != nil:
		text += fmt.Sprintf("\nBACKUPS ARE FAILING: %v.", backups.Failure)
	}
	return text
}

func isTerminal(output io.Writer) bool {
	file, ok := output.(*os.File)
	return ok && (isatty.IsTerminal(file.Fd()) || isatty.IsCygwinTerminal(file.Fd()))
}

package cli

import (
	"fmt"
	"io"
	"net"

	"dicepad/models"
)

// announce prints the start-up text.
func announce(out io.Writer, addr net.Addr, store *models.Store) {
	created := ""
	if store.Created {
		created = " (created just now)"
	}
	fmt.Fprintf(out, "dicepad is listening on http://%s\n", addr)
	fmt.Fprintf(out, "API docs: http://%s/docs\n", addr)
	fmt.Fprintf(out, "Database: %s%s\n", store.Location, created)
}

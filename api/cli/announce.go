package cli

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"strings"

	"github.com/skip2/go-qrcode"

	"dicepad/api"
	"dicepad/models"
)

const upgraded = "It was upgraded for this release. A copy from before is at "

// startUpText says where the server and its data are, and who can get in.
func startUpText(ctx context.Context, listener *net.TCPAddr, store *models.Store, config api.Config) (string, error) {
	var text strings.Builder
	url := urlAt(listener, loopback)
	fmt.Fprintf(&text, "dicepad is listening on %s", url)
	if listener.IP.IsUnspecified() {
		text.WriteString(" and on every other interface")
	}
	fmt.Fprintf(&text, "\n\nTo keep score, open %s in a browser. The API is described at %[1]s/docs.\n", url)
	if config.LANURL == "" && config.Keyless() {
		text.WriteString("For the phones at the table, start it as \"dicepad --lan\".\n")
	}
	text.WriteString("Leave this running while you play. Ctrl+C stops it, and no turn is lost.\n")
	fmt.Fprintf(&text, "\nYour games are kept in this database.\nDatabase: %s", store.Location)
	if store.Created {
		text.WriteString(" (created just now)")
	}
	if store.OlderCopy != "" {
		text.WriteString("\n" + upgraded + store.OlderCopy)
	}
	if config.Keyless() {
		text.WriteString("\n\nWhatever can reach this port from this machine, a proxy too, " +
			"has full access without a key.\n--require-key turns that off.\n")
	} else {
		text.WriteString("\n\nEvery request needs a key. \"dicepad key\" makes an owner key.\n")
	}
	if config.LANURL == "" {
		return text.String(), nil
	}

	secret, err := lanKey(ctx, store)
	if err != nil {
		return "", err
	}
	link := api.Link(cmp.Or(config.PublicURL, config.LANURL), secret)
	code, err := qrcode.New(link, qrcode.Low)
	if err != nil {
		return "", err
	}
	fmt.Fprintf(&text, "\n%s\nTo play from a phone, scan the code or open %s\n", code.ToSmallString(false), link)
	if strings.HasPrefix(link, "http://127.") {
		text.WriteString("No phone can reach that address. " +
			"Join a network, or name this machine's address with --addr.\n")
	}
	return text.String(), nil
}

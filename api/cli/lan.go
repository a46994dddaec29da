package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/skip2/go-qrcode"

	"dicepad/api/internal/reply"
	"dicepad/models"
	"dicepad/scoring/problem"
)

// lan lets the local network in, by a flag or at an owner's request.
type lan struct {
	port      *port
	store     *models.Store
	fixed     bool
	publicURL string
	stdout    io.Writer

	changing sync.Mutex
	open     atomic.Bool
}

// resume takes up what an owner chose before this start.
func (l *lan) resume(ctx context.Context) error {
	if l.fixed {
		return nil
	}
	open, err := l.store.LAN(ctx)
	if err != nil || !open {
		return err
	}
	return l.move(true, "")
}

func (l *lan) IsFixed() bool { return l.fixed }

// URL looks for the address each time, since a laptop changes networks.
func (l *lan) URL() string {
	if !l.open.Load() {
		return ""
	}
	return urlAt(l.port.address(), likeliestForPhones(networkAddresses()))
}

func (l *lan) Set(open bool, spare string) error {
	l.changing.Lock()
	defer l.changing.Unlock()
	// In this order, no failure leaves the network let in.
	if !open {
		if err := l.move(false, spare); err != nil {
			return err
		}
		return l.store.SetLAN(false)
	}
	if l.open.Load() {
		return nil
	}
	if err := l.move(true, spare); err != nil {
		return err
	}
	text, err := l.invitePhones(context.Background())
	if err == nil {
		err = l.store.SetLAN(true)
	}
	if err != nil {
		return errors.Join(err, l.move(false, spare))
	}
	fmt.Fprint(l.stdout, "\nAn owner has let the local network in.\n", text)
	return nil
}

func (l *lan) move(open bool, spare string) error {
	if open == l.open.Load() {
		return nil
	}
	ip := loopback
	if open {
		ip = nil
	}
	if err := l.port.moveTo(ip, spare); err != nil {
		return err
	}
	l.open.Store(open)
	return nil
}

// invitePhones returns the play link, as a QR code and as text.
func (l *lan) invitePhones(ctx context.Context) (string, error) {
	secret, err := lanKey(ctx, l.store)
	if err != nil {
		return "", err
	}
	link := reply.KeyLink(cmp.Or(l.publicURL, l.URL()), secret)
	code, err := qrcode.New(link, qrcode.Low)
	if err != nil {
		return "", err
	}
	text := fmt.Sprintf("\n%s\nTo play from a phone, scan the code or open %s\n", code.ToSmallString(false), link)
	if strings.HasPrefix(link, "http://127.") {
		text += "No phone can reach that address. Join a network, or name this machine's address with --addr.\n"
	}
	return text, nil
}

// lanKey returns the play key of the printed link. It is the one key that is kept
// in the clear, so that the link still works after a restart. Once revoked, it is replaced.
func lanKey(ctx context.Context, store *models.Store) (string, error) {
	path := store.Location + ".lan-key"
	if models.IsPostgres(store.Location) {
		path = "dicepad.lan-key"
	}
	saved, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("cannot read the key for the link: %w", err)
	}
	secret := strings.TrimSpace(string(saved))
	_, key, err := store.Authenticate(ctx, secret)
	if err == nil && key.Role == models.Play {
		return secret, os.Chmod(path, 0o600)
	} else if err != nil && problem.CodeOf(err) != problem.Unauthorized {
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

package cli

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
)

// port is a listener that can move between loopback and every interface while it is being served.
type port struct {
	mu          sync.Mutex
	listener    net.Listener
	connections map[net.Conn]struct{}
}

func openPort(addr string) (*port, error) {
	listener, err := listen(addr)
	return &port{listener: listener, connections: map[net.Conn]struct{}{}}, err
}

func listen(addr string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(addr); err != nil {
		return nil, fmt.Errorf("--addr takes a host and a port, such as 127.0.0.1:8080, not %q", addr)
	}
	listener, err := net.Listen("tcp", addr)
	if errors.Is(err, errPortTaken) {
		return nil, fmt.Errorf("%s is already in use: "+
			"stop what is running there, or choose another port with --addr", addr)
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s: %w", addr, failure.Err)
	}
	return listener, err
}

func (p *port) current() net.Listener {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.listener
}

func (p *port) Accept() (net.Conn, error) {
	for {
		listener := p.current()
		if connection, err := listener.Accept(); err == nil || listener == p.current() {
			return connection, err
		}
	}
}

func (p *port) Close() error { return p.current().Close() }

func (p *port) Addr() net.Addr { return p.current().Addr() }

func (p *port) address() *net.TCPAddr { return p.Addr().(*net.TCPAddr) }

// moveTo listens at another IP address, or at all of them if it is nil. It ends the connections
// that could not be made there, but for the one from spare. If it fails, the port stays where it was.
func (p *port) moveTo(ip net.IP, spare string) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	before := p.listener.Addr().(*net.TCPAddr)
	if err := p.listener.Close(); err != nil { // the two addresses overlap, so the old one goes first
		return err
	}
	moved, err := listen((&net.TCPAddr{IP: ip, Port: before.Port}).String())
	if err != nil {
		if back, failure := listen(before.String()); failure == nil {
			p.listener = back
		}
		return err
	}
	p.listener = moved
	for connection := range p.connections {
		if connection.RemoteAddr().String() != spare {
			p.endIfShutOut(connection)
		}
	}
	return nil
}

// track is an http.Server's ConnState.
func (p *port) track(connection net.Conn, state http.ConnState) {
	if state == http.StateActive || state == http.StateIdle {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if state != http.StateNew {
		delete(p.connections, connection)
		return
	}
	p.connections[connection] = struct{}{}
	p.endIfShutOut(connection) // it may have been accepted just before a move
}

func (p *port) endIfShutOut(connection net.Conn) {
	at := p.listener.Addr().(*net.TCPAddr).IP
	if !at.IsUnspecified() && !at.Equal(connection.LocalAddr().(*net.TCPAddr).IP) {
		_ = connection.Close() // it may be closed already
	}
}

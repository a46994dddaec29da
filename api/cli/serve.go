package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"os"
	"time"

	"dicepad/api"
	"dicepad/models"
)

// stopGrace is how long requests in flight get to finish after a signal.
const stopGrace = 10 * time.Second

type serveCommand struct{}

// Run serves until ctx ends.
func (serveCommand) Run(ctx context.Context, in invocation) (err error) {
	config, err := in.apiConfig()
	if err != nil {
		return err
	}
	config.Log = slog.New(slog.NewTextHandler(in.stderr, nil))

	// The port comes first, so that a start that fails leaves no new database behind.
	listener, err := listen(ctx, in.listenAddress())
	if err != nil {
		return err
	}
	defer listener.Close()
	address := listener.Addr().(*net.TCPAddr)
	if in.LAN {
		config.LANURL = lanURL(address)
	}
	store, err := models.Open(ctx, in.DB, time.Now, config.Log)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	if in.Backups != "" {
		if err := store.BackUpDaily(ctx, in.Backups, config.Log); err != nil {
			return fmt.Errorf("--backups: %w", err)
		}
	}
	handler, err := api.New(store, config)
	if err != nil {
		return err
	}
	text, err := startUpText(ctx, address, store, config)
	if err != nil {
		return err
	}
	fmt.Fprint(in.stdout, text)
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
	return serveUntil(ctx, newHTTPServer(handler, config.Log), listener, config.Log)
}

// newHTTPServer puts time limits on slow clients. Routes that stream push their own deadlines back as they go.
func newHTTPServer(handler *api.Server, log *slog.Logger) *http.Server {
	server := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	server.RegisterOnShutdown(handler.EndStreams)
	return server
}

func listen(ctx context.Context, addr string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(addr); err != nil {
		return nil, fmt.Errorf("--addr takes a host and a port, such as 127.0.0.1:8080, not %q", addr)
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", addr)
	if errors.Is(err, errPortTaken) {
		return nil, fmt.Errorf("%s is already in use: "+
			"stop what is running there, or choose another port with --addr", addr)
	}
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s: %w", addr, failure.Err)
	}
	return listener, err
}

func serveUntil(ctx context.Context, server *http.Server, listener net.Listener, log *slog.Logger) error {
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}

	log.Info("stopping")
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		log.Warn("cutting off the requests that are still open")
		return server.Close()
	}
	return nil
}

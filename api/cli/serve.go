package cli

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"os"
	"time"

	"dicepad/api"
	"dicepad/models"
)

type serveCommand struct{}

// Run serves until ctx ends.
func (serveCommand) Run(ctx context.Context, in invocation) (err error) {
	config, err := in.apiConfig()
	if err != nil {
		return err
	}
	stdout, stderr := newConsole(in.stdout), newConsole(in.stderr)
	defer stdout.Close()
	defer stderr.Close()
	config.Log = slog.New(slog.NewTextHandler(stderr, nil))

	// The port comes first, so that a start that fails leaves no new database behind.
	listener, err := openPort(in.listenAddress())
	if err != nil {
		return err
	}
	defer listener.Close()
	storage := models.Settings{Location: in.DB, Backups: in.Backups, Clock: time.Now, Log: config.Log}
	store, err := models.Open(ctx, storage)
	if err != nil {
		return in.explained(err)
	}
	defer func() { err = errors.Join(err, store.Close()) }()

	network := &lan{port: listener, store: store, fixed: in.fixesLAN(), publicURL: config.PublicURL, stdout: stdout}
	network.open.Store(in.LAN)
	if err := network.resume(ctx); err != nil { // the owner can still get in, to see to it
		config.Log.Error("the local network could not be let in", "cause", err)
	}
	config.LAN = network
	handler, err := api.New(store, config)
	if err != nil {
		return err
	}
	if err := announce(ctx, in, config, network); err != nil {
		return err
	}
	if os.Getenv("GOGC") == "" {
		paceCollector()
	}
	return serveUntil(ctx, handler, listener, config.Log)
}

// serveUntil puts time limits on slow clients. Routes that stream push their own deadlines back as they go.
func serveUntil(ctx context.Context, handler *api.Server, listener *port, log *slog.Logger) error {
	server := &http.Server{
		Handler:           handler,
		ConnState:         listener.track,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	server.RegisterOnShutdown(handler.EndStreams)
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

package apitest

import (
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"dicepad/models"
)

// OnEachDatabase runs a test on a new, empty database of each kind.
func OnEachDatabase(t *testing.T, test func(t *testing.T, location string)) {
	t.Helper()
	t.Parallel()
	t.Run("sqlite", func(t *testing.T) {
		t.Parallel()
		test(t, SQLite(t))
	})
	t.Run("postgres", func(t *testing.T) {
		t.Parallel()
		test(t, Postgres(t))
	})
}

// SQLite returns the path of a database that does not exist yet.
func SQLite(t testing.TB) string { return filepath.Join(t.TempDir(), "dicepad.db") }

// Postgres returns the URL of an empty schema on the server that DICEPAD_TEST_POSTGRES names.
func Postgres(t testing.TB) string {
	t.Helper()
	server := os.Getenv("DICEPAD_TEST_POSTGRES")
	if server == "" {
		Lacks(t, "PostgreSQL: run .ci/with-postgres go test ./..., "+
			"or set DICEPAD_TEST_POSTGRES to the URL of a scratch database")
	}
	address, err := url.Parse(server)
	if err != nil {
		t.Fatal(err)
	}
	schema := "test_" + strings.ToLower(rand.Text())
	Exec(t, server, "CREATE SCHEMA "+schema)
	t.Cleanup(func() { Exec(t, server, "DROP SCHEMA "+schema+" CASCADE") })
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	return address.String()
}

// Lacks skips a test for want of a program, and says how to get it. In CI that is a failure.
func Lacks(t testing.TB, whatAndHow string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal("this test needs " + whatAndHow)
	}
	t.Skip("this test needs " + whatAndHow)
}

// Exec runs a statement behind the server's back.
func Exec(t testing.TB, location, statement string) {
	t.Helper()
	db := connect(t, location)
	defer db.Close()
	if _, err := db.Exec(statement); err != nil {
		t.Fatal(err)
	}
}

// HoldWrites keeps the server from storing players until release is called.
func HoldWrites(t testing.TB, location string) (release func()) {
	t.Helper()
	if models.IsPostgres(location) {
		return hold(t, location, "BEGIN; LOCK TABLE players IN EXCLUSIVE MODE")
	}
	return hold(t, location, "BEGIN IMMEDIATE")
}

// HoldSnapshot is a long read of a SQLite file, until release is called.
func HoldSnapshot(t testing.TB, location string) (release func()) {
	t.Helper()
	return hold(t, location, "BEGIN; SELECT COUNT(*) FROM games")
}

func hold(t testing.TB, location, lock string) (release func()) {
	t.Helper()
	db := connect(t, location)
	conn, err := db.Conn(t.Context())
	if err == nil {
		_, err = conn.ExecContext(t.Context(), lock)
	}
	if err != nil {
		t.Fatal(err)
	}
	return sync.OnceFunc(func() { _, _ = conn.Close(), db.Close() }) // which rolls back
}

// Query returns the one value that a query finds.
func Query(t testing.TB, location, query string) (value string) {
	t.Helper()
	db := connect(t, location)
	defer db.Close()
	if err := db.QueryRow(query).Scan(&value); err != nil {
		t.Fatal(err)
	}
	return value
}

func connect(t testing.TB, location string) *sql.DB {
	t.Helper()
	driver := "sqlite3"
	if models.IsPostgres(location) {
		driver = "pgx"
	} else if slices.Contains(sql.Drivers(), "sqlite") { // in a build without cgo
		driver, location = "sqlite", location+"?_busy_timeout=5000"
	}
	db, err := sql.Open(driver, location)
	if err != nil {
		t.Fatal(err)
	}
	return db
}

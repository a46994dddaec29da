//nolint:sqlclosecheck // a statement is closed when it is evicted
package sqlite

import (
	"context"
	"database/sql"
	"errors"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"gorm.io/gorm"
)

const statementsKept = 64

// connection is the writer's hold on its pool's one connection, so that the pool cannot replace it in the
// middle of a transaction. It prepares each statement once, which neither driver does for a write.
// So a write must read one query's rows to their end before it runs the same query again.
type connection struct {
	*sql.Conn
	tx         *gorm.DB
	statements *simplelru.LRU[string, *sql.Stmt]
}

func takeConnection(db *gorm.DB) (*connection, error) {
	ctx := context.Background()
	pool, err := db.DB()
	if err != nil {
		return nil, err
	}
	c := &connection{}
	if c.Conn, err = pool.Conn(ctx); err != nil {
		return nil, err
	}
	if _, err := c.Conn.ExecContext(ctx, writerPragmas); err != nil { // the pool may have made a new one
		return nil, errors.Join(err, c.Close())
	}
	// Closing a statement only repeats the error of its last use.
	c.statements, _ = simplelru.NewLRU(statementsKept, func(_ string, statement *sql.Stmt) { _ = statement.Close() })
	c.tx = db.Session(&gorm.Session{NewDB: true, Context: ctx}) // with a context, it gets a Statement of its own
	c.tx.Statement.ConnPool = c
	return c, nil
}

func (c *connection) prepared(ctx context.Context, query string) (statement *sql.Stmt, err error) {
	statement, known := c.statements.Get(query)
	if !known {
		if statement, err = c.PrepareContext(ctx, query); err == nil {
			c.statements.Add(query, statement)
		}
	}
	return statement, err
}

func (c *connection) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	statement, err := c.prepared(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.ExecContext(ctx, args...)
}

func (c *connection) QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error) {
	statement, err := c.prepared(ctx, query)
	if err != nil {
		return nil, err
	}
	return statement.QueryContext(ctx, args...)
}

func (c *connection) QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row {
	if statement, err := c.prepared(ctx, query); err == nil {
		return statement.QueryRowContext(ctx, args...)
	}
	return c.Conn.QueryRowContext(ctx, query, args...) // only database/sql can put the error in a Row
}

// run skips GORM's builder, since each write has two statements that only frame it.
func (c *connection) run(statement string) error {
	_, err := c.ExecContext(context.Background(), statement)
	return err
}

// release hands the connection back to its pool.
func (c *connection) release() {
	if c != nil {
		c.statements.Purge()
		_ = c.Close() // which fails only if it is closed already
	}
}

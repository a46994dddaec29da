//nolint:sqlclosecheck // a statement is closed when it is evicted
package sqlite

import (
	"context"
	"database/sql"

	"github.com/hashicorp/golang-lru/v2/simplelru"
	"gorm.io/gorm"

	"dicepad/models/internal/engine"
)

const statementsKept = 64

// connection is the writer's hold on its pool's one connection, so that the pool cannot replace it in the
// middle of a transaction. It prepares each statement once, which neither driver does for a write.
// So a write must read one query's rows to their end before it runs the same query again.
type connection struct {
	*sql.Conn  // nil unless it is taken
	pool       *gorm.DB
	tx         *gorm.DB
	statements *simplelru.LRU[string, *sql.Stmt]
}

func newConnection(pool *gorm.DB) *connection {
	c := &connection{pool: pool}
	// Closing a statement only repeats the error of its last use.
	c.statements, _ = simplelru.NewLRU(statementsKept, func(_ string, statement *sql.Stmt) { _ = statement.Close() })
	c.tx = engine.Through(context.Background(), pool, c)
	return c
}

func (c *connection) take() error {
	if c.Conn != nil {
		return nil
	}
	pool, _ := c.pool.DB() // it has been opened
	var err error
	if c.Conn, err = pool.Conn(context.Background()); err != nil {
		return err
	}
	if err = c.runOnce(writerPragmas); err != nil { // the pool may have made a new one
		c.release()
	}
	return err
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

// run skips GORM's builder, since each write has two statements that only frame it.
func (c *connection) run(statement string) error {
	_, err := c.ExecContext(context.Background(), statement)
	return err
}

// runOnce is run for what is not worth preparing.
func (c *connection) runOnce(statements string, args ...any) error {
	_, err := c.Conn.ExecContext(context.Background(), statements, args...)
	return err
}

// release hands the connection back to its pool.
func (c *connection) release() {
	if c.Conn != nil {
		_ = c.runOnce("ROLLBACK") // which fails if there is no transaction, or SQLite has rolled it back by itself
		c.statements.Purge()
		_ = c.Close() // which fails only if it is closed already
		c.Conn = nil
	}
}

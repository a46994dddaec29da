package sqlite

import (
	"context"
	"database/sql"
)

// preparedWrites prepares each statement once for all the writes of a shared commit.
// The driver's own cache keeps only reads while foreign keys are on.
type preparedWrites struct {
	*sql.Conn
	statements map[string]*sql.Stmt
}

func (p preparedWrites) ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error) {
	if p.statements[query] == nil {
		statement, err := p.PrepareContext(ctx, query) //nolint:sqlclosecheck // close does
		if err != nil {
			return nil, err
		}
		p.statements[query] = statement
	}
	return p.statements[query].ExecContext(ctx, args...)
}

func (p preparedWrites) close() {
	for _, statement := range p.statements {
		_ = statement.Close() // it only repeats the error of the statement's last use
	}
	_ = p.Close() // which hands the connection back to its pool
}

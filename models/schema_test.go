package models

import (
	"strings"
	"testing"

	"gorm.io/gorm"
)

func TestOldTextIsFoldedAPageAtATime(t *testing.T) {
	const fill = `CREATE TABLE old AS
		WITH RECURSIVE numbers (n) AS (SELECT 1 UNION SELECT n + 1 FROM numbers WHERE n < ?)
		SELECT 'g_' || n AS id, 'NAME' AS name, '' AS folded FROM numbers`
	var mostRead, folded int64
	must(0, visitAt(t, newPath(t)).db.Write("", func(db *gorm.DB) error {
		must(0, db.Exec(fill, 2*rowsPerBatch+1).Error)
		measure := func(query *gorm.DB) { mostRead = max(mostRead, query.RowsAffected) }
		must(0, db.Callback().Query().Register("measure", measure))
		must(0, refold(db, "old", "name", "folded", strings.ToLower))
		return db.Table("old").Where("folded = 'name'").Count(&folded).Error
	}))
	if folded != 2*rowsPerBatch+1 || mostRead > rowsPerBatch {
		t.Errorf("%d rows were folded, and %d read at once", folded, mostRead)
	}
}

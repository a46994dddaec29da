package models

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"dicepad/models/domain"
)

// Tag gathers some games. Those that are deleted do not count.
type Tag struct {
	TagKey string
	// Tag is spelled as in its first game.
	Tag   string
	Games int
	// FirstOn and LastOn are empty if none of its games has a day.
	FirstOn, LastOn domain.Day
}

// hasTag lets a database use the index, which has only such games.
const hasTag = "tag_key <> ''"

// Tags lists the household's tags, the one with the latest game first.
func (s Scope) Tags(ctx context.Context) (tags []Tag, err error) {
	err = s.query(ctx, func(tx *txn) error {
		grouped := tx.own().Model(&gameRow{}).Where(hasTag).Where("status <> ?", domain.StatusDeleted).Group("tag_key").
			Select(`tag_key, MIN(seq) AS first_seq, COUNT(*) AS games,
				COALESCE(MIN(NULLIF(played_on, '')), '') AS first_on, MAX(played_on) AS last_on`)
		return tx.Table("(?) AS tags", grouped).Select("tags.*, (SELECT tag FROM games WHERE seq = first_seq) AS tag").
			Find(&tags).Error
	})
	slices.SortFunc(tags, func(a, b Tag) int {
		return cmp.Or(cmp.Compare(b.LastOn, a.LastOn), strings.Compare(a.TagKey, b.TagKey))
	})
	return tags, err
}

package importing

import (
	"cmp"
	"slices"

	"dicepad/models/domain"
)

const previewGames = 20

func (p *Plan) notePreview(record *domain.Record, duplicate bool) {
	if len(p.preview) < previewGames {
		p.preview = append(p.preview, domain.Record{Game: record.Game, Duplicate: duplicate})
	}
}

// Preview returns the first games that are not refused, under the household's own rule sets where it has them.
func (p *Plan) Preview() []domain.Record {
	preview := slices.Clone(p.preview)
	for i, game := range preview {
		preview[i].Rules = cmp.Or(p.OwnRules[game.Rules.ID], game.Rules)
	}
	return preview
}

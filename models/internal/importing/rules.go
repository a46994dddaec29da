package importing

import (
	"reflect"
	"slices"

	"dicepad/models/domain"
	"dicepad/scoring"
)

// matchRules finds which of the file's house rule sets the household has already: by
// its id, or else by its name and what it pays. Each that is there stands for only one.
func (p *Plan) matchRules(has []domain.RuleSet) {
	unmatched := slices.Clone(has)
	for _, brought := range p.file.Rules {
		place := slices.IndexFunc(unmatched, func(own domain.RuleSet) bool {
			return own.ID == brought.ID && paysAlike(own.Rules, brought.Rules)
		})
		if place < 0 {
			place = slices.IndexFunc(unmatched, func(own domain.RuleSet) bool {
				return domain.NameKey(own.Name) == domain.NameKey(brought.Name) && paysAlike(own.Rules, brought.Rules)
			})
		}
		if place < 0 {
			p.NewRules = append(p.NewRules, brought)
			continue
		}
		p.OwnRules[brought.ID] = unmatched[place].Rules
		unmatched = slices.Delete(unmatched, place, place+1)
	}
}

func paysAlike(a, b *scoring.Rules) bool {
	return reflect.DeepEqual(withoutLabels(a), withoutLabels(b))
}

func withoutLabels(rules *scoring.Rules) scoring.Definition {
	d := rules.Definition()
	d.Name = ""
	for i := range d.Lower {
		d.Lower[i].Label = ""
	}
	return d
}

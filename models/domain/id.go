package domain

import (
	"crypto/rand"
	"regexp"
	"strings"
)

var idShape = regexp.MustCompile(`^[gpkhi]_[a-z0-9]{12}$`)

// IsID reports whether text is shaped like an id.
func IsID(text string) bool { return idShape.MatchString(text) }

// rulesIDShape is apart from idShape, because players could be given such names before rule sets had ids.
var rulesIDShape = regexp.MustCompile(`^r_[a-z0-9]{12}$`)

// IsRulesID reports whether text is shaped like the id of a house rule set.
func IsRulesID(text string) bool { return rulesIDShape.MatchString(text) }

// NewID returns a prefix and 60 random bits.
func NewID(prefix string) string {
	return prefix + "_" + strings.ToLower(rand.Text()[:12])
}

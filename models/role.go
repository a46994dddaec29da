package models

import "slices"

// Role is what a key may do.
type Role string

// Each role may do all that the one before it may.
const (
	Watch Role = "watch"
	Play  Role = "play"
	Owner Role = "owner"
)

var roles = []Role{Watch, Play, Owner}

// Covers reports whether the role may do all that another may.
func (r Role) Covers(other Role) bool {
	return slices.Contains(roles, other) && slices.Index(roles, r) >= slices.Index(roles, other)
}

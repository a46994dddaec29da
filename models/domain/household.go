package domain

// Household is the people who share players, games and keys.
type Household struct {
	ID       string
	Name     string
	TimeZone string
}

package sqlite

// SQLite's result codes for a failure of the storage itself.
const (
	busy         = 5
	locked       = 6
	noMemory     = 7
	readOnly     = 8
	ioError      = 10
	corrupt      = 11
	full         = 13
	cannotOpen   = 14
	protocol     = 15
	notADatabase = 26
)

func isOutage(err error) bool {
	switch resultCode(err) {
	case busy, locked, noMemory, readOnly, ioError, corrupt, full, cannotOpen, protocol, notADatabase:
		return true
	default:
		return false
	}
}

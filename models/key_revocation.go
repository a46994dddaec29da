package models

import "slices"

// Revocation says which key is to go, and what becomes of the keys that it made.
type Revocation struct {
	Key string
	// By is the id of the caller's key. That key is spared, and so are those that it made.
	By string
	// KeepMade spares all the keys that Key made.
	KeepMade bool
}

// RevokeKey makes a key useless at once, and with it the keys that it made, and theirs.
// A key that revokes itself takes no other with it.
func (s Scope) RevokeKey(revocation Revocation) error {
	return s.commit(func(tx *txn) error {
		household, err := tx.lockHousehold()
		if err != nil {
			return err
		}
		revoked, err := tx.keyInPath(revocation.Key)
		if err != nil {
			return err
		}
		var keys []keyRow
		if err := tx.own().Select("id", "created_by").Find(&keys).Error; err != nil {
			return err
		}
		gone := revocation.takes(keys)
		if err := tx.own().Delete(&keyRow{}, "id IN ?", gone).Error; err != nil {
			return err
		}
		spared := tx.own().Model(&keyRow{}).Where("created_by IN ?", gone)
		if err := spared.Update("created_by", revoked.CreatedBy).Error; err != nil {
			return err
		}
		tx.announceKeys()
		if household.Home { // whose operator is at hand, to run "dicepad key"
			return nil
		}
		return orRefusal(tx.own().Take(&keyRow{}, "role = ?", Owner).Error, conflict(say("key.last_owner")))
	})
}

// takes lists the ids of the keys that go.
func (r Revocation) takes(keys []keyRow) []string {
	gone := []string{r.Key}
	if r.KeepMade || r.Key == r.By {
		return gone
	}
	made := map[string][]string{}
	for _, key := range slices.DeleteFunc(keys, func(key keyRow) bool { return key.ID == r.By }) {
		made[key.CreatedBy] = append(made[key.CreatedBy], key.ID)
	}
	for i := 0; i < len(gone); i++ {
		gone = append(gone, made[gone[i]]...)
	}
	return gone
}

package models

import (
	"context"

	"gorm.io/gorm"
)

// serverSettingsRow is the one row of what the owner has chosen in place of a flag. Only SQLite has it.
type serverSettingsRow struct{ LAN bool }

func (serverSettingsRow) TableName() string { return "server_settings" }

// LAN reports whether the owner has let the local network in.
func (s *Store) LAN(ctx context.Context) (bool, error) {
	var row serverSettingsRow
	err := s.query(ctx, func(db *gorm.DB) error { return db.Take(&row).Error })
	return row.LAN, err
}

// SetLAN records whether the owner lets the local network in.
func (s *Store) SetLAN(open bool) error {
	return s.Home().commit(func(tx *txn) error {
		return tx.Model(&serverSettingsRow{}).Where("lan <> ?", open).Update("lan", open).Error
	})
}

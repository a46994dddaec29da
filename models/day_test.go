package models

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestTheServersZoneFollowsTZHoweverThatNamesIt(t *testing.T) {
	folder := t.TempDir()
	link, copied := filepath.Join(folder, "link"), filepath.Join(folder, "copied")
	must(0, os.Symlink("/usr/share/zoneinfo/Asia/Tokyo", link))
	must(0, os.WriteFile(copied, nil, 0o600))
	now := time.Now().In(must(time.LoadLocation("Asia/Tokyo")))
	for setting, want := range map[string]string{
		"Asia/Tokyo": "Asia/Tokyo", ":Asia/Tokyo": "Asia/Tokyo", "/usr/share/zoneinfo/Asia/Tokyo": "Asia/Tokyo",
		link: "Asia/Tokyo", ":" + link: "Asia/Tokyo", copied: "Etc/GMT-9",
	} {
		t.Setenv("TZ", setting)
		if got := serverTimeZone(now); got != want {
			t.Errorf("TZ=%s gives %s, want %s", setting, got, want)
		}
	}
}

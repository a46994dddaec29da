package api

import (
	"cmp"
	"io"
	"net/http"

	"dicepad/api/internal/archive"
	"dicepad/api/internal/sheet"
	"dicepad/models"
	"dicepad/scoring"
)

const (
	// maxUploadsAtOnce bounds the disk space and the database connections that imports hold.
	maxUploadsAtOnce = 16
	// maxImportsAtOnce bounds the memory and processor time that they take from games being played.
	maxImportsAtOnce = 2
)

type importReply struct {
	// It is null in a dry run.
	ID *string `json:"id" extensions:"x-nullable" example:"i_q4e7m2t6z3hb"`
	// The games that are new.
	Imported int `json:"imported" example:"3"`
	// The games that the household already had.
	Duplicates int `json:"duplicates" example:"0"`
	// The games that were left out for their faults.
	Skipped    int      `json:"skipped" example:"0"`
	NewPlayers []string `json:"new_players" example:"Ann,Bo"`
	// At most 100.
	Warnings []fault `json:"warnings"`
} // @name Import

func (c *call) importOptions() (store models.ImportOptions, read sheet.Options, err error) {
	var errs [4]error
	store.DryRun, errs[0] = c.flag("dry_run")
	store.SkipInvalid, errs[1] = c.flag("skip_invalid")
	read.DateOrder, errs[2] = fromQuery(c, "date_order", sheet.ParseDateOrder)
	read.Rules, errs[3] = fromQuery(c, "rules", scoring.ParseRules)
	return store, read, cmp.Or(errs[:]...)
}

// importFile godoc
//
// @Summary     Import a dicepad export, or a CSV, TSV or .xlsx file of scores
// @Description The whole file is checked before anything is stored, and games that the household already has are left out.
// @Description If an import is interrupted, send the file again. A spreadsheet may be 32 MiB, and an export 256 MiB.
// @ID      importFile
// @Tags    history
// @Accept  octet-stream
// @Param   file body string true "The file itself"
// @Param   dry_run query bool false "Only say what would happen"
// @Param   skip_invalid query bool false "Leave out the games with faults, instead of refusing the file"
// @Param   date_order query string false "How to read a date such as 02/03/2019" Enums(dmy, mdy)
// @Param   rules query string false "For games whose rules the file does not name. Today yahtzee or yatzy"
// @Success 200 {object} importReply
// @Failure 400,401,403,409,413,422,429,500,503 {object} problem
// @Security key
// @Router  /api/v1/imports [post]
func (s *Server) importFile(c *call) error {
	options, sheetOptions, err := c.importOptions()
	if err != nil {
		return err
	}
	select {
	case s.uploads <- struct{}{}:
		defer func() { <-s.uploads }()
	default:
		return refuse(models.Unavailable, "The server is busy with other imports. Try again shortly.")
	}
	unlock, err := c.data.LockImports(c.ctx())
	if err != nil {
		return err
	}
	defer unlock()
	upload, err := c.receiveUpload()
	if err != nil {
		return err
	}
	defer upload.discard()
	select {
	case s.imports <- struct{}{}:
		defer func() { <-s.imports }()
	case <-c.ctx().Done():
		return c.ctx().Err()
	}

	sheetOptions.ThisYear, options.Digest = s.store.Now().Year(), upload.digest
	file, err := upload.read(sheetOptions)
	if err != nil {
		return err
	}
	result, err := c.data.Import(c.ctx(), file, options)
	if err != nil {
		return err
	}
	return c.reply(http.StatusOK, importReply{
		orNull(result.ID), result.Imported, result.Duplicates, result.Skipped, result.NewPlayers, each(result.Warnings, newFault),
	})
}

func (u *upload) read(options sheet.Options) (models.File, error) {
	if u.isArchive {
		return archive.Read(u)
	}
	data, err := io.ReadAll(u)
	if err != nil {
		return models.File{}, err
	}
	return sheet.Read(data, options)
}

// deleteImport godoc
//
// @Summary     Take an import back
// @Description Its games are erased, and so are the players that it made, unless they have other games.
// @ID      deleteImport
// @Tags    history
// @Param   id path string true "The import's id"
// @Success 204
// @Failure 400,401,403,404,409,413,422,429,500,503 {object} problem
// @Security key
// @Router  /api/v1/imports/{id} [delete]
func deleteImport(c *call) error { return c.replyNothing(c.data.DeleteImport(c.ctx(), c.param("id"))) }

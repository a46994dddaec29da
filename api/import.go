package api

import (
	"cmp"
	"slices"

	"dicepad/api/internal/formats"
	"dicepad/api/internal/formats/grid"
	"dicepad/api/internal/formats/sheet"
	"dicepad/api/internal/language"
	"dicepad/api/internal/reply"
	"dicepad/api/internal/web"
	"dicepad/models"
	"dicepad/models/domain"
	"dicepad/scoring"
)

const importParameters = "dry_run skip_invalid date_order rules name encoding column... player..."

func (c *call) importOptions() (options models.ImportOptions, err error) {
	var errs [5]error
	options.DryRun, errs[0] = c.query.Flag("dry_run")
	options.SkipInvalid, errs[1] = c.query.Flag("skip_invalid")
	errs[2] = web.Param(&options.Name, c.query, "name", domain.CleanLabel)
	// A mistyped choice is refused before a long upload.
	errs[3] = web.Params(new([]domain.Match), c.query, "player", domain.ParseMatch)
	_, errs[4] = c.sheetOptions(c.query)
	return options, cmp.Or(errs[:]...)
}

func (c *call) sheetOptions(choices web.Query) (options sheet.Options, err error) {
	house, err := c.data.HouseRules(c.ctx())
	options.House = reply.Each(house, func(set domain.RuleSet) *scoring.Rules { return set.Rules })
	err = cmp.Or(err,
		web.Param(&options.DateOrder, choices, "date_order", sheet.ParseDateOrder),
		web.Param(&options.Rules, choices, "rules", c.rules),
		web.Param(&options.Encoding, choices, "encoding", grid.ParseEncoding),
		web.Params(&options.Columns, choices, "column", sheet.ParseOverride),
	)
	return options, err
}

// @Summary     Import a dicepad or BG Stats export, or a CSV, TSV or .xlsx file of scores
// @Description The whole file is checked before anything is stored, and games that the household already has are
// @Description left out. If an import is interrupted, send the file again.
// @Description A file whose meaning is in doubt is refused with a question, and the answers are remembered.
// @Description A text file may be 64 MiB, a workbook 16 MiB, and an export 512 MiB.
// @ID      importFile
// @Accept  octet-stream
// @Param   file body string true "The file itself"
// @Param   dry_run query bool false "Only say what would happen"
// @Param   skip_invalid query bool false "Leave out the games with faults, instead of refusing the file"
// @Param   date_order query string false "How to read a date such as 02/03/2019" Enums(dmy, mdy)
// @Param   rules query string false "For games whose rules the file does not name: the id of a rule set"
// @Param   name query string false "What to call it in the list of imports"
// @Param   encoding query string false "A text file's encoding, as a WHATWG label such as windows-1250"
// @Param   column query []string false "A column's role, as in C:scores or Sheet 2!D:ignored" collectionFormat(multi)
// @Param   player query []string false "Who a name in the file is here, as in Mum:Aunt Sue" collectionFormat(multi)
// @Param   Accept-Language header string false "The language of labels and messages, such as de"
// @Success 200 {object} reply.Import
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/imports [post]
func (s *Server) importFile(c *call) error {
	options, err := c.importOptions()
	if err != nil {
		return err
	}
	unlock, err := c.data.LockImports(c.ctx())
	if err != nil {
		return err
	}
	defer unlock()
	upload := web.Upload{Room: s.uploadRoom}
	defer upload.Discard()
	if err := upload.Receive(c); err != nil {
		return err
	}
	leave, err := c.awaitShare(models.Importing)
	if err != nil {
		return err
	}
	defer leave()

	read := func(choices domain.Choices) (domain.File, error) {
		reading, err := c.sheetOptions(web.Query(choices))
		if reading.Now = s.store.Now(); err != nil {
			return domain.File{}, err
		}
		for i, text := range choices.Values["column"] {
			reading.Columns[i].IsRemembered = !slices.Contains(c.query.Values["column"], text)
		}
		return formats.Read(c.ctx(), upload.Content(), reading)
	}
	file := domain.Upload{Digest: upload.Digest, Choices: domain.ChoicesIn(c.query.Values), Read: read}
	result, err := c.data.Import(c.ctx(), file, options)
	return c.replyUnless(err, reply.NewImport(result, language.For(c)))
}

// @Summary List the imports, newest first
// @ID      listImports
// @Success 200 {object} reply.List[reply.PastImport]
// @Router  /api/v1/imports [get]
func listImports(c *call) error {
	imports, err := c.data.Imports(c.ctx())
	backwards := func(made models.PastImport) (int, string) { return -made.Number, "" }
	return replyPage(c, err, "imports", imports, backwards, reply.NewPastImport)
}

// @Summary     Take an import back
// @Description Its games are erased, and so are the players and rule sets that it made, unless they have other games.
// @Description Games that were changed here since stay, and then belong to no import.
// @Description So does a name that was merged into a player who stays. Erased games do not show in updated_since.
// @ID      deleteImport
// @Param   id path string true "The import's id"
// @Success 204
// @Failure 409 {object} reply.Problem
// @Router  /api/v1/imports/{id} [delete]
func deleteImport(c *call) error { return c.replyNothing(c.data.DeleteImport(c.ctx(), c.param("id"))) }

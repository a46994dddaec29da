package models

import (
	"context"
	"errors"
	"sync"
	"time"

	"gorm.io/gorm"
)

// startChores starts what a server does in the background until the store is closed.
func (s *Store) startChores() {
	s.every(time.Minute, "finishing a rename or a merge failed", s.finishPlayerChanges)
	s.every(time.Hour, "tidying the database failed", func(ctx context.Context) error {
		return errors.Join(s.finishErasures(ctx), s.forgetOldReceipts(ctx))
	})
	s.listen(s.running)
}

// every does a chore now and then again and again, until the store is closed.
func (s *Store) every(period time.Duration, failure string, chore func(context.Context) error) {
	s.chores.Go(func() {
		ticks := time.NewTicker(period)
		defer ticks.Stop()
		for s.running.Err() == nil {
			if err := chore(s.running); err != nil && s.running.Err() == nil {
				s.log.Error(failure, "cause", err)
			}
			select {
			case <-ticks.C:
			case <-s.running.Done():
			}
		}
	})
}

// forHouseholds does a job for each household that a query finds. One that fails does not hold the others up.
func (s *Store) forHouseholds(
	ctx context.Context, job func(Scope, context.Context) error, ids func(*gorm.DB) *gorm.DB,
) error {
	var households []string
	err := s.query(ctx, func(db *gorm.DB) error { return ids(db).Scan(&households).Error })
	for _, id := range households {
		err = errors.Join(err, job(Scope{store: s, household: id}, ctx))
	}
	return err
}

// listen starts hearing the other servers, and waits a moment for that to begin.
// Otherwise the first streams would be told to refresh, for fear of a change that they missed.
func (s *Store) listen(ctx context.Context) {
	listening := make(chan struct{})
	started := sync.OnceFunc(func() { close(listening) })
	s.chores.Go(func() {
		defer started()
		s.db.Listen(ctx, s.log, func(notice string) {
			s.hear(notice)
			started()
		})
	})
	select {
	case <-listening:
	case <-time.After(pingTimeout): // it goes on trying
	}
}
